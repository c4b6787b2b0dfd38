// Reads a grey image and a mask. Writes the votes of each cell of 2x2 pixels: its mean Sobel gradient along x
// to one image and along y to another; see ops/lines/sobel.h. One invocation covers a texel of cells.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"

layout (local_size_x = 16, local_size_y = 4) in;
layout (binding = 0, rgba32ui) readonly uniform uimage2D source;
layout (binding = 1, r32ui) readonly uniform uimage2D muted;
layout (binding = 2, rgba32ui) writeonly uniform uimage2D votes_x;
layout (binding = 3, rgba32ui) writeonly uniform uimage2D votes_y;

uniform ivec2 size;
uniform float limit;
uniform float full_vote, muted_vote;

// Of four cells.
struct Gradient {
    vec4 x, y;
};

// The Sobel kernels of a cell's four pixels add up to 1 3 3 1 one way and -1 -1 1 1 the other.
void add_row (inout Gradient sum, uint before, uvec4 texel, uint after, float weight_x, float weight_y)
{
    vec4 even = vec4 (ivec4 (texel & GREY_WHITE)), odd = vec4 (ivec4 (texel >> 16));
    vec4 west = vec4 (int (before >> 16), odd.xyz), east = vec4 (even.yzw, int (after & GREY_WHITE));

    sum.x += weight_x * (east + odd - even - west);
    sum.y += weight_y * (west + 3.0 * (even + odd) + east);
}

vec4 vote (vec4 sum, uint muted_bits, ivec2 first_pixel)
{
    vec4 most = mix (vec4 (full_vote), vec4 (muted_vote), notEqual (muted_bits & uvec4 (1, 4, 16, 64), uvec4 (0)));
    vec4 inside = vec4 (lessThan (first_pixel.x + ivec4 (0, 2, 4, 6), ivec4 (size.x))) * float (first_pixel.y < size.y);

    return full_vote + inside * most * clamp (sum / (32.0 * limit), -1.0, 1.0);
}

void main ()
{
    ivec2 at = pass_position (), pixel = at * ivec2 (16, 2);
    Gradient left = Gradient (vec4 (0), vec4 (0)), right = left;

    for (int row = 0; row < 4; row++) {
        ivec2 texel = 2 * at + ivec2 (0, row - 1);
        uvec4 before = GREY_LOAD (source, texel - ivec2 (1, 0), size);
        uvec4 first = GREY_LOAD (source, texel, size);
        uvec4 second = GREY_LOAD (source, texel + ivec2 (1, 0), size);
        uvec4 after = GREY_LOAD (source, texel + ivec2 (2, 0), size);
        float weight_x = row == 0 || row == 3 ? 1.0 : 3.0, weight_y = row < 2 ? -1.0 : 1.0;

        add_row (left, before.w, first, second.x, weight_x, weight_y);
        add_row (right, first.w, second, after.x, weight_x, weight_y);
    }

    uint bits = imageLoad (muted, ivec2 (at.x >> 1, pixel.y)).x >> 16 * (at.x & 1);
    imageStore (votes_x, at, grey_pack_floats (vote (left.x, bits, pixel), vote (right.x, bits >> 8, pixel + ivec2 (8, 0))));
    imageStore (votes_y, at, grey_pack_floats (vote (left.y, bits, pixel), vote (right.y, bits >> 8, pixel + ivec2 (8, 0))));
}
