// Writes the links of a union-find in which each item is alone. One invocation covers an item.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"

layout (local_size_x = 64) in;
layout (binding = 1, r32ui) uniform writeonly uimage2D links;

void main ()
{
    uint item;
    if (pass_item (item))
        imageStore (links, at (item), uvec4 (item));
}
