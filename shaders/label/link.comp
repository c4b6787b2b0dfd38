// Reads the runs and their index. Writes the linked runs of nodes.glsl, and adds the splitters to an empty
// set of nodes. One invocation covers both ends of a run.
//
// Without WIDE=1, `links` may be `runs` itself: the two words that are read are written back unchanged.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"
#include "label/nodes.glsl"
#include "label/runs.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, rgba32ui) uniform readonly uimage2D words;
layout (binding = 1, rg32ui) uniform readonly uimage2D rows;
layout (binding = 2, rgba32ui) uniform readonly uimage2D runs;
layout (binding = 3, rgba32ui) uniform writeonly uimage2D links;
layout (binding = 4, r32ui) uniform uimage2D splitters;
uniform ivec2 size;
uniform int reach; // 1 if runs that meet at a corner touch, else 0

// Steps through row y from `index` for as long as its runs touch `other`, up to one of the same class.
// Each run is passed over by a few searches at most, so all of them together take linear work.
bool find_touching (Run other, int y, int stride, inout int index, out Run found)
{
    for (;; index += stride) {
        found = run_of (imageLoad (runs, at (uint (index))));
        bool touches = index >= 0 && index < pass_size.x && found.y == y &&
                       found.left < other.right + reach && other.left < found.right + reach;
        if (!touches || found.value == other.value)
            return touches;
    }
}

// The run of row y that comes first when looking from one end of `run` towards the other.
int nearest_run (Run run, bool is_right, int y)
{
    int x = is_right ? min (run.right - 1 + reach, size.x - 1) : max (run.left - reach, 0);
    Word word = word_of (imageLoad (words, ivec2 (x >> 5, y)));
    uint in_row = is_right ? runs_up_to (word, x) - 1u : first_run_from (word, x);
    return int (imageLoad (rows, at (uint (y))).x + in_row);
}

// A right end follows the rule of a left end, turned by 180 degrees.
uint successor (Run run, int index, bool is_right)
{
    int stride = is_right ? -1 : 1, end = int (is_right), y = run.y + stride;
    int ahead = nearest_run (run, is_right, clamp (y, 0, size.y - 1)), beside = index - stride;
    Run ahead_run, beside_run;

    if (!find_touching (run, y, stride, ahead, ahead_run))
        return uint (2 * index + 1 - end);
    if (find_touching (ahead_run, run.y, -stride, beside, beside_run))
        return uint (2 * beside + 1 - end);
    return uint (2 * ahead + end);
}

void main ()
{
    uint index;
    if (!pass_item (index))
        return;

    uvec4 texel = imageLoad (runs, at (index));
    Run run = run_of (texel);
    uint left = 2u * index;
    uvec2 next = uvec2 (successor (run, int (index), false), successor (run, int (index), true));

    // Where a contour turns from up to down, the lesser node splits. A contour's least node is one of these.
    bool on_band = run.y % BAND_ROWS == 0;
    uvec2 splits = uvec2 (on_band || next.y == left, on_band || next.y > left);

    imageStore (links, at (index), uvec4 (texel.xy, next | splits * SPLITTER));
    if (splits != uvec2 (0))
        imageAtomicOr (splitters, set_word (left), (splits.x | splits.y << 1) * set_bit (left));
}
