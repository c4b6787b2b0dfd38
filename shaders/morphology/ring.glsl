// The eight neighbours of 32 pixels at once, for an invocation that walks down a strip one word wide. With
// CLASSES, a neighbour of another class reads as 0. Needs pass.glsl and mask.glsl.

#ifndef CLASSES
#define CLASSES 1
#endif

layout (local_size_x = 8, local_size_y = 8) in;
layout (binding = 0, r32ui) readonly uniform uimage2D source;
layout (binding = 1, r32ui) writeonly uniform uimage2D target;
#if CLASSES
layout (binding = 2, rgba32ui) readonly uniform uimage2D links; // from links.comp
#endif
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

uint at_least_two (uint a, uint b, uint c, uint d)
{
    return a & b | c & d | (a | b) & (c | d);
}
