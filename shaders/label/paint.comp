// Reads the words and each run's label. Writes labels, or with GREY=1 16-bit classes, into an image of zeros.
// With MAPPED=1 a pixel gets its region's entry in a list of values. One invocation covers 32 pixels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"
#include "label/runs.glsl"

#ifndef GREY
#define GREY 0
#endif
#ifndef MAPPED
#define MAPPED 0
#endif

layout (local_size_x = 8, local_size_y = 8) in;
layout (binding = 0, rgba32ui) uniform readonly uimage2D words;
layout (binding = 1, rg32ui) uniform readonly uimage2D rows;
layout (binding = 2, r32ui) uniform readonly uimage2D run_labels;
layout (binding = 3, r32ui) uniform readonly uimage2D values;
layout (binding = 4, rgba32ui) uniform writeonly uimage2D painted;

const int TEXELS = GREY == 1 ? 4 : 8;

// A texel with `value` in those of its pixels that have their bit set, and 0 in the others.
uvec4 fill (uint bits, uint value)
{
#if GREY
    uvec4 pairs = uvec4 (bits) >> uvec4 (0, 2, 4, 6);
    return (-(pairs & 1u) & value) | (-(pairs >> 1 & 1u) & value << 16);
#else
    return -(uvec4 (bits) >> uvec4 (0, 1, 2, 3) & 1u) & value;
#endif
}

void main ()
{
    ivec2 p = pass_position ();
    if (!pass_covers (p))
        return;

    uvec4 texels[TEXELS];
    for (int i = 0; i < TEXELS; i++)
        texels[i] = uvec4 (0);

    Word word = word_of (imageLoad (words, p));
    uint run = imageLoad (rows, at (uint (p.y))).x + first_run_from (word, 0);
    for (uint rest = word.inside; rest != 0u; run++) {
        uint pixels = take_run (word, rest);
        uint value = imageLoad (run_labels, at (run)).x;
#if MAPPED
        value = imageLoad (values, at (value - 1u)).x;
#endif
        for (int i = 0; i < TEXELS; i++)
            texels[i] |= fill (pixels >> i * (32 / TEXELS), value);
    }

    // Stores are most of the cost, and clearing is much cheaper. Texels beyond the width are empty too.
    for (int i = 0; i < TEXELS; i++)
        if (texels[i] != uvec4 (0))
            imageStore (painted, ivec2 (TEXELS * p.x + i, p.y), texels[i]);
}
