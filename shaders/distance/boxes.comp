// Reads a grey image of classes and widens each class's box to the tiles that hold it. An invocation covers
// a tile of four texels, one below the other.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"

const int TILE_ROWS = 4;

layout (local_size_x = 8, local_size_y = 16) in;
layout (binding = 0, rgba32ui) readonly uniform uimage2D classes;
// In texels. The left and top are stored with their bits inverted, so that all zeros is an empty box.
struct Box {
    uint not_left, not_top, right, bottom;
};
layout (binding = 0, std430) buffer Boxes { Box boxes[]; };
uniform ivec2 size;

// How far above `first` the least class of a texel lies. Lower classes wrap round to huge numbers.
uvec4 least_from (uvec4 texel, uint first)
{
    return min (grey_left (texel) - first, grey_right (texel) - first);
}

// The least class of the tile from `first` on, or more than GREY_WHITE.
uint next_class (uvec4 tile[TILE_ROWS], uint first)
{
    uvec4 least = min (min (least_from (tile[0], first), least_from (tile[1], first)),
                       min (least_from (tile[2], first), least_from (tile[3], first)));
    return first + min (min (min (least.x, least.y), min (least.z, least.w)), GREY_WHITE);
}

void main ()
{
    if (!pass_covers (pass_position ()))
        return;

    ivec2 corner = pass_position () * ivec2 (1, TILE_ROWS);
    uvec4 tile[TILE_ROWS] = uvec4[] (GREY_LOAD (classes, corner, size),
                                     GREY_LOAD (classes, corner + ivec2 (0, 1), size),
                                     GREY_LOAD (classes, corner + ivec2 (0, 2), size),
                                     GREY_LOAD (classes, corner + ivec2 (0, 3), size));

    for (uint found = next_class (tile, 1u); found <= GREY_WHITE; found = next_class (tile, found + 1u)) {
        atomicMax (boxes[found].not_left, ~uint (corner.x));
        atomicMax (boxes[found].not_top, ~uint (corner.y));
        atomicMax (boxes[found].right, uint (corner.x + 1));
        atomicMax (boxes[found].bottom, uint (corner.y + TILE_ROWS));
    }
}
