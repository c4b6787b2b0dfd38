// The image to label, at binding 0: a mask with MASK=1, 32-bit classes with WIDE=1, else 16-bit classes.

#ifndef MASK
#define MASK 0
#endif
#ifndef WIDE
#define WIDE 0
#endif

#if MASK
layout (binding = 0, r32ui) uniform readonly uimage2D objects;

uint class_at (int x, int y)
{
    return (imageLoad (objects, ivec2 (x >> 5, y)).x >> (x & 31)) & 1u;
}
#elif WIDE
layout (binding = 0, rgba32ui) uniform readonly uimage2D objects;

uint class_at (int x, int y)
{
    uvec4 texel = imageLoad (objects, ivec2 (x >> 2, y));
    uvec2 two = (x & 2) != 0 ? texel.zw : texel.xy;
    return (x & 1) != 0 ? two.y : two.x;
}
#else
layout (binding = 0, rgba32ui) uniform readonly uimage2D objects;

uint class_at (int x, int y)
{
    uvec4 texel = imageLoad (objects, ivec2 (x >> 3, y));
    uvec2 four = (x & 4) != 0 ? texel.zw : texel.xy;
    uint two = (x & 2) != 0 ? four.y : four.x;
    return (two >> 16 * (x & 1)) & 0xffffu;
}
#endif
