// Masks: 32 pixels to an r32ui texel, called a word, the leftmost in bit 0. Bits beyond the width are 0.
// imageLoad gives 0 outside a texture, so to a plain load all that lies beyond the edge is background.
// A `size` is in pixels, a `position` or `column` in words.

const int MASK_PIXELS = 32;

// The bits of a word that lie within the width. Whatever writes a mask must keep to them.
uint mask_inside (int column, int width)
{
    int count = width - MASK_PIXELS * column;
    return count >= MASK_PIXELS ? ~0u : (1u << max (count, 0)) - 1u;
}

// Pixel x of a row, given the word in column x / 32.
bool mask_pixel (uint word, int x)
{
    return (word >> (x & 31) & 1u) != 0u;
}

// The 8 bits that match a column of a grey image, given the word in column grey_column / 4.
uint mask_byte (uint word, int grey_column)
{
    return word >> 8 * (grey_column & 3) & 0xffu;
}

// The lowest four bits.
bvec4 mask_four (uint bits)
{
    return notEqual (bits & uvec4 (1, 2, 4, 8), uvec4 (0));
}

// Each pixel's neighbour to the west, given the word before.
uint mask_west (uint before, uint word)
{
    return word << 1 | before >> 31;
}

// Each pixel's neighbour to the east, given the word after.
uint mask_east (uint word, uint after)
{
    return word >> 1 | after << 31;
}
