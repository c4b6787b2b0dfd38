// Reads the segments, their runs' labels and each region's axis. Raises each region's extents, which start as
// zeros, to the segment's. One invocation walks from one splitter to the next.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"
#include "label/nodes.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, rgba32ui) uniform readonly uimage2D links;
layout (binding = 1, r32ui) uniform readonly uimage2D splitters;
layout (binding = 2, r32ui) uniform readonly uimage2D run_labels;
layout (binding = 3, rg32ui) uniform readonly uimage2D axes; // signed; a unit vector times 2^30
layout (binding = 4, r32ui) uniform uimage2D extents;        // the Extents of ops/label/shapes.c

// In 2^-16 pixels, rounded down, so that the diagonal of the largest image fits either way.
ivec2 scaled (ivec2 direction, int distance)
{
    ivec2 high, low;
    imulExtended (direction, ivec2 (distance), high, low);
    return high << 18 | ivec2 (uvec2 (low) >> 14);
}

void main ()
{
    uint index;
    if (!pass_item (index))
        return;

    uint first = imageLoad (splitters, at (index)).x;
    uint region = imageLoad (run_labels, at (first >> 1)).x - 1u;
    ivec2 axis = ivec2 (imageLoad (axes, at (region)).xy);
    uvec4 most = uvec4 (0);

    Node node = node_of (first, imageLoad (links, at (first >> 1)));
    for (int i = 0; i < LONGEST_WALK; i++) {
        ivec2 along_across = scaled (ivec2 (axis.x, -axis.y), node.x) + scaled (axis.yx, node.y);
        most = max (most, uvec4 (along_across, -along_across) + 0x80000000u);
        node = node_of (node.next, imageLoad (links, at (node.next >> 1)));
        if (node.is_splitter)
            break;
    }
    for (int i = 0; i < 4; i++)
        imageAtomicMax (extents, at (4u * region + uint (i)), most[i]);
}
