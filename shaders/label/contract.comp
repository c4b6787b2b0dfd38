// Reads stretches and the set of those kept. Writes the shorter list, and for each stretch (which of the
// new ones holds it, how far in). One invocation joins a kept stretch with all up to the next kept one.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/cycles.glsl"
#include "label/list.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, rgba32ui) uniform readonly uimage2D stretches;
layout (binding = 1, r32ui) uniform readonly uimage2D kept;
layout (binding = 2, rg32ui) uniform readonly uimage2D kept_ranks;
layout (binding = 3, rgba32ui) uniform writeonly uimage2D contracted;
layout (binding = 4, rg32ui) uniform writeonly uimage2D holders;

void main ()
{
    uint index;
    if (!pass_item (index))
        return;

    Stretch whole = Stretch (imageLoad (kept, at (index)).x, 0u, ~0u, 0);
    uvec4 ranked;
    for (int i = 0; i < LONGEST_CONTRACTION; i++) {
        imageStore (holders, at (whole.next), uvec4 (index, whole.span, 0, 0));
        whole = join (whole, stretch_of (imageLoad (stretches, at (whole.next))));
        ranked = imageLoad (kept_ranks, set_word (whole.next));
        if (set_has (ranked, whole.next))
            break;
    }
    whole.next = set_rank (ranked, whole.next);
    imageStore (contracted, at (index), stretch_texel (whole));
}
