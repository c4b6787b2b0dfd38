// Reads a mask. Writes it dilated by a disc, or with ERODE eroded. Beyond the edge lies background to a dilation
// and foreground to an erosion. One invocation covers a word, 32 pixels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/mask.glsl"

#ifndef ERODE
#define ERODE 0
#endif

layout (local_size_x = 16, local_size_y = 4) in;
layout (binding = 0, r32ui) readonly uniform uimage2D source;
layout (binding = 1, r32ui) writeonly uniform uimage2D result;

uniform ivec2 size;
uniform int radius_squared; // of less than 32

// An erosion is the dilation of the background.
uint growing (ivec2 at)
{
    uint word = imageLoad (source, at).x;
    bool inside = at.x >= 0 && at.y >= 0 && at.y < size.y;
    return inside ? (ERODE != 0 ? ~word : word) & mask_inside (at.x, size.x) : 0u;
}

void main ()
{
    ivec2 at = pass_position ();
    int reach = int (sqrt (float (radius_squared) + 0.5));
    uint grown = 0u;

    for (int down = -reach; down <= reach; down++) {
        ivec2 row = at + ivec2 (0, down);
        uint before = growing (row - ivec2 (1, 0)), word = growing (row), after = growing (row + ivec2 (1, 0));
        grown |= word;
        for (int k = 1; k * k + down * down <= radius_squared; k++)
            grown |= word << k | before >> (32 - k) | word >> k | after << (32 - k);
    }
    imageStore (result, at, uvec4 ((ERODE != 0 ? ~grown : grown) & mask_inside (at.x, size.x)));
}
