// Reads the segments and their runs' labels. Adds them into each region's sums, which start as zeros.
// One invocation walks from one splitter to the next.
//
// A sum over a run is the sum over its row up to the right end, less that up to the left end. So each node
// brings a term of its own, and a segment, which lies in one region, needs one atomic addition for each sum.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"
#include "label/nodes.glsl"

layout (local_size_x = 64) in;
layout (binding = 0, rgba32ui) uniform readonly uimage2D links;
layout (binding = 1, r32ui) uniform readonly uimage2D splitters;
layout (binding = 2, r32ui) uniform readonly uimage2D run_labels;
layout (binding = 3, r32ui) uniform uimage2D totals; // the Sums of ops/label/shapes.c

// Three sums of 64 bits, which wrap around.
struct Sums {
    uvec3 low, high;
};

Sums plus_products (Sums sums, ivec3 a, ivec3 b)
{
    ivec3 high, low;
    imulExtended (a, b, high, low);
    uvec3 sum = sums.low + uvec3 (low);
    return Sums (sum, sums.high + uvec3 (high) + uvec3 (lessThan (sum, sums.low)));
}

// In whichever order the terms come, the low word overflows equally often.
void add_atomically (uint place, Sums terms)
{
    for (int i = 0; i < 3; i++, place += 2u) {
        uint before = imageAtomicAdd (totals, at (place), terms.low[i]);
        uint high = terms.high[i] + uint (before + terms.low[i] < before);
        if (high != 0u)
            imageAtomicAdd (totals, at (place + 1u), high);
    }
}

void main ()
{
    uint index;
    if (!pass_item (index))
        return;

    Sums linear = Sums (uvec3 (0), uvec3 (0)); // of 1, x and y
    Sums square = linear;                      // of 6xx, xy and yy
    uint first = imageLoad (splitters, at (index)).x;
    Node node = node_of (first, imageLoad (links, at (first >> 1)));

    for (int i = 0; i < LONGEST_WALK; i++) {
        int count = node.is_right ? node.x : -node.x, columns = count * (node.x - 1) >> 1;
        linear = plus_products (linear, ivec3 (count, columns, count), ivec3 (1, 1, node.y));
        square = plus_products (square, ivec3 (2 * columns, columns, count),
                                ivec3 (2 * node.x - 1, node.y, node.y * node.y));
        node = node_of (node.next, imageLoad (links, at (node.next >> 1)));
        if (node.is_splitter)
            break;
    }

    uint region = imageLoad (run_labels, at (first >> 1)).x - 1u;
    add_atomically (12u * region, linear);
    add_atomically (12u * region + 6u, square);
}
