// Reads a grey image and writes one pass of SUSAN smoothing. An invocation covers a strip.
//
// Two pixels give each other the same weight. So each new row is paired with itself and the three rows above
// it, and every pair adds to the sums of both its pixels: 170 exponentials a row in place of 288.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"
#include "lib/strip.glsl"
#include "filter/median.glsl"

// Grey levels are multiplied by this, so that a difference d has the weight 2^(-d²).
uniform float scale;

const int RADIUS = 3;
const float FALL_PER_SQUARED_PIXEL = 1.442695041 / 16.0; // exp (-r² / 16) as a power of two
const float LEAST_WEIGHT = 1e-4;                         // with less, the pixel is a speck of noise

// For four pixels: their neighbours' weights, and weighted differences from the pixel.
struct Sums {
    vec4 weight, pull;
};

const Sums NO_SUMS = Sums (vec4 (0), vec4 (0));

vec4 weigh (vec4 difference, int dx, int dy)
{
    return exp2 (-FALL_PER_SQUARED_PIXEL * float (dx * dx + dy * dy) - difference * difference);
}

// Both halves subtract upper from lower, so the compiler sees which weights they have in common.
void pair (Row upper, Row lower, int x, int dx, int dy, inout Sums of_upper, inout Sums of_lower)
{
    vec4 down = row_four (lower, x + dx) - row_four (upper, x);
    vec4 weight = weigh (down, dx, dy);
    of_upper.weight += weight;
    of_upper.pull += weight * down;

    vec4 up = row_four (lower, x) - row_four (upper, x - dx);
    weight = weigh (up, dx, dy);
    of_lower.weight += weight;
    of_lower.pull -= weight * up;
}

// Spelt out, as drivers leave loops of this size rolled.
#define PAIR(upper, of_upper, dx, dy) \
    pair (upper, row_3, 0, dx, dy, of_upper[0], sums_3[0]); \
    pair (upper, row_3, 4, dx, dy, of_upper[1], sums_3[1])

vec4 smoothed (Row above, Row row, Row below, int x, Sums sums)
{
    vec4 mean = row_four (row, x) + sums.pull / max (sums.weight, LEAST_WEIGHT);
    bvec4 alone = lessThan (sums.weight, vec4 (LEAST_WEIGHT));
    return mix (mean, median_of_cross (above, row, below, x), alone) * (1.0 / scale);
}

void main ()
{
    // Numbered by how far they lie below row y.
    Row above = NO_ROW, row_0 = NO_ROW, row_1 = NO_ROW, row_2 = NO_ROW;
    Sums sums_0[2] = Sums[] (NO_SUMS, NO_SUMS), sums_1[2] = sums_0, sums_2[2] = sums_0;

    for (int y = strip_top () - 2 * RADIUS; y < strip_end (); y++) {
        Row row_3 = strip_load (y + RADIUS, scale);
        Sums sums_3[2] = Sums[] (NO_SUMS, NO_SUMS), eastward[2] = sums_3;

        PAIR (row_3, eastward, 1, 0);
        PAIR (row_3, eastward, 2, 0);
        PAIR (row_3, eastward, 3, 0);
        sums_3[0] = Sums (sums_3[0].weight + eastward[0].weight, sums_3[0].pull + eastward[0].pull);
        sums_3[1] = Sums (sums_3[1].weight + eastward[1].weight, sums_3[1].pull + eastward[1].pull);

        PAIR (row_2, sums_2, -3, 1);
        PAIR (row_2, sums_2, -2, 1);
        PAIR (row_2, sums_2, -1, 1);
        PAIR (row_2, sums_2, 0, 1);
        PAIR (row_2, sums_2, 1, 1);
        PAIR (row_2, sums_2, 2, 1);
        PAIR (row_2, sums_2, 3, 1);

        PAIR (row_1, sums_1, -2, 2);
        PAIR (row_1, sums_1, -1, 2);
        PAIR (row_1, sums_1, 0, 2);
        PAIR (row_1, sums_1, 1, 2);
        PAIR (row_1, sums_1, 2, 2);

        PAIR (row_0, sums_0, -1, 3);
        PAIR (row_0, sums_0, 0, 3);
        PAIR (row_0, sums_0, 1, 3);

        strip_store (y, smoothed (above, row_0, row_1, 0, sums_0[0]),
                     smoothed (above, row_0, row_1, 4, sums_0[1]));

        above = row_0, row_0 = row_1, row_1 = row_2, row_2 = row_3;
        sums_0 = sums_1, sums_1 = sums_2, sums_2 = sums_3;
    }
}
