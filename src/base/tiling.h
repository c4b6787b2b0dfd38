#pragma once

#include "base/geometry.h"

/* An image divided into a grid of nearly equal tiles, which count in reading order. */
typedef struct {
    int width, height;
    int columns, rows;
} FibTiling;

/* The cores of all tiles cover the image once. A tile is worked on with its surroundings. */
typedef struct {
    FibRect core, padded;
} FibTile;

/* Columns start on whole texels of grey, which spares repacking them. */
#define FIB_TILE_ALIGNMENT 8

/* No core has a side longer than `side`, rounded up to the alignment. */
static inline FibTiling
fib_tiling (int width, int height, int side)
{
    return (FibTiling){ width, height, fib_div_up (width, side), fib_div_up (height, side) };
}

static inline int
fib_tiling_count (FibTiling tiling)
{
    return tiling.columns * tiling.rows;
}

static inline int
fib_tiling_left (FibTiling tiling, gint64 column)
{
    int left = (int) (column * tiling.width / tiling.columns);
    return column == tiling.columns ? left : left - left % FIB_TILE_ALIGNMENT;
}

/* Padded by at least `margin`, as far as the image goes. */
static inline FibTile
fib_tiling_tile (FibTiling tiling, int index, int margin)
{
    gint64 column = index % tiling.columns, row = index / tiling.columns;
    int left = fib_tiling_left (tiling, column), top = (int) (row * tiling.height / tiling.rows);
    FibRect core = { left, top, fib_tiling_left (tiling, column + 1) - left,
                     (int) ((row + 1) * tiling.height / tiling.rows) - top };
    FibRect padded = fib_rect_grow (core, fib_div_up (margin, FIB_TILE_ALIGNMENT) * FIB_TILE_ALIGNMENT);

    return (FibTile){ core, fib_rect_intersect (padded, (FibRect){ 0, 0, tiling.width, tiling.height }) };
}

/* Where the core lies in an image of the padded tile. */
static inline FibRect
fib_tile_inner (FibTile tile)
{
    return fib_rect_move (tile.core, -tile.padded.x, -tile.padded.y);
}
