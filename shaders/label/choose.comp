// Reads stretches. Adds to an empty set those whose colour, a hash, is no greater than either neighbour's:
// about a third, and at least one of each cycle that is not yet a single stretch.
// One invocation decides for the successor of one stretch.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/cycles.glsl"
#include "label/list.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, rgba32ui) uniform readonly uimage2D stretches;
layout (binding = 1, r32ui) uniform uimage2D kept;
uniform int level;

uint colour (uint index)
{
    const uint GOLDEN = 0x9e3779b9u; // 2^32 over the golden ratio
    uint hash = (index + uint (level) * GOLDEN) * GOLDEN;
    hash = (hash ^ hash >> 15) * GOLDEN;
    return hash >> (32 - COLOUR_BITS);
}

void main ()
{
    uint before;
    if (!pass_item (before))
        return;

    uint middle = stretch_of (imageLoad (stretches, at (before))).next;
    uint after = stretch_of (imageLoad (stretches, at (middle))).next;
    if (middle != before && colour (middle) <= min (colour (before), colour (after)))
        imageAtomicOr (kept, set_word (middle), set_bit (middle));
}
