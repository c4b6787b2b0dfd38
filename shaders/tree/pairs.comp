// Reads a list of pairs of items, and unites each. One invocation covers a pair.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"
#include "tree/sets.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, rg32ui) uniform readonly uimage2D pairs;

void main ()
{
    uint index;
    if (!pass_item (index))
        return;

    uvec2 pair = imageLoad (pairs, at (index)).xy;
    unite (pair.x, pair.y);
}
