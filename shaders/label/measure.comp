// Reads the segments and their contours. Adds them into each contour's totals and turns, which start as
// zeros, and writes the row and class of its head. One invocation covers a segment.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/cycles.glsl"
#include "label/list.glsl"
#include "label/nodes.glsl"
#include "label/objects.glsl"

layout (local_size_x = 64) in;
layout (binding = 1, rgba32ui) uniform readonly uimage2D links;
layout (binding = 2, rgba32ui) uniform readonly uimage2D segments;
layout (binding = 3, rgba32ui) uniform readonly uimage2D stretches;
layout (binding = 4, rg32ui) uniform readonly uimage2D head_ranks;
layout (binding = 5, r32ui) uniform uimage2D totals; // four to a contour: FibContourTotals
layout (binding = 6, r32ui) uniform uimage2D turns;
layout (binding = 7, rg32ui) uniform writeonly uimage2D origins; // FibContourOrigin

void main ()
{
    uint index;
    if (!pass_item (index))
        return;

    Segment segment = segment_of (imageLoad (segments, at (index)));
    uint head = key_segment (stretch_of (imageLoad (stretches, at (index))).least);
    uint contour = set_rank (imageLoad (head_ranks, set_word (head)), head);

    imageAtomicAdd (totals, at (4u * contour), uint (segment.area));
    imageAtomicMax (totals, at (4u * contour + 1u), ~uint (segment.left));
    imageAtomicMax (totals, at (4u * contour + 2u), uint (segment.right));
    imageAtomicMax (totals, at (4u * contour + 3u), uint (segment.bottom));
    imageAtomicAdd (turns, at (contour), segment.turns);
    if (head == index) {
        Node left_end = node_of (0u, imageLoad (links, at (segment.first >> 1)));
        imageStore (origins, at (contour), uvec4 (left_end.y, class_at (left_end.x, left_end.y), 0, 0));
    }
}
