// Reads a grey image and its median. Writes the grey, but the median where the two differ by more than the
// tolerance. One invocation covers a texel, 8 pixels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"

layout (local_size_x = 16, local_size_y = 4) in;
layout (binding = 0, rgba32ui) readonly uniform uimage2D source;
layout (binding = 1, rgba32ui) readonly uniform uimage2D medians;
layout (binding = 2, rgba32ui) writeonly uniform uimage2D result;

uniform int tolerance;

uvec4 mended (uvec4 grey, uvec4 median)
{
    uvec4 speck = uvec4 (greaterThan (abs (ivec4 (grey) - ivec4 (median)), ivec4 (tolerance)));
    return grey + speck * (median - grey);
}

void main ()
{
    ivec2 at = pass_position ();
    uvec4 grey = imageLoad (source, at), median = imageLoad (medians, at);

    imageStore (result, at,
                grey_pack (mended (grey_left (grey), grey_left (median)),
                           mended (grey_right (grey), grey_right (median))));
}
