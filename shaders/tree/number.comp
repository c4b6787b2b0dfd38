// Reads each item's root and the ranked set of roots. Replaces the root by its rank. One invocation covers an
// item.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, rg32ui) uniform readonly uimage2D ranks;
layout (binding = 1, r32ui) uniform uimage2D links;

void main ()
{
    uint item;
    if (!pass_item (item))
        return;

    uint root = imageLoad (links, at (item)).x;
    imageStore (links, at (item), uvec4 (set_rank (imageLoad (ranks, set_word (root)), root)));
}
