// Reads a ranked set. Writes the list of its members. One invocation covers a word of 32 items.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, rg32ui) uniform readonly uimage2D ranks;
layout (binding = 1, r32ui) uniform writeonly uimage2D members;

void main ()
{
    uint word;
    if (!pass_item (word))
        return;

    uvec2 ranked = imageLoad (ranks, at (word)).xy;
    for (uint rank = ranked.x, bits = ranked.y; bits != 0u; rank++, bits &= bits - 1u)
        imageStore (members, at (rank), uvec4 (32u * word + uint (findLSB (bits))));
}
