// Reads the filtered grey, the classes, the skeleton and the distance from it. Writes them as the four
// channels of the image's texture. One invocation covers 8 pixels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"
#include "lib/mask.glsl"

layout (local_size_x = 16, local_size_y = 4) in;
layout (binding = 0, rgba32ui) readonly uniform uimage2D filtered;
layout (binding = 1, rgba32ui) readonly uniform uimage2D classes;
layout (binding = 2, r32ui) readonly uniform uimage2D skeleton;
layout (binding = 3, rgba32f) readonly uniform image2D distances;
layout (binding = 4, rgba16ui) writeonly uniform uimage2D channels;

uniform bool invert;
uniform int distance_steps;

void store (ivec2 at, uvec4 grey, uvec4 kinds, uint bits)
{
    uvec4 lines = uvec4 (mask_four (bits)) * GREY_WHITE;
    vec4 steps = imageLoad (distances, ivec2 (at.x / 4, at.y)) * float (distance_steps) + 0.5;
    uvec4 far = uvec4 (ivec4 (min (steps, 65535.0)));

    for (int i = 0; i < 4; i++)
        imageStore (channels, at + ivec2 (i, 0), uvec4 (grey[i], kinds[i], lines[i], far[i]));
}

void main ()
{
    ivec2 at = pass_position ();
    uvec4 grey = imageLoad (filtered, at) ^ (invert ? ~0u : 0u), kinds = imageLoad (classes, at);
    uint bits = mask_byte (imageLoad (skeleton, ivec2 (at.x / 4, at.y)).x, at.x);

    store (ivec2 (GREY_PIXELS * at.x, at.y), grey_left (grey), grey_left (kinds), bits);
    store (ivec2 (GREY_PIXELS * at.x + 4, at.y), grey_right (grey), grey_right (kinds), bits >> 4);
}
