// Reads a grey image. Writes the length of its Sobel gradient, scaled so that a step gives its own height.
// One invocation covers a strip.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"
#include "lib/strip.glsl"

vec4 magnitude (Row above, Row here, Row below, int x)
{
    vec4 west = row_four (above, x - 1) + 2.0 * row_four (here, x - 1) + row_four (below, x - 1);
    vec4 east = row_four (above, x + 1) + 2.0 * row_four (here, x + 1) + row_four (below, x + 1);
    vec4 north = row_four (above, x - 1) + 2.0 * row_four (above, x) + row_four (above, x + 1);
    vec4 south = row_four (below, x - 1) + 2.0 * row_four (below, x) + row_four (below, x + 1);

    return sqrt ((east - west) * (east - west) + (south - north) * (south - north));
}

void main ()
{
    Row above = NO_ROW, here = NO_ROW;

    for (int y = strip_top () - 2; y < strip_end (); y++) {
        Row below = strip_load (y + 1, 0.25);
        strip_store (y, magnitude (above, here, below, 0), magnitude (above, here, below, 4));
        above = here;
        here = below;
    }
}
