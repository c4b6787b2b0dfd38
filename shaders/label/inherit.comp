// Replaces each contour's owner by its owner's owner, a few times over, and raises a flag if that has not
// led to a label. One invocation covers a contour.
//
// The list changes while it is read. An entry's old and new values both lead to the same label, so the order
// of invocations decides only how many passes it takes.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"
#include "label/nodes.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, r32ui) uniform coherent uimage2D owners;
layout (binding = 0, std430) writeonly buffer Flag { uint unfinished; };

// A pass shortens every chain to a ninth at least, so the longest that an image can hold takes nine passes.
const int JUMPS = 8;

void main ()
{
    uint contour;
    if (!pass_item (contour))
        return;

    uint owner = imageLoad (owners, at (contour)).x;
    for (int i = 0; i < JUMPS && owner < OWNER_IS_LABEL; i++)
        owner = imageLoad (owners, at (owner)).x;
    imageStore (owners, at (contour), uvec4 (owner));
    if (owner < OWNER_IS_LABEL)
        unfinished = 1u;
}
