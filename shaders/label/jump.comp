// Reads stretches. Writes each joined with its successor: one round of pointer jumping.
// One invocation covers a stretch.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/cycles.glsl"
#include "label/list.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, rgba32ui) uniform readonly uimage2D stretches;
layout (binding = 1, rgba32ui) uniform writeonly uimage2D doubled;

void main ()
{
    uint index;
    if (!pass_item (index))
        return;

    Stretch own = stretch_of (imageLoad (stretches, at (index)));
    Stretch next = stretch_of (imageLoad (stretches, at (own.next)));
    imageStore (doubled, at (index), stretch_texel (join (own, next)));
}
