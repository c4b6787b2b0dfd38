// Reads a grey image. Writes it blurred with the weights 1 2 1 across and down.
// One invocation covers a texel in each of four rows, 32 pixels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"

layout (local_size_x = 16, local_size_y = 4) in;
layout (binding = 0, rgba32ui) readonly uniform uimage2D source;
layout (binding = 1, rgba32ui) writeonly uniform uimage2D result;

uniform ivec2 size;

const int ROWS = 4;

struct Sums {
    uvec4 left, right;
};

Sums across (ivec2 at)
{
    uvec4 texel = GREY_LOAD (source, at, size);
    uvec4 left = grey_left (texel), right = grey_right (texel);
    uint before = imageLoad (source, grey_nearest_texel (at - ivec2 (1, 0), size)).w >> 16;
    uint after = imageLoad (source, grey_nearest_texel (at + ivec2 (1, 0), size)).x & GREY_WHITE;

    before = at.x > 0 ? before : left.x;
    after = GREY_PIXELS * (at.x + 1) < size.x ? after : right.w;
    return Sums (uvec4 (before, left.xyz) + 2u * left + uvec4 (left.yzw, right.x),
                 uvec4 (left.w, right.xyz) + 2u * right + uvec4 (right.yzw, after));
}

void main ()
{
    ivec2 at = pass_position () * ivec2 (1, ROWS);
    Sums above = across (at - ivec2 (0, 1)), here = across (at);

    for (int row = 0; row < ROWS; row++) {
        Sums below = across (at + ivec2 (0, row + 1));
        imageStore (result, at + ivec2 (0, row),
                    grey_pack ((above.left + 2u * here.left + below.left + 8u) >> 4,
                               (above.right + 2u * here.right + below.right + 8u) >> 4));
        above = here;
        here = below;
    }
}
