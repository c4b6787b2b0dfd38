// Reads the words, each run's label and a mask. Writes 1 into a list of zeros for each region that has a
// pixel in the mask. One invocation covers a word of 32 pixels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"
#include "label/runs.glsl"

layout (local_size_x = 8, local_size_y = 8) in;
layout (binding = 0, rgba32ui) uniform readonly uimage2D words;
layout (binding = 1, rg32ui) uniform readonly uimage2D rows;
layout (binding = 2, r32ui) uniform readonly uimage2D run_labels;
layout (binding = 3, r32ui) uniform readonly uimage2D mask;
layout (binding = 4, r32ui) uniform writeonly uimage2D touched;

void main ()
{
    ivec2 p = pass_position ();
    if (!pass_covers (p))
        return;

    Word word = word_of (imageLoad (words, p));
    uint masked = imageLoad (mask, p).x;
    uint run = imageLoad (rows, at (uint (p.y))).x + first_run_from (word, 0);
    for (uint rest = word.inside; (rest & masked) != 0u; run++)
        if ((take_run (word, rest) & masked) != 0u)
            imageStore (touched, at (imageLoad (run_labels, at (run)).x - 1u), uvec4 (1));
}
