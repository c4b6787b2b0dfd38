// Reads the sites of the bands and writes two gaps for each of their columns: upwards from the row above the
// band, and downwards from the row below it. An invocation covers a whole column of texels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"
#include "lib/mask.glsl"
#include "distance/class.glsl"

layout (local_size_x = 64) in;
layout (binding = 2, rgba32ui) readonly uniform uimage2D sites;
layout (binding = 3, rgba32ui) writeonly uniform uimage2D gaps_above;
layout (binding = 4, rgba32ui) writeonly uniform uimage2D gaps_below;

// The gaps on a band's far side, where the sites of a column with any are `within` away.
uvec4 cross_band (uvec4 gap, uvec4 columns, ivec4 within)
{
    return choose (min (gap + uint (BAND_ROWS), NO_GAP), uvec4 (within), notEqual (columns, uvec4 (0)));
}

uvec4 cross_down (uvec4 gap, uvec4 columns)
{
    return cross_band (gap, columns, BAND_ROWS - 1 - findMSB (columns));
}

uvec4 cross_up (uvec4 gap, uvec4 columns)
{
    return cross_band (gap, columns, findLSB (columns));
}

void main ()
{
    if (!pass_covers (pass_position ()))
        return;

    int bands = (box.w - box.y + BAND_ROWS - 1) / BAND_ROWS;
    uvec4 above = grey_pack (uvec4 (NO_GAP), uvec4 (NO_GAP)), below = above;

    for (int band = 0; band < bands; band++) {
        ivec2 down = ivec2 (pass_position ().x, band), up = ivec2 (down.x, bands - 1 - band);
        uvec4 upper = imageLoad (sites, down), lower = imageLoad (sites, up);

        imageStore (gaps_above, down, above);
        imageStore (gaps_below, up, below);
        above = grey_pack (cross_down (grey_left (above), grey_left (upper)),
                           cross_down (grey_right (above), grey_right (upper)));
        below = grey_pack (cross_up (grey_left (below), grey_left (lower)),
                           cross_up (grey_right (below), grey_right (lower)));
    }
}
