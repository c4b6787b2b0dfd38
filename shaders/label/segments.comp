// Reads the linked runs and the splitters. Writes each segment, and the same as a stretch of its contour.
// One invocation walks from one splitter to the next.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/cycles.glsl"
#include "label/list.glsl"
#include "label/nodes.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, rgba32ui) uniform readonly uimage2D links;
layout (binding = 1, r32ui) uniform readonly uimage2D splitters;
layout (binding = 2, rg32ui) uniform readonly uimage2D splitter_ranks;
layout (binding = 3, rgba32ui) uniform writeonly uimage2D segments;
layout (binding = 4, rgba32ui) uniform writeonly uimage2D stretches;

void main ()
{
    uint index;
    if (!pass_item (index))
        return;

    uint first = imageLoad (splitters, at (index)).x;
    Node node = node_of (first, imageLoad (links, at (first >> 1)));
    Segment segment = Segment (first, 0u, 0, node.x, node.x, 0);

    for (int i = 0; i < LONGEST_WALK; i++) {
        Node next = node_of (node.next, imageLoad (links, at (node.next >> 1)));
        segment.turns += uint (next.x != node.x);
        segment.area += node.is_right ? node.x : -node.x;
        segment.left = min (segment.left, node.x);
        segment.right = max (segment.right, node.x);
        segment.bottom = max (segment.bottom, node.y + 1);
        node = next;
        if (node.is_splitter)
            break;
    }

    uint following = set_rank (imageLoad (splitter_ranks, set_word (node.id)), node.id);
    imageStore (segments, at (index), segment_texel (segment));
    imageStore (stretches, at (index),
                stretch_texel (Stretch (following, segment.turns, segment_key (index, first), 0)));
}
