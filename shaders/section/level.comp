// Reads a grey image. Writes (grey - floor) * gain + base, where floor and 1 / gain are cubic surfaces.
// One invocation covers two texels, 16 pixels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"

layout (local_size_x = 16, local_size_y = 4) in;
layout (binding = 0, rgba32ui) readonly uniform uimage2D source;
layout (binding = 1, rgba32ui) writeonly uniform uimage2D result;

uniform ivec4 whole; // the image that this is a part of
uniform float base;
// For each power of y, the coefficients of the powers of x; both run from -1 to 1 over the image.
uniform vec4 floor0, floor1, floor2, floor3;
uniform vec4 span0, span1, span2, span3;
uniform vec2 span_limits;

vec4 cubic (vec4 c, vec4 x)
{
    return c.x + x * (c.y + x * (c.z + x * c.w));
}

vec4 levelled (uvec4 grey, int first, vec4 floor_row, vec4 span_row)
{
    vec4 x = (vec4 (first - whole.x + ivec4 (0, 1, 2, 3)) + 0.5) * (2.0 / float (whole.z)) - 1.0;
    return (vec4 (ivec4 (grey)) - cubic (floor_row, x)) / clamp (cubic (span_row, x), span_limits.x, span_limits.y) + base;
}

void main ()
{
    ivec2 at = pass_position ();
    float y = (float (at.y - whole.y) + 0.5) * (2.0 / float (whole.w)) - 1.0;
    vec4 floor_row = floor0 + y * (floor1 + y * (floor2 + y * floor3));
    vec4 span_row = span0 + y * (span1 + y * (span2 + y * span3));

    for (int i = 0; i < 2; i++) {
        ivec2 texel = ivec2 (2 * at.x + i, at.y);
        uvec4 grey = imageLoad (source, texel);
        imageStore (result, texel,
                    grey_pack_floats (levelled (grey_left (grey), GREY_PIXELS * texel.x, floor_row, span_row),
                                      levelled (grey_right (grey), GREY_PIXELS * texel.x + 4, floor_row, span_row)));
    }
}
