// Reads a grey image and writes the mask of its pixels that reach `level`. An invocation covers a word.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"
#include "lib/mask.glsl"

layout (local_size_x = 16, local_size_y = 16) in;
layout (binding = 0, rgba32ui) readonly uniform uimage2D source;
layout (binding = 1, r32ui) writeonly uniform uimage2D target;
uniform int width;
uniform int level;

uint compare (ivec2 word, int quarter)
{
    uvec4 texel = imageLoad (source, ivec2 (4 * word.x + quarter, word.y));
    return grey_bits (greaterThanEqual (ivec4 (grey_left (texel)), ivec4 (level)),
                      greaterThanEqual (ivec4 (grey_right (texel)), ivec4 (level))) << GREY_PIXELS * quarter;
}

void main ()
{
    ivec2 word = pass_position ();
    uint bits = compare (word, 0) | compare (word, 1) | compare (word, 2) | compare (word, 3);

    if (pass_covers (word))
        imageStore (target, word, uvec4 (bits & mask_inside (word.x, width)));
}
