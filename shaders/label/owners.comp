// Reads the contours' heads. Writes each contour's owner: for an outer contour its label, for a hole the
// contour at the other end of its head's run, which is an earlier one of the same region.
// One invocation covers a contour.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/cycles.glsl"
#include "label/list.glsl"
#include "label/nodes.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, rgba32ui) uniform readonly uimage2D links;
layout (binding = 1, rg32ui) uniform readonly uimage2D splitter_ranks;
layout (binding = 2, rgba32ui) uniform readonly uimage2D segments;
layout (binding = 3, rgba32ui) uniform readonly uimage2D stretches;
layout (binding = 4, r32ui) uniform readonly uimage2D heads;
layout (binding = 5, rg32ui) uniform readonly uimage2D head_ranks;
layout (binding = 6, rg32ui) uniform readonly uimage2D outer_ranks;
layout (binding = 7, r32ui) uniform writeonly uimage2D owners;

uint contour_of_node (uint id)
{
    for (int i = 0; i < LONGEST_WALK; i++) {
        Node node = node_of (id, imageLoad (links, at (id >> 1)));
        if (node.is_splitter)
            break;
        id = node.next;
    }
    uint segment = set_rank (imageLoad (splitter_ranks, set_word (id)), id);
    uint head = key_segment (stretch_of (imageLoad (stretches, at (segment))).least);
    return set_rank (imageLoad (head_ranks, set_word (head)), head);
}

void main ()
{
    uint contour, owner;
    if (!pass_item (contour))
        return;

    uint head = imageLoad (heads, at (contour)).x;
    uvec4 outer = imageLoad (outer_ranks, set_word (head));
    if (set_has (outer, head))
        owner = OWNER_IS_LABEL | (set_rank (outer, head) + 1u);
    else
        owner = contour_of_node (segment_of (imageLoad (segments, at (head))).first - 1u);
    imageStore (owners, at (contour), uvec4 (owner));
}
