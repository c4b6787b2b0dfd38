// Reads the links of a union-find and points each at its root, or nearer to it. Adds the roots to a set.
// One invocation covers an item.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"
#include "tree/sets.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, r32ui) uniform uimage2D roots;

void main ()
{
    uint item;
    if (!pass_item (item))
        return;

    uint root = item, next = imageLoad (links, at (item)).x;
    for (int i = 0; i < MOST_STEPS && next != root; i++) {
        root = next;
        next = imageLoad (links, at (root)).x;
    }
    imageStore (links, at (item), uvec4 (next));
    if (next != root)
        unfinished = 1u;
    if (next == item)
        imageAtomicOr (roots, set_word (item), set_bit (item));
}
