// Reads the words, each row's first run, and the image for the classes. Writes the runs in raster order.
// One invocation covers the runs whose right edge is the left edge of a pixel of one word.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"
#include "label/objects.glsl"
#include "label/runs.glsl"

layout (local_size_x = 8, local_size_y = 8) in;
layout (binding = 1, rgba32ui) uniform readonly uimage2D words;
layout (binding = 2, rg32ui) uniform readonly uimage2D rows;
layout (binding = 3, rgba32ui) uniform writeonly uimage2D runs;

void main ()
{
    ivec2 p = pass_position ();
    if (!pass_covers (p))
        return;

    Word word = word_of (imageLoad (words, p));
    uint open = uint (word.entered >= 0);
    uint index = imageLoad (rows, at (uint (p.y))).x + word.before - open;
    uint ends = (word.inside << 1 | open) & (word.starts | ~word.inside);

    for (; ends != 0u; ends &= ends - 1u) {
        uint earlier = word.starts & ((ends & -ends) - 1u);
        int left = earlier == 0u ? word.entered : 32 * p.x + findMSB (earlier);
        Run run = Run (left, 32 * p.x + findLSB (ends), p.y, class_at (left, p.y));
        imageStore (runs, at (index++), run_texel (run));
    }
}
