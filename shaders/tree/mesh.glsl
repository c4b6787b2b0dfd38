// The fragments of a grey image. Each pixel owns, in this order, one for every slab strictly between its left
// neighbour and itself, the same from its upper neighbour, and one for itself. So every fragment but the very
// first follows a lower-numbered one along an edge. Diagonals need none: a slab that crosses one also meets
// another side of both triangles.

layout (binding = 0, rgba32ui) uniform readonly uimage2D grey;
uniform ivec2 size;
uniform int slab_height;

// The neighbour at `offset`; beyond the top and left edges, the nearest pixel.
ivec2 neighbour (ivec2 pixel, ivec2 offset)
{
    return max (pixel + offset, ivec2 (0));
}

uint pixel_index (ivec2 pixel)
{
    return uint (pixel.y * size.x + pixel.x);
}

int slab_at (ivec2 pixel)
{
    return int (grey_pixel (imageLoad (grey, ivec2 (pixel.x >> 3, pixel.y)), pixel.x & 7)) / slab_height;
}

int slabs_between (int a, int b)
{
    return max (abs (a - b) - 1, 0);
}
