// Reads the objects and writes each pixel's gap: how far up or down its column the nearest site lies. The
// sites are the class's skeleton pixels or, without SKELETON, all pixels outside the class. An invocation
// sweeps one column of texels: down in a first pass, and with UPWARD back up in a second.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"
#include "lib/mask.glsl"
#include "distance/class.glsl"

#ifndef SKELETON
#define SKELETON 1
#endif
#ifndef UPWARD
#define UPWARD 0
#endif

layout (local_size_x = 32) in;
layout (binding = 1, rgba32ui) uniform uimage2D gaps;
layout (binding = 2, r32ui) readonly uniform uimage2D skeleton;

uint site_bits (ivec2 position)
{
#if SKELETON
    return member_bits (position) &
           mask_byte (imageLoad (skeleton, ivec2 (position.x >> 2, position.y)).x, position.x);
#else
    return ~member_bits (position) & inside_bits (position.x);
#endif
}

// The most that each gap can be, whatever the row before holds.
uvec4 limits (ivec2 position)
{
#if UPWARD
    return imageLoad (gaps, position);
#else
    uint others = ~site_bits (position);
    return grey_pack (uvec4 (mask_four (others)) * NO_GAP, uvec4 (mask_four (others >> 4)) * NO_GAP);
#endif
}

void main ()
{
    if (!pass_covers (pass_position ()))
        return;

    uvec4 left = uvec4 (NO_GAP), right = uvec4 (NO_GAP);
    for (int i = 0; i < box.w - box.y; i++) {
        ivec2 position = ivec2 (box.x + pass_position ().x, UPWARD == 1 ? box.w - 1 - i : box.y + i);
        uvec4 most = limits (position);

        left = min (left + 1u, grey_left (most));
        right = min (right + 1u, grey_right (most));
        imageStore (gaps, position, grey_pack (left, right));
    }
}
