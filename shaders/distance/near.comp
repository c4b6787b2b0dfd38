// Reads the gaps and writes the distances of a class, searching outwards along each row. Where a nearer site
// could lie more than `reach` texels away, it sets `unfinished`. An invocation covers a band of
// a column of texels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"
#include "lib/mask.glsl"
#include "distance/class.glsl"
#include "distance/rows.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, std430) buffer Progress { uint unfinished; };
uniform int reach;

// Whether a site `texels` away could be nearer to a member than its best so far.
bool could_improve (ivec2 position, int texels, uint members)
{
    uvec4 open = max (best_left * uvec4 (mask_four (members)), best_right * uvec4 (mask_four (members >> 4)));
    int dx = GREY_PIXELS * (texels - 1) + 1;

    return max (max (open.x, open.y), max (open.z, open.w)) > uint (dx * dx) &&
           (position.x - texels >= box.x || position.x + texels < box.z);
}

// Returns whether a nearer site could still lie out of reach.
bool search (ivec2 position, uint members)
{
    int texels = 0;
    bool open;

    best_left = best_right = uvec4 (~0u);
    try_texel (position, position.x);
    do {
        texels++;
        try_texel (position, max (position.x - texels, box.x));
        try_texel (position, min (position.x + texels, box.z - 1));
        open = could_improve (position, texels + 1, members);
    } while (open && texels < reach);
    return open;
}

void main ()
{
    if (!pass_covers (pass_position ()))
        return;

    ivec2 corner = band_corner ();
    uint rows = 0u;
    bool open = false;

    // Rows without a member are left out of the second loop, as a branch would not save their cost.
    for (int row = 0; row < band_rows (); row++)
        rows |= uint (member_bits (corner + ivec2 (0, row)) != 0u) << row;
    for (; rows != 0u; rows &= rows - 1u) {
        ivec2 position = corner + ivec2 (0, findLSB (rows));
        uint members = member_bits (position);

        open = search (position, members) || open;
        store_distances (position, members);
    }
    if (open)
        unfinished = 1u;
}
