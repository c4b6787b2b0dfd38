// Reads a grey image, where each pixel's fragments start, each fragment's node and each node's first
// fragment. Writes a FibTreeNode for each node. One invocation covers a node.
//
// The fragment that a node's first one follows belongs to an earlier node. That gives every node but the
// first an arc of its own, and a tree has no more, so there are no duplicates to sort out.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "label/list.glsl"
#include "lib/grey.glsl"
#include "tree/mesh.glsl"

layout (local_size_x = 64) in;
layout (binding = 1, r32ui) uniform readonly uimage2D node_of;
layout (binding = 2, rg32ui) uniform readonly uimage2D starts;
layout (binding = 3, r32ui) uniform readonly uimage2D firsts;
layout (binding = 4, rgba32ui) uniform writeonly uimage2D nodes;

// Places along the left edge come before those along the upper edge, and those before the pixel itself.
const int EDGE_PLACES = 1 << 16;

uint owner_of (uint fragment)
{
    uint owner = 0u, last = uint (size.x * size.y - 1);
    for (uint stride = 1u << findMSB (last | 1u); stride > 0u; stride >>= 1) {
        uint probe = min (owner + stride, last);
        owner = imageLoad (starts, at (probe)).x <= fragment ? probe : owner;
    }
    return owner;
}

void main ()
{
    uint node;
    if (!pass_item (node))
        return;

    uint fragment = imageLoad (firsts, at (node)).x, owner = owner_of (fragment);
    ivec2 pixel = ivec2 (int (owner) % size.x, int (owner) / size.x);
    uvec2 range = imageLoad (starts, at (owner)).xy;
    int own_slab = slab_at (pixel), place = int (fragment - range.x);
    int on_left = slabs_between (slab_at (neighbour (pixel, ivec2 (-1, 0))), own_slab);

    // The pixel itself ends its upper edge, unless it is in the top row.
    bool downwards = place >= on_left && pixel.y > 0;
    ivec2 from = neighbour (pixel, downwards ? ivec2 (0, -1) : ivec2 (-1, 0));
    uvec2 from_range = imageLoad (starts, at (pixel_index (from))).xy;
    int along = downwards ? place - on_left : place, from_slab = slab_at (from);
    uint before = along == 0 ? from_range.x + from_range.y - 1u : fragment - 1u;

    int slab = from_slab + (along + 1) * sign (own_slab - from_slab);
    int order = slab == own_slab ? 2 * EDGE_PLACES : downwards ? EDGE_PLACES + along : along;
    imageStore (nodes, at (node), uvec4 (slab, imageLoad (node_of, at (before)).x, owner, order));
}
