// Reads a grey image and where each pixel's fragments start. Unites the fragments that share a slab within a
// triangle. One invocation covers the cell above and left of a pixel, for `slab_count` of the cell's slabs.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"
#include "lib/grey.glsl"
#include "tree/mesh.glsl"
#include "tree/sets.glsl"

layout (local_size_x = 64) in;
layout (binding = 2, rg32ui) uniform readonly uimage2D starts;
uniform int slabs_done, slab_count;

const uint NONE = 0xffffffffu;

struct Corner {
    int slab;
    uint first, own; // fragments
};

Corner corner_at (ivec2 pixel)
{
    uvec2 range = imageLoad (starts, at (pixel_index (pixel))).xy;
    return Corner (slab_at (pixel), range.x, range.x + range.y - 1u);
}

bool spans (Corner from, Corner to, int slab)
{
    return slab >= min (from.slab, to.slab) && slab <= max (from.slab, to.slab);
}

uint fragment_on (Corner from, Corner to, bool downwards, int slab)
{
    uint inner =
        downwards ? to.own - uint (abs (to.slab - slab)) : to.first + uint (abs (slab - from.slab) - 1);
    return !spans (from, to, slab) ? NONE : slab == from.slab ? from.own : slab == to.slab ? to.own : inner;
}

void unite_if (bool wanted, uint a, uint b)
{
    unite (a, wanted && max (a, b) != NONE ? b : a);
}

void main ()
{
    ivec2 pixel = pass_position ();
    if (!pass_covers (pixel))
        return;

    Corner a = corner_at (neighbour (pixel, ivec2 (-1, -1)));
    Corner b = corner_at (neighbour (pixel, ivec2 (0, -1)));
    Corner c = corner_at (neighbour (pixel, ivec2 (-1, 0))), d = corner_at (pixel);
    int low = min (min (a.slab, b.slab), min (c.slab, d.slab));
    int high = max (max (a.slab, b.slab), max (c.slab, d.slab));

    // In a flat cell the neighbours have united the other three corners, and one union will do.
    bool level = low == high;
    unite_if (c.slab == d.slab, c.own, d.own);
    unite_if (b.slab == d.slab && (!level || pixel.x == 0), b.own, d.own);

    int end = level ? 0 : min (high + 1, low + slabs_done + slab_count);
    for (int slab = low + slabs_done; slab < end; slab++) {
        uint top = fragment_on (a, b, false, slab), right = fragment_on (b, d, true, slab);
        uint left = fragment_on (a, c, true, slab), bottom = fragment_on (c, d, false, slab);
        unite_if (true, top, right);
        unite_if (true, left, bottom);
        unite_if (spans (a, d, slab), min (top, right), min (left, bottom));
    }
}
