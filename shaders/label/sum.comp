// Reads a list of counts, or with BITS=1 of words whose set bits count. Writes each block's sum.
// One invocation covers a block.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"

#ifndef BITS
#define BITS 0
#endif

layout (local_size_x = 64) in;
layout (binding = 0, r32ui) uniform readonly uimage2D counts;
layout (binding = 1, r32ui) uniform writeonly uimage2D block_sums;
uniform int count, block_size;

void main ()
{
    uint block, sum = 0u;
    if (!pass_item (block))
        return;

    for (int i = int (block) * block_size, end = min (i + block_size, count); i < end; i++) {
        uint value = imageLoad (counts, at (uint (i))).x;
        sum += BITS == 1 ? uint (bitCount (value)) : value;
    }
    imageStore (block_sums, at (block), uvec4 (sum));
}
