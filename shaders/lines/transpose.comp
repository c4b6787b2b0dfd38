// Reads a grey image whose sides are multiples of 8. Writes it with x and y exchanged.
// One invocation covers 8x8 pixels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"

layout (local_size_x = 8, local_size_y = 8) in;
layout (binding = 0, rgba32ui) readonly uniform uimage2D source;
layout (binding = 1, rgba32ui) writeonly uniform uimage2D target;

uvec4 row (int y)
{
    return imageLoad (source, pass_position () * ivec2 (1, GREY_PIXELS) + ivec2 (0, y));
}

// Two columns, from their words in the even and the odd rows.
void store_pair (int x, uvec4 even, uvec4 odd)
{
    ivec2 at = pass_position ().yx * ivec2 (1, GREY_PIXELS) + ivec2 (0, x);

    imageStore (target, at, even & GREY_WHITE | odd << 16);
    imageStore (target, at + ivec2 (0, 1), even >> 16 | odd & ~GREY_WHITE);
}

void main ()
{
    uvec4 a = row (0), b = row (1), c = row (2), d = row (3), e = row (4), f = row (5), g = row (6), h = row (7);

    store_pair (0, uvec4 (a.x, c.x, e.x, g.x), uvec4 (b.x, d.x, f.x, h.x));
    store_pair (2, uvec4 (a.y, c.y, e.y, g.y), uvec4 (b.y, d.y, f.y, h.y));
    store_pair (4, uvec4 (a.z, c.z, e.z, g.z), uvec4 (b.z, d.z, f.z, h.z));
    store_pair (6, uvec4 (a.w, c.w, e.w, g.w), uvec4 (b.w, d.w, f.w, h.w));
}
