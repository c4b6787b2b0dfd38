// Reads the solved, contracted list and where each stretch lies in it. Writes the cycle's least key and the
// distance to it into each stretch. One invocation covers a stretch.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/cycles.glsl"
#include "label/list.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, rgba32ui) uniform uimage2D stretches;
layout (binding = 1, rgba32ui) uniform readonly uimage2D contracted;
layout (binding = 2, rg32ui) uniform readonly uimage2D holders;

void main ()
{
    uint index;
    if (!pass_item (index))
        return;

    // A whole cycle in one stretch was solved already, and so left out of the contracted list.
    Stretch own = stretch_of (imageLoad (stretches, at (index)));
    if (own.next == index)
        return;

    uvec2 place = imageLoad (holders, at (index)).xy;
    Stretch holder = stretch_of (imageLoad (contracted, at (place.x)));
    own.least = holder.least;
    own.to_least = holder.to_least - int (place.y);
    imageStore (stretches, at (index), stretch_texel (own));
}
