// Reads a grey image and writes the least or, with DILATE, the greatest of each 3x3 square. An invocation
// covers a strip.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"
#include "lib/strip.glsl"

#ifndef DILATE
#define DILATE 0
#endif

vec4 extreme (vec4 a, vec4 b, vec4 c)
{
    return DILATE == 1 ? max (max (a, b), c) : min (min (a, b), c);
}

vec4 along (Row row, int x)
{
    return extreme (row_four (row, x - 1), row_four (row, x), row_four (row, x + 1));
}

void main ()
{
    mat2x4 above = mat2x4 (0), middle = mat2x4 (0);

    for (int y = strip_top () - 2; y < strip_end (); y++) {
        Row row = strip_load (y + 1, 1.0);
        mat2x4 below = mat2x4 (along (row, 0), along (row, 4));

        strip_store (y, extreme (above[0], middle[0], below[0]), extreme (above[1], middle[1], below[1]));
        above = middle, middle = below;
    }
}
