// Reads a grey image of classes and writes four bit planes: whether each pixel has the class of its
// neighbour to the east, south-east, south and south-west. The bits mean nothing where either pixel lies
// beyond the edge. An invocation covers a word.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"

layout (local_size_x = 16, local_size_y = 16) in;
layout (binding = 0, rgba32ui) readonly uniform uimage2D classes;
layout (binding = 1, rgba32ui) writeonly uniform uimage2D links;

uvec4 load (int quarter, int dy)
{
    return imageLoad (classes, pass_position () * ivec2 (4, 1) + ivec2 (quarter, dy));
}

// The eight pixels that start at the second of `texel`.
uvec4 eastward (uvec4 texel, uvec4 after)
{
    return texel >> 16 | uvec4 (texel.yzw, after.x) << 16;
}

// The eight pixels that start at the last of `before`.
uvec4 westward (uvec4 before, uvec4 texel)
{
    return uvec4 (before.w, texel.xyz) >> 16 | texel << 16;
}

uvec4 compare (uvec4 own, uvec4 after, uvec4 below_before, uvec4 below, uvec4 below_after)
{
    return uvec4 (grey_equal_bits (own, eastward (own, after)),
                  grey_equal_bits (own, eastward (below, below_after)), grey_equal_bits (own, below),
                  grey_equal_bits (own, westward (below_before, below)));
}

void main ()
{
    uvec4 own[5] = uvec4[] (load (0, 0), load (1, 0), load (2, 0), load (3, 0), load (4, 0));
    uvec4 below[6] = uvec4[] (load (-1, 1), load (0, 1), load (1, 1), load (2, 1), load (3, 1), load (4, 1));
    uvec4 bits = compare (own[0], own[1], below[0], below[1], below[2]) |
                 compare (own[1], own[2], below[1], below[2], below[3]) << 8 |
                 compare (own[2], own[3], below[2], below[3], below[4]) << 16 |
                 compare (own[3], own[4], below[3], below[4], below[5]) << 24;

    if (pass_covers (pass_position ()))
        imageStore (links, pass_position (), bits);
}
