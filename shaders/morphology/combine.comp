// Reads two masks. Writes the pixels that a truth table picks. One invocation covers a word, 32 pixels.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"

layout (local_size_x = 16, local_size_y = 4) in;
layout (binding = 0, r32ui) readonly uniform uimage2D first;
layout (binding = 1, r32ui) readonly uniform uimage2D second;
layout (binding = 2, r32ui) writeonly uniform uimage2D result;

// All bits or none, for pixels in only the first, in only the second, and in both.
uniform ivec3 table;

void main ()
{
    ivec2 at = pass_position ();
    uint a = imageLoad (first, at).x, b = imageLoad (second, at).x;
    uvec3 picked = uvec3 (a & ~b, b & ~a, a & b) & uvec3 (table);

    imageStore (result, at, uvec4 (picked.x | picked.y | picked.z));
}
