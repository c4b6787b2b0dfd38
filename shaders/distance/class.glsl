// The class that a distance pass works on, and the box that holds it. Positions are in texels of a grey
// image. Needs pass.glsl, grey.glsl and mask.glsl.

#ifndef CLASSES
#define CLASSES 1
#endif

#if CLASSES
layout (binding = 0, rgba32ui) readonly uniform uimage2D objects;
#else
layout (binding = 0, r32ui) readonly uniform uimage2D objects;
#endif
uniform int width;
uniform int wanted; // the class
uniform ivec4 box;  // the first column and row, then those after the last

// The gap in a column with no site. Its square exceeds any true squared distance within 32768 pixels a side,
// and with a squared step along the row still fits 32 bits.
const uint NO_GAP = 46341u;

uint inside_bits (int column)
{
    return (1u << clamp (width - GREY_PIXELS * column, 0, GREY_PIXELS)) - 1u;
}

// A bit for each of a texel's pixels that belongs to the class.
uint member_bits (ivec2 position)
{
#if CLASSES
    return grey_equal_bits (imageLoad (objects, position), uvec4 (uint (wanted) * 0x10001u)) &
           inside_bits (position.x);
#else
    return mask_byte (imageLoad (objects, ivec2 (position.x >> 2, position.y)).x, position.x);
#endif
}

// The box is cut into bands, as walking down a whole column would miss the cache at every step.
const int BAND_ROWS = 16;

// For an invocation that covers a band of a column of texels: its first texel, and how many it has.
ivec2 band_corner ()
{
    return box.xy + pass_position () * ivec2 (1, BAND_ROWS);
}

int band_rows ()
{
    return min (BAND_ROWS, box.w - band_corner ().y);
}

// mix() takes integers only from GLSL 4.50.
uvec4 choose (uvec4 if_false, uvec4 if_true, bvec4 test)
{
    return uvec4 (test.x ? if_true.x : if_false.x, test.y ? if_true.y : if_false.y,
                  test.z ? if_true.z : if_false.z, test.w ? if_true.w : if_false.w);
}
