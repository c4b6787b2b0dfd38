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

/* No core has a side longer than `side`. */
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

/* Padded by `margin` as far as the image goes. */
static inline FibTile
fib_tiling_tile (FibTiling tiling, int index, int margin)
{
    gint64 column = index % tiling.columns, row = index / tiling.columns;
    int left = (int) (column * tiling.width / tiling.columns),
        top = (int) (row * tiling.height / tiling.rows);
    FibRect core = { left, top, (int) ((column + 1) * tiling.width / tiling.columns) - left,
                     (int) ((row + 1) * tiling.height / tiling.rows) - top };

    return (FibTile){ core, fib_rect_intersect (fib_rect_grow (core, margin),
                                                (FibRect){ 0, 0, tiling.width, tiling.height }) };
}

/* Where the core lies in an image of the padded tile. */
static inline FibRect
fib_tile_inner (FibTile tile)
{
    return fib_rect_move (tile.core, -tile.padded.x, -tile.padded.y);
}
