// Reads a grey image. Writes the mask of values from `band.x` to `band.y`, both included.
// One invocation covers 32 pixels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"

layout (local_size_x = 8, local_size_y = 8) in;
layout (binding = 0, rgba32ui) uniform readonly uimage2D grey;
layout (binding = 1, r32ui) uniform writeonly uimage2D mask;
uniform ivec2 band;
uniform int width;

uvec4 in_band (uvec4 values)
{
    return uvec4 (greaterThanEqual (ivec4 (values), band.xxxx)) &
           uvec4 (lessThanEqual (ivec4 (values), band.yyyy));
}

void main ()
{
    ivec2 p = pass_position ();
    if (!pass_covers (p))
        return;

    uint bits = 0u;
    for (int i = 0; i < 4; i++) {
        uvec4 texel = imageLoad (grey, ivec2 (4 * p.x + i, p.y));
        uvec4 pairs = (in_band (texel & 0xffffu) | in_band (texel >> 16) << 1) << uvec4 (0, 2, 4, 6);
        bits |= (pairs.x | pairs.y | pairs.z | pairs.w) << 8 * i;
    }
    imageStore (mask, p, uvec4 (p.x < width / 32 ? bits : bits & ((1u << (width & 31)) - 1u)));
}
