// Reads the segments, and their contours' labels and places. Writes each run's label and, with CORNERS=1,
// the two corners of each turn in contour order. One invocation walks from one splitter to the next.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/cycles.glsl"
#include "label/list.glsl"
#include "label/nodes.glsl"

#ifndef CORNERS
#define CORNERS 1
#endif

layout (local_size_x = 64) in;
layout (binding = 0, rgba32ui) uniform readonly uimage2D links;
layout (binding = 1, r32ui) uniform readonly uimage2D splitters;
layout (binding = 2, rgba32ui) uniform readonly uimage2D stretches;
layout (binding = 3, rg32ui) uniform readonly uimage2D head_ranks;
layout (binding = 4, r32ui) uniform readonly uimage2D owners;
layout (binding = 5, r32ui) uniform writeonly uimage2D run_labels;
layout (binding = 6, rg32ui) uniform readonly uimage2D places; // a contour's first turn, and how many
layout (binding = 7, rg32ui) uniform writeonly uimage2D corners;

void main ()
{
    uint index;
    if (!pass_item (index))
        return;

    Stretch stretch = stretch_of (imageLoad (stretches, at (index)));
    uint head = key_segment (stretch.least);
    uint contour = set_rank (imageLoad (head_ranks, set_word (head)), head);
    uint label = imageLoad (owners, at (contour)).x & ~OWNER_IS_LABEL;
#if CORNERS
    uvec2 place = imageLoad (places, at (contour)).xy;
    uint turn = place.x + (stretch.to_least > 0 ? place.y : 0u) - uint (stretch.to_least);
#endif

    uint first = imageLoad (splitters, at (index)).x;
    Node node = node_of (first, imageLoad (links, at (first >> 1)));
    for (int i = 0; i < LONGEST_WALK; i++) {
        Node next = node_of (node.next, imageLoad (links, at (node.next >> 1)));
        if (!node.is_right)
            imageStore (run_labels, at (node.id >> 1), uvec4 (label));
#if CORNERS
        int y = node.is_right ? node.y : node.y + 1;
        if (next.x != node.x)
            imageStore (corners, at (turn++), uvec4 (node.x | y << 16, next.x | y << 16, 0, 0));
#endif
        node = next;
        if (node.is_splitter)
            break;
    }
}
