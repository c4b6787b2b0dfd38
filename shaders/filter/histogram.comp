// Reads a grey image and adds its pixels to 256 counts, by their high byte. An invocation covers
// `strip_rows` rows of a column of texels.
//
// With PRIVATE_BINS each invocation counts on its own, which suits a processor; without, a work group
// shares its bins, which suits a graphics card.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"

#ifndef PRIVATE_BINS
#define PRIVATE_BINS 0
#endif

const int BINS = 256;
#define GROUP 64

layout (local_size_x = GROUP) in;
layout (binding = 0, rgba32ui) readonly uniform uimage2D source;
layout (binding = 0, std430) buffer Counts { uint counts[BINS]; };
uniform ivec2 size;
uniform int strip_rows;

#if PRIVATE_BINS
uint bins[BINS];
#define FIRST_BIN 0
#define BIN_STEP 1
#define ADD(bin, amount) bins[bin] += amount
#define WAIT_FOR_GROUP()
#else
shared uint bins[BINS];
#define FIRST_BIN int (gl_LocalInvocationIndex)
#define BIN_STEP GROUP
#define ADD(bin, amount) atomicAdd (bins[bin], amount)
#define WAIT_FOR_GROUP() memoryBarrierShared (); barrier ()
#endif

void count (uvec4 pixels, int x)
{
    uvec4 bin = pixels >> 8, inside = uvec4 (lessThan (x + ivec4 (0, 1, 2, 3), size.xxxx));

    ADD (bin.x, inside.x);
    ADD (bin.y, inside.y);
    ADD (bin.z, inside.z);
    ADD (bin.w, inside.w);
}

void main ()
{
    int column = pass_position ().x, top = pass_position ().y * strip_rows;

    for (int bin = FIRST_BIN; bin < BINS; bin += BIN_STEP)
        bins[bin] = 0u;
    WAIT_FOR_GROUP ();

    for (int y = top; y < min (top + strip_rows, size.y); y++) {
        uvec4 texel = imageLoad (source, ivec2 (column, y));
        count (grey_left (texel), GREY_PIXELS * column);
        count (grey_right (texel), GREY_PIXELS * column + 4);
    }
    WAIT_FOR_GROUP ();

    for (int bin = FIRST_BIN; bin < BINS; bin += BIN_STEP)
        if (bins[bin] != 0u)
            atomicAdd (counts[bin], bins[bin]);
}
