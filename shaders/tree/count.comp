// Reads a grey image. Writes the list of how many fragments each pixel owns. One invocation covers a pixel.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"
#include "lib/grey.glsl"
#include "tree/mesh.glsl"

layout (local_size_x = 64) in;
layout (binding = 1, r32ui) uniform writeonly uimage2D counts;

void main ()
{
    ivec2 pixel = pass_position ();
    if (!pass_covers (pixel))
        return;

    int slab = slab_at (pixel);
    int count = 1 + slabs_between (slab_at (neighbour (pixel, ivec2 (-1, 0))), slab) +
                slabs_between (slab_at (neighbour (pixel, ivec2 (0, -1))), slab);
    imageStore (counts, at (pixel_index (pixel)), uvec4 (count));
}
