// Reads a list of counts, or with BITS=1 of words whose set bits count, and the sum before each block.
// Writes (the sum before it, itself) for each item, and the total. One invocation covers a block.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"

#ifndef BITS
#define BITS 0
#endif

layout (local_size_x = 64) in;
layout (binding = 0, r32ui) uniform readonly uimage2D counts;
layout (binding = 1, rg32ui) uniform readonly uimage2D block_starts; // unbound for a single block
layout (binding = 2, rg32ui) uniform writeonly uimage2D sums;
layout (binding = 0, std430) writeonly buffer Total { uint total; };
uniform int count, block_size;

void main ()
{
    uint block;
    if (!pass_item (block))
        return;

    uint sum = block > 0u ? imageLoad (block_starts, at (block)).x : 0u;
    int first = int (block) * block_size, end = min (first + block_size, count);
    for (int i = first; i < end; i++) {
        uint value = imageLoad (counts, at (uint (i))).x;
        imageStore (sums, at (uint (i)), uvec4 (sum, value, 0, 0));
        sum += BITS == 1 ? uint (bitCount (value)) : value;
    }
    if (end == count)
        total = sum;
}
