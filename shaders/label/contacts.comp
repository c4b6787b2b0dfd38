// Reads the runs of a page and of the page before, with their labels. Writes how many contacts each run has
// with runs of its class on that page or, with PAIRS=1, the two labels of each. A contact with the same
// region as the last is left out. One invocation covers a run.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"
#include "label/runs.glsl"

#ifndef PAIRS
#define PAIRS 0
#endif

layout (local_size_x = 64) in;
layout (binding = 0, rgba32ui) uniform readonly uimage2D runs;
layout (binding = 1, r32ui) uniform readonly uimage2D labels;
layout (binding = 2, rgba32ui) uniform readonly uimage2D words_before;
layout (binding = 3, rg32ui) uniform readonly uimage2D rows_before;
layout (binding = 4, rgba32ui) uniform readonly uimage2D runs_before;
layout (binding = 5, r32ui) uniform readonly uimage2D labels_before;
#if PAIRS
layout (binding = 6, rg32ui) uniform readonly uimage2D places; // a run's first contact
layout (binding = 7, rg32ui) uniform writeonly uimage2D pairs;
#else
layout (binding = 6, r32ui) uniform writeonly uimage2D counts;
#endif
uniform int height;
uniform int reach; // 1 if voxels that meet at an edge or a corner touch, else 0

void main ()
{
    uint index, count = 0u, last = 0u;
    if (!pass_item (index))
        return;

    Run run = run_of (imageLoad (runs, at (index)));
    int x = max (run.left - reach, 0);
#if PAIRS
    uint label = imageLoad (labels, at (index)).x, place = imageLoad (places, at (index)).x;
#endif

    // Three rows of at most 2^14 runs stay within llvmpipe's budget of loop passes.
    for (int y = max (run.y - reach, 0); y <= min (run.y + reach, height - 1); y++) {
        uvec2 row = imageLoad (rows_before, at (uint (y))).xy;
        uint first = first_run_from (word_of (imageLoad (words_before, ivec2 (x >> 5, y))), x);

        for (uint i = row.x + first; i < row.x + row.y; i++) {
            Run other = run_of (imageLoad (runs_before, at (i)));
            if (other.left >= run.right + reach)
                break;

            uint partner = imageLoad (labels_before, at (i)).x;
            if (other.value == run.value && partner != last) {
#if PAIRS
                imageStore (pairs, at (place + count), uvec4 (partner, label, 0, 0));
#endif
                last = partner;
                count++;
            }
        }
    }
#if !PAIRS
    imageStore (counts, at (index), uvec4 (count));
#endif
}
