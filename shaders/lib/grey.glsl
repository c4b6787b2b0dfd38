// Grey images: 8 pixels of 16 bits to an rgba32ui texel, the leftmost in the low half of x.
// A `size` is in pixels, a `position` or `column` in texels.

const int GREY_PIXELS = 8;
const uint GREY_WHITE = 0xffffu;

// Pixel 0 to 7 of a texel.
uint grey_pixel (uvec4 texel, int index)
{
    uint pair = index < 4 ? (index < 2 ? texel.x : texel.y) : (index < 6 ? texel.z : texel.w);
    return pair >> (16 * (index & 1)) & GREY_WHITE;
}

// Pixels 0 to 3.
uvec4 grey_left (uvec4 texel)
{
    return texel.xxyy >> uvec4 (0, 16, 0, 16) & GREY_WHITE;
}

// Pixels 4 to 7.
uvec4 grey_right (uvec4 texel)
{
    return texel.zzww >> uvec4 (0, 16, 0, 16) & GREY_WHITE;
}

// No value may exceed GREY_WHITE.
uvec4 grey_pack (uvec4 left, uvec4 right)
{
    return uvec4 (left.xz, right.xz) | uvec4 (left.yw, right.yw) << 16;
}

// Rounds and clamps.
uvec4 grey_pack_floats (vec4 left, vec4 right)
{
    return grey_pack (uvec4 (ivec4 (clamp (left + 0.5, 0.0, 65535.0))),
                      uvec4 (ivec4 (clamp (right + 0.5, 0.0, 65535.0))));
}

// Eight comparisons as the low bits of a mask word.
uint grey_bits (bvec4 left, bvec4 right)
{
    uvec4 bits = uvec4 (left) << uvec4 (0, 1, 2, 3) | uvec4 (right) << uvec4 (4, 5, 6, 7);
    return bits.x | bits.y | bits.z | bits.w;
}

// A bit for each pixel that is the same in both texels.
uint grey_equal_bits (uvec4 a, uvec4 b)
{
    return grey_bits (equal (grey_left (a ^ b), uvec4 (0)), equal (grey_right (a ^ b), uvec4 (0)));
}

ivec2 grey_nearest_texel (ivec2 position, ivec2 size)
{
    return clamp (position, ivec2 (0), ivec2 ((size.x - 1) >> 3, size.y - 1));
}

// What belongs at `column`, given the texel nearest to it.
uvec4 grey_repeat_edge (uvec4 nearest, int column, int width)
{
    uint edge = grey_pixel (nearest, column < 0 ? 0 : (width - 1) & 7);
    int inside = column < 0 ? 0 : width - GREY_PIXELS * column;
    uvec4 kept = uvec4 (lessThan (ivec4 (0, 2, 4, 6), ivec4 (inside))) * GREY_WHITE |
                 uvec4 (lessThan (ivec4 (1, 3, 5, 7), ivec4 (inside))) * (GREY_WHITE << 16);
    return nearest & kept | (edge | edge << 16) & ~kept;
}

// The texel at any position; beyond the edge the nearest pixel repeats. A macro, as drivers disagree on how
// a function takes an image.
#define GREY_LOAD(image, position, size) \
    grey_repeat_edge (imageLoad (image, grey_nearest_texel (position, size)), (position).x, (size).x)
