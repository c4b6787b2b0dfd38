// One round of the fast Hough transform. Reads the sums along all lines through strips of `rows` rows, and
// writes those through strips four times as high. A strip has a row of sums for each drift from -rows to rows,
// except in the first round, which reads the votes themselves. One invocation covers four texels, 32 lines.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"

layout (local_size_x = 8, local_size_y = 8) in;
layout (binding = 0, rgba32ui) readonly uniform uimage2D source;
layout (binding = 1, rgba32ui) writeonly uniform uimage2D target;

uniform int rows;
uniform int top;     // of the votes
uniform int columns; // in texels

uvec4 load_next (inout ivec2 at)
{
    uvec4 texel = imageLoad (source, at);
    at.x = at.x + 1 < columns ? at.x + 1 : 0;
    return texel;
}

// Eight pixels of two neighbouring texels, from pixel `first` of the one.
uvec4 window (uvec4 a, uvec4 b, int first)
{
    uvec4 low = (first & 4) != 0 ? uvec4 (a.zw, b.xy) : a;
    uvec2 high = (first & 4) != 0 ? b.zw : b.xy;
    uvec4 words = (first & 2) != 0 ? uvec4 (low.yzw, high.x) : low;
    uint last = (first & 2) != 0 ? high.y : high.x;

    return (first & 1) != 0 ? words >> 16 | uvec4 (words.yzw, last) << 16 : words;
}

void main ()
{
    ivec2 at = pass_position () * ivec2 (4, 1);
    int strip = at.y / (8 * rows + 1), drift = at.y - strip * (8 * rows + 1) - 4 * rows;
    uvec4 sum0 = uvec4 (0), sum1 = sum0, sum2 = sum0, sum3 = sum0;

    for (int part = 0; part < 4; part++) {
        int start = part * drift + 2 >> 2, end = (part + 1) * drift + 2 >> 2;
        int row = rows == 1 ? top + 4 * strip + part : (4 * strip + part) * (2 * rows + 1) + rows + end - start;
        // The remainder of a negative number is undefined.
        ivec2 from = ivec2 ((at.x + (start >> 3) + rows * columns) % columns, row);
        uvec4 a = load_next (from), b = load_next (from), c = load_next (from), d = load_next (from);

        // No sum outgrows its 16 bits, so two are added at once.
        sum0 += window (a, b, start);
        sum1 += window (b, c, start);
        sum2 += window (c, d, start);
        sum3 += window (d, load_next (from), start);
    }
    imageStore (target, at, sum0);
    imageStore (target, at + ivec2 (1, 0), sum1);
    imageStore (target, at + ivec2 (2, 0), sum2);
    imageStore (target, at + ivec2 (3, 0), sum3);
}
