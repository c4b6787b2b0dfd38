// Reads a mask and writes where a 3x3 pattern fits it, or with `invert` where it does not. Beyond the edge
// the nearest pixel repeats. An invocation covers `strip_rows` words, one below the other.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/mask.glsl"

layout (local_size_x = 16, local_size_y = 4) in;
layout (binding = 0, r32ui) readonly uniform uimage2D source;
layout (binding = 1, r32ui) writeonly uniform uimage2D target;
uniform ivec2 size;
uniform int strip_rows;
uniform int hits, misses; // a bit for each cell of the pattern, in raster order
uniform bool invert;

// Each pixel's west neighbour, itself and its east neighbour.
uvec3 load_row (int column, int y)
{
    y = clamp (y, 0, size.y - 1);
    uint word = imageLoad (source, ivec2 (column, y)).x;
    uint before = column == 0 ? word << 31 : imageLoad (source, ivec2 (column - 1, y)).x;
    uint after = imageLoad (source, ivec2 (column + 1, y)).x;
    uint last = word & ~mask_inside (column, size.x - 1);

    return uvec3 (mask_west (before, word), word, mask_east (word, after) | last);
}

// All ones for each of the three cells from `first` on that is among `cells`.
uvec3 spread (int cells, int first)
{
    return uvec3 (-(ivec3 (cells >> first) >> ivec3 (0, 1, 2) & 1));
}

uint misfits (uvec3 row, int first)
{
    uvec3 wrong = ~row & spread (hits, first) | row & spread (misses, first);
    return wrong.x | wrong.y | wrong.z;
}

void main ()
{
    if (!pass_covers (pass_position ()))
        return;

    int column = pass_position ().x, top = pass_position ().y * strip_rows;
    uvec3 above = load_row (column, top - 1), middle = load_row (column, top);

    for (int y = top; y < min (top + strip_rows, size.y); y++) {
        uvec3 below = load_row (column, y + 1);
        uint wrong = misfits (above, 0) | misfits (middle, 3) | misfits (below, 6);
        uint word = invert ? wrong : ~wrong;

        imageStore (target, ivec2 (column, y), uvec4 (word & mask_inside (column, size.x)));
        above = middle, middle = below;
    }
}
