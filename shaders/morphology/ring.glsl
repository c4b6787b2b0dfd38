// The eight neighbours of 32 pixels at once, for an invocation that walks down a strip one word wide. With
// CLASSES, a neighbour of another class reads as 0. Needs pass.glsl and mask.glsl.

#ifndef CLASSES
#define CLASSES 1
#endif

layout (local_size_x = 8, local_size_y = 8) in;
layout (binding = 0, r32ui) readonly uniform uimage2D source;
layout (binding = 1, r32ui) uniform uimage2D target;
#if CLASSES
layout (binding = 2, rgba32ui) readonly uniform uimage2D links; // from links.comp
#endif
layout (binding = 3, r32ui) uniform uimage2D stirred; // for each strip, the last step to remove a pixel near it
layout (binding = 0, std430) buffer Progress { int last_change; }; // the last step that removed a pixel
uniform int height;
uniform int strip_rows;
uniform int step_number; // counts from 1

struct Ring {
    uint centre, n, ne, e, se, s, sw, w, nw;
};

// Of rows y - 1 and y: each pixel's west neighbour, itself and its east neighbour.
uvec3 ring_above, ring_middle;
// Whether each pixel of row y has the class of its neighbour to the north-west, north and north-east.
uvec3 ring_links_up;

uvec3 ring_load_row (ivec2 word)
{
    uint own = imageLoad (source, word).x;
    return uvec3 (mask_west (imageLoad (source, word - ivec2 (1, 0)).x, own), own,
                  mask_east (own, imageLoad (source, word + ivec2 (1, 0)).x));
}

// Call it for each row in turn. The results are right from the third call on.
Ring ring_advance (ivec2 word)
{
    uvec3 above = ring_above, middle = ring_middle, below = ring_load_row (word + ivec2 (0, 1));

    ring_above = middle, ring_middle = below;
#if CLASSES
    uvec4 own = imageLoad (links, word);
    uvec4 before = imageLoad (links, word - ivec2 (1, 0)), after = imageLoad (links, word + ivec2 (1, 0));

    above &= ring_links_up;
    middle.xz &= uvec2 (mask_west (before.x, own.x), own.x);
    below &= own.wzy;
    ring_links_up = uvec3 (mask_west (before.y, own.y), own.z, mask_east (own.w, after.w));
#endif
    return Ring (middle.y, above.y, above.z, middle.z, below.z, below.y, below.x, middle.x, above.x);
}

// Forgets the rows passed, and returns the row to give ring_advance() first.
int ring_start (int top)
{
    ring_above = ring_middle = ring_links_up = uvec3 (0);
    return top - 2;
}

// The row after the strip's last; or, if nothing near it has been removed for `steps`, the row it starts from.
// A neighbour may stir it during this very step, which only costs some needless work.
int ring_end (ivec2 strip, int steps)
{
    int top = strip.y * strip_rows;
    return int (imageLoad (stirred, strip).x) >= step_number - steps ? min (top + strip_rows, height) : top - 2;
}

// The pixels removed from all rows of a strip, from its first two and from its last two.
uvec3 ring_removed = uvec3 (0);

void ring_note_removal (uint gone, int row)
{
    ring_removed |= uvec3 (gone, row < 2 ? gone : 0u, row >= strip_rows - 2 ? gone : 0u);
}

// Stirs each strip that is within two pixels of a removed one.
void ring_finish (ivec2 strip)
{
    ivec2 first = strip - ivec2 ((ring_removed.x & 3u) != 0u, ring_removed.y != 0u);
    ivec2 last = strip + ivec2 (ring_removed.x >> 30 != 0u, ring_removed.z != 0u);

    if (ring_removed.x == 0u)
        return;
    for (ivec2 at = first; at.y <= last.y; at = at.x < last.x ? at + ivec2 (1, 0) : ivec2 (first.x, at.y + 1))
        imageStore (stirred, at, uvec4 (step_number));
    atomicMax (last_change, step_number);
}

uint at_least_two (uint a, uint b, uint c, uint d)
{
    return a & b | c & d | (a | b) & (c | d);
}
