// Reads what sites.comp and carry.comp wrote, and writes each pixel's gap: how far up or down its column the
// nearest site lies. An invocation covers a band of a column of texels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"
#include "lib/mask.glsl"
#include "distance/class.glsl"

layout (local_size_x = 64) in;
layout (binding = 1, rgba32ui) writeonly uniform uimage2D gaps;
layout (binding = 2, rgba32ui) readonly uniform uimage2D sites;
layout (binding = 3, rgba32ui) readonly uniform uimage2D gaps_above;
layout (binding = 4, rgba32ui) readonly uniform uimage2D gaps_below;

// Moves the gaps upwards on to `row`, and returns the lesser of them and the gaps downwards.
uvec4 advance (inout uvec4 upwards, uvec4 columns, uvec4 below, int row)
{
    uvec4 ahead = columns >> row;
    uvec4 downwards =
        choose (below + uint (BAND_ROWS - row), uvec4 (findLSB (ahead)), notEqual (ahead, uvec4 (0)));

    upwards = choose (min (upwards + 1u, NO_GAP), uvec4 (0), notEqual (ahead & 1u, uvec4 (0)));
    return min (upwards, downwards);
}

void main ()
{
    ivec2 band = pass_position ();
    if (!pass_covers (band))
        return;

    uvec4 columns = imageLoad (sites, band);
    uvec4 above = imageLoad (gaps_above, band), below = imageLoad (gaps_below, band);
    uvec4 left = grey_left (above), right = grey_right (above);

    for (int row = 0; row < band_rows (); row++)
        imageStore (gaps, band_corner () + ivec2 (0, row),
                    grey_pack (advance (left, grey_left (columns), grey_left (below), row),
                               advance (right, grey_right (columns), grey_right (below), row)));
}
