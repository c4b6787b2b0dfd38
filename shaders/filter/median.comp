// Reads a grey image and writes its median. An invocation covers a strip.
//
// A square is sorted down its columns and then along its rows, after which the median lies on the rising
// diagonal or next to it. The compiler shares the sorted columns between neighbouring pixels, and drops the
// comparisons whose results go unused.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"
#include "lib/strip.glsl"
#include "filter/median.glsl"

#define CROSS 0
#define SQUARE_3 1
#define SQUARE_5 2
#define ROUND 3
#ifndef SHAPE
#define SHAPE ROUND
#endif

const int RADIUS = SHAPE >= SQUARE_5 ? 2 : 1;

// The last five rows, the newest last.
Row rows[5] = Row[] (NO_ROW, NO_ROW, NO_ROW, NO_ROW, NO_ROW);

void order (inout vec4 low, inout vec4 high)
{
    vec4 least = min (low, high);
    high = max (low, high);
    low = least;
}

vec4[3] sorted_3 (vec4 a, vec4 b, vec4 c)
{
    order (a, b);
    order (b, c);
    order (a, b);
    return vec4[] (a, b, c);
}

vec4[5] sorted_5 (vec4 a, vec4 b, vec4 c, vec4 d, vec4 e)
{
    order (a, b);
    order (d, e);
    order (c, e);
    order (c, d);
    order (a, d);
    order (a, c);
    order (b, e);
    order (b, d);
    order (b, c);
    return vec4[] (a, b, c, d, e);
}

vec4[3] column_of_3 (int x)
{
    return sorted_3 (row_four (rows[2], x), row_four (rows[3], x), row_four (rows[4], x));
}

vec4[5] column_of_5 (int x)
{
    return sorted_5 (row_four (rows[0], x), row_four (rows[1], x), row_four (rows[2], x),
                     row_four (rows[3], x), row_four (rows[4], x));
}

// Black in two corners and white in the other two leave the median to the 21 pixels between them.
vec4[5] outer_column (int x)
{
#if SHAPE == ROUND
    vec4 inner[3] = sorted_3 (row_four (rows[1], x), row_four (rows[2], x), row_four (rows[3], x));
    return vec4[] (vec4 (0), inner[0], inner[1], inner[2], vec4 (GREY_WHITE));
#else
    return column_of_5 (x);
#endif
}

vec4 median_at (int x)
{
#if SHAPE == CROSS
    return median_of_cross (rows[2], rows[3], rows[4], x);
#elif SHAPE == SQUARE_3
    vec4 a[3] = column_of_3 (x - 1), b[3] = column_of_3 (x), c[3] = column_of_3 (x + 1);
    return median_of_3 (max (max (a[0], b[0]), c[0]), median_of_3 (a[1], b[1], c[1]),
                        min (min (a[2], b[2]), c[2]));
#else
    vec4 a[5] = outer_column (x - 2), b[5] = column_of_5 (x - 1), c[5] = column_of_5 (x);
    vec4 d[5] = column_of_5 (x + 1), e[5] = outer_column (x + 2);
    vec4 p[5] = sorted_5 (a[0], b[0], c[0], d[0], e[0]);
    vec4 q[5] = sorted_5 (a[1], b[1], c[1], d[1], e[1]);
    vec4 r[5] = sorted_5 (a[2], b[2], c[2], d[2], e[2]);
    vec4 s[5] = sorted_5 (a[3], b[3], c[3], d[3], e[3]);
    vec4 t[5] = sorted_5 (a[4], b[4], c[4], d[4], e[4]);
    return median_of_3 (max (max (p[3], q[2]), max (r[1], s[0])), median_of_5 (p[4], q[3], r[2], s[1], t[0]),
                        min (min (q[4], r[3]), min (s[2], t[1])));
#endif
}

void main ()
{
    for (int y = strip_top () - 2 * RADIUS; y < strip_end (); y++) {
        rows = Row[] (rows[1], rows[2], rows[3], rows[4], strip_load (y + RADIUS, 1.0));
        strip_store (y, median_at (0), median_at (4));
    }
}
