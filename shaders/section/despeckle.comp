// Reads a grey image. Replaces its specks by the median of their cross, and writes it blurred with the weights
// 1 2 1 across and down. An invocation covers a strip.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"
#include "lib/strip.glsl"
#include "filter/median.glsl"

uniform float tolerance;

vec4 mended (Row above, Row row, Row below, int x)
{
    vec4 grey = row_four (row, x), median = median_of_cross (above, row, below, x);
    return mix (grey, median, greaterThan (abs (grey - median), vec4 (tolerance)));
}

// Beyond the edge it is the mended pixel that repeats.
vec4 across (Row above, Row row, Row below, int x)
{
    ivec4 columns = GREY_PIXELS * strip_position ().x + x + ivec4 (0, 1, 2, 3);
    vec4 own = mended (above, row, below, x);

    return mix (own, mended (above, row, below, x - 1), greaterThan (columns, ivec4 (0))) + 2.0 * own +
           mix (own, mended (above, row, below, x + 1), lessThan (columns, ivec4 (size.x - 1)));
}

vec4 down (vec4 above, vec4 own, vec4 below, int y)
{
    return ((y > 0 ? above : own) + 2.0 * own + (y < size.y - 1 ? below : own)) / 16.0;
}

void main ()
{
    Row here = NO_ROW, next = NO_ROW;
    vec4 left[2] = vec4[] (vec4 (0), vec4 (0)), right[2] = left; // sums across rows y - 1 and y

    for (int y = strip_top () - 4; y < strip_end (); y++) {
        Row last = strip_load (y + 2, 1.0);
        vec4 next_left = across (here, next, last, 0), next_right = across (here, next, last, 4);

        strip_store (y, down (left[0], left[1], next_left, y), down (right[0], right[1], next_right, y));
        here = next, next = last;
        left = vec4[] (left[1], next_left), right = vec4[] (right[1], next_right);
    }
}
