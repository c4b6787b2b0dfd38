// Reads the objects and writes, for each column of each band, 16 bits that say which of its pixels are sites:
// the class's skeleton pixels or, without SKELETON, all pixels outside the class. An invocation covers a band
// of a column of texels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"
#include "lib/mask.glsl"
#include "distance/class.glsl"

#ifndef SKELETON
#define SKELETON 1
#endif

layout (local_size_x = 64) in;
layout (binding = 2, rgba32ui) writeonly uniform uimage2D sites;
layout (binding = 3, r32ui) readonly uniform uimage2D skeleton;

uint site_bits (ivec2 position)
{
#if SKELETON
    return member_bits (position) &
           mask_byte (imageLoad (skeleton, ivec2 (position.x >> 2, position.y)).x, position.x);
#else
    return ~member_bits (position) & inside_bits (position.x);
#endif
}

void main ()
{
    if (!pass_covers (pass_position ()))
        return;

    uvec4 columns = uvec4 (0);
    for (int row = 0; row < band_rows (); row++) {
        uint bits = site_bits (band_corner () + ivec2 (0, row));
        // Copied 15 places up, each odd pixel's bit lies 16 above its even neighbour's.
        columns |= (uvec4 (bits | bits << 15) >> uvec4 (0, 2, 4, 6) & 0x10001u) << row;
    }
    imageStore (sites, pass_position (), columns);
}
