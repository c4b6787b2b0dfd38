// The search along a row for the least dx² + gap², for the eight pixels of a texel. Needs class.glsl.

layout (binding = 1, rgba32ui) readonly uniform uimage2D gaps;
layout (binding = 2, rgba32f) uniform image2D distances;

// The least squared distances so far.
uvec4 best_left, best_right;

// From four pixels to the site of one column, which lies `dx` to the right of the first of them.
uvec4 reach_one (int dx, uint squared_gap)
{
    ivec4 steps = dx - ivec4 (0, 1, 2, 3);
    return uvec4 (steps * steps) + squared_gap;
}

// The same to the nearest site of four columns.
uvec4 reach_four (int dx, uvec4 gap)
{
    uvec4 squared = gap * gap;
    return min (min (reach_one (dx, squared.x), reach_one (dx + 1, squared.y)),
                min (reach_one (dx + 2, squared.z), reach_one (dx + 3, squared.w)));
}

// Tries the columns of another texel in the row.
void try_texel (ivec2 position, int column)
{
    uvec4 texel = imageLoad (gaps, ivec2 (column, position.y));
    uvec4 left = grey_left (texel), right = grey_right (texel);
    int dx = GREY_PIXELS * (column - position.x);

    best_left = min (best_left, min (reach_four (dx, left), reach_four (dx + 4, right)));
    best_right = min (best_right, min (reach_four (dx - 4, left), reach_four (dx, right)));
}

void store_four (ivec2 position, uvec4 squared, uint members)
{
    vec4 infinity = vec4 (uintBitsToFloat (0x7f800000u));
    vec4 found = mix (sqrt (vec4 (squared)), infinity, greaterThanEqual (squared, uvec4 (NO_GAP * NO_GAP)));

#if CLASSES
    if ((members & 0xfu) != 0u)
        imageStore (distances, position, mix (imageLoad (distances, position), found, mask_four (members)));
#else
    imageStore (distances, position, mix (vec4 (0), found, mask_four (members)));
#endif
}

// The distances start as zeros. Other pixels than the members keep their values.
void store_distances (ivec2 position, uint members)
{
    store_four (ivec2 (2 * position.x, position.y), best_left, members);
    store_four (ivec2 (2 * position.x + 1, position.y), best_right, members >> 4);
}
