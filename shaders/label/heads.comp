// Reads the solved stretches. Writes two sets of segments: the heads of all contours, and of outer ones.
// One invocation covers a word of 32 segments.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/cycles.glsl"
#include "label/list.glsl"
#include "label/nodes.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, rgba32ui) uniform readonly uimage2D stretches;
layout (binding = 1, r32ui) uniform writeonly uimage2D heads;
layout (binding = 2, r32ui) uniform writeonly uimage2D outer_heads;
uniform int count;

void main ()
{
    uint word, all_bits = 0u, outer_bits = 0u;
    if (!pass_item (word))
        return;

    for (uint i = 32u * word, end = min (i + 32u, uint (count)); i < end; i++) {
        uint least = stretch_of (imageLoad (stretches, at (i))).least;
        uint bit = key_segment (least) == i ? set_bit (i) : 0u;
        all_bits |= bit;
        outer_bits |= key_is_hole (least) ? 0u : bit;
    }
    imageStore (heads, at (word), uvec4 (all_bits));
    imageStore (outer_heads, at (word), uvec4 (outer_bits));
}
