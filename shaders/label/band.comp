// Reads 16-bit values, or 32-bit ones with WIDE=1. Writes the mask of those from `band.x` to `band.y`, both
// included. One invocation covers 32 pixels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/mask.glsl"
#include "label/objects.glsl"

layout (local_size_x = 8, local_size_y = 8) in;
layout (binding = 1, r32ui) uniform writeonly uimage2D mask;
uniform ivec2 band; // the bits of two unsigned values
uniform int width;

const int TEXELS = WIDE == 1 ? 8 : 4;

uvec4 in_band (uvec4 values)
{
    return uvec4 (greaterThanEqual (values, uvec4 (band.x))) & uvec4 (lessThanEqual (values, uvec4 (band.y)));
}

void main ()
{
    ivec2 p = pass_position ();
    if (!pass_covers (p))
        return;

    uint bits = 0u;
    for (int i = 0; i < TEXELS; i++) {
        uvec4 texel = imageLoad (objects, ivec2 (TEXELS * p.x + i, p.y));
#if WIDE
        uvec4 parts = in_band (texel) << uvec4 (0, 1, 2, 3);
#else
        uvec4 parts = (in_band (texel & 0xffffu) | in_band (texel >> 16) << 1) << uvec4 (0, 2, 4, 6);
#endif
        bits |= (parts.x | parts.y | parts.z | parts.w) << i * (32 / TEXELS);
    }
    imageStore (mask, p, uvec4 (bits & mask_inside (p.x, width)));
}
