// Reads a skeleton and writes its end pixels: those whose neighbours form one unbroken arc of one to three.
// An invocation covers a strip. The target must hold the ends of the step before, except in step 1.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/mask.glsl"
#include "morphology/ring.glsl"

uint ends (Ring r)
{
    // Where an arc starts, going clockwise. Two starts cannot be next to each other.
    uint a = ~r.nw & r.n | ~r.n & r.ne, b = ~r.ne & r.e | ~r.e & r.se;
    uint c = ~r.se & r.s | ~r.s & r.sw, d = ~r.sw & r.w | ~r.w & r.nw;
    uint one_arc = (a | b | c | d) & ~at_least_two (a, b, c, d);
    uint three_apart = r.n & (r.se | r.sw) | r.e & (r.sw | r.nw) | r.s & (r.nw | r.ne) | r.w & (r.ne | r.se);

    return r.centre & one_arc & ~three_apart;
}

void main ()
{
    ivec2 strip = pass_position ();
    if (!pass_covers (strip))
        return;

    int top = strip.y * strip_rows, end = ring_end (strip, 1);
    for (int y = ring_start (top); y < end; y++) {
        Ring ring = ring_advance (ivec2 (strip.x, y));
        if (y >= top)
            imageStore (target, ivec2 (strip.x, y), uvec4 (ends (ring)));
    }
}
