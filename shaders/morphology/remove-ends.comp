// Reads a skeleton and its end pixels, and writes the skeleton without them. An end stays if it touches
// another that comes before it in raster order, so no object vanishes or breaks. An invocation covers a
// strip.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/mask.glsl"
#include "morphology/ring.glsl"

layout (binding = 3, r32ui) readonly uniform uimage2D skeleton;

void main ()
{
    ivec2 strip = pass_position ();
    if (!pass_covers (strip))
        return;

    int top = strip.y * strip_rows;
    uint removed = 0u;

    for (int y = ring_start (top); y < min (top + strip_rows, height); y++) {
        ivec2 word = ivec2 (strip.x, y);
        Ring ends = ring_advance (word);
        if (y >= top) {
            uint gone = ends.centre & ~(ends.nw | ends.n | ends.ne | ends.w);
            imageStore (target, word, imageLoad (skeleton, word) & ~gone);
            removed |= gone;
        }
    }
    if (removed != 0u)
        atomicMax (last_change, step_number);
}
