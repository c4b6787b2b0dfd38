// Reads the end pixels of a skeleton, and removes them from it in the target. An end stays if it touches
// another that comes before it in raster order, so no object vanishes or breaks. An invocation covers a
// strip.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/mask.glsl"
#include "morphology/ring.glsl"

void main ()
{
    ivec2 strip = pass_position ();
    if (!pass_covers (strip))
        return;

    int top = strip.y * strip_rows, end = ring_end (strip, 1);
    for (int y = ring_start (top); y < end; y++) {
        ivec2 word = ivec2 (strip.x, y);
        Ring ends = ring_advance (word);
        uint gone = ends.centre & ~(ends.nw | ends.n | ends.ne | ends.w);
        if (y >= top && gone != 0u) {
            imageStore (target, word, imageLoad (target, word) & ~gone);
            ring_note_removal (gone, y - top);
        }
    }
    ring_finish (strip);
}
