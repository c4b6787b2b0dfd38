// Reads a mask or classes. Writes the words of runs.glsl and each row's number of runs.
// One invocation covers a row.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"
#include "label/objects.glsl"

layout (local_size_x = 64) in;
layout (binding = 1, rgba32ui) uniform writeonly uimage2D words;
layout (binding = 2, r32ui) uniform writeonly uimage2D row_counts;
uniform int width;
uniform int background; // the bits of a class
uniform bool has_background;

// classify() tells which pixels of a word differ from their left neighbours, and which are not background.
// `last` carries the class of the word's last pixel to the next word.
#if MASK
void classify (int column, int y, inout uint last, out uint changes, out uint inside)
{
    uint bits = imageLoad (objects, ivec2 (column, y)).x;
    changes = bits ^ (bits << 1 | last);
    inside = (background == 1 ? 0u : bits) | (background == 0 ? 0u : ~bits);
    last = bits >> 31;
}
#elif WIDE
uint bits_of (bvec4 four)
{
    uvec4 bits = uvec4 (four) << uvec4 (0, 1, 2, 3);
    return bits.x | bits.y | bits.z | bits.w;
}

void classify (int column, int y, inout uint last, out uint changes, out uint inside)
{
    changes = inside = 0u;
    for (int i = 0; i < 8; i++) {
        uvec4 texel = imageLoad (objects, ivec2 (8 * column + i, y));
        changes |= bits_of (notEqual (texel, uvec4 (last, texel.xyz))) << 4 * i;
        inside |= bits_of (notEqual (texel, uvec4 (background))) << 4 * i;
        last = texel.w;
    }
}
#else
uint interleave (bvec4 even, bvec4 odd)
{
    uvec4 pairs = (uvec4 (even) | uvec4 (odd) << 1) << uvec4 (0, 2, 4, 6);
    return pairs.x | pairs.y | pairs.z | pairs.w;
}

void classify (int column, int y, inout uint last, out uint changes, out uint inside)
{
    changes = inside = 0u;
    for (int i = 0; i < 4; i++) {
        uvec4 texel = imageLoad (objects, ivec2 (4 * column + i, y));
        uvec4 even = texel & 0xffffu, odd = texel >> 16, ignored = uvec4 (background);
        changes |= interleave (notEqual (even, uvec4 (last, odd.xyz)), notEqual (odd, even)) << 8 * i;
        inside |= interleave (notEqual (even, ignored), notEqual (odd, ignored)) << 8 * i;
        last = odd.w;
    }
}
#endif

void main ()
{
    uint y, last = 0u, before = 0u;
    int entered = -1;
    if (!pass_item (y))
        return;

    for (int column = 0; column <= width / 32; column++) {
        uint changes, inside;
        classify (column, int (y), last, changes, inside);
        inside |= has_background ? 0u : ~0u;
        inside &= column < width / 32 ? ~0u : (1u << (width & 31)) - 1u;

        uint starts = inside & (changes | uint (column == 0));
        imageStore (words, ivec2 (column, y), uvec4 (starts, inside, before, entered));
        before += uint (bitCount (starts));
        entered = inside >> 31 == 0u ? -1 : starts == 0u ? entered : 32 * column + findMSB (starts);
    }
    imageStore (row_counts, at (y), uvec4 (before));
}
