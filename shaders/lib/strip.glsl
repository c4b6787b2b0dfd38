// Neighbourhood filters on grey images. An invocation walks down a strip one texel wide and keeps the rows
// it has passed, so that it loads each row once. Needs pass.glsl and grey.glsl; see ops/filter/strip.h.

layout (local_size_x = 64) in;
layout (binding = 0, rgba32ui) readonly uniform uimage2D source;
layout (binding = 1, rgba32ui) writeonly uniform uimage2D target;
uniform ivec2 size;
uniform int strip_rows;
uniform ivec2 first_strip;

// The strip's eight pixels and four more on each side.
struct Row {
    vec4 before, left, right, after;
};

const Row NO_ROW = Row (vec4 (0), vec4 (0), vec4 (0), vec4 (0));

ivec2 strip_position ()
{
    return first_strip + pass_position ();
}

int strip_top ()
{
    return strip_position ().y * strip_rows;
}

// The row after the strip's last.
int strip_end ()
{
    return pass_covers (pass_position ()) ? min (strip_top () + strip_rows, size.y) : strip_top ();
}

// The conversions go through signed integers, which processors turn into floats in one instruction.
Row strip_load (int y, float scale)
{
    int x = strip_position ().x;
    uvec4 before = GREY_LOAD (source, ivec2 (x - 1, y), size);
    uvec4 own = GREY_LOAD (source, ivec2 (x, y), size);
    uvec4 after = GREY_LOAD (source, ivec2 (x + 1, y), size);

    return Row (scale * vec4 (ivec4 (grey_right (before))), scale * vec4 (ivec4 (grey_left (own))),
                scale * vec4 (ivec4 (grey_right (own))), scale * vec4 (ivec4 (grey_left (after))));
}

// Rows above the strip, which a walk passes while it gathers its first neighbourhood, are dropped.
void strip_store (int y, vec4 left, vec4 right)
{
    if (y >= strip_top ())
        imageStore (target, ivec2 (strip_position ().x, y), grey_pack_floats (left, right));
}

// Pixels x to x + 3 of a row, where 0 is the strip's first. With a constant x this costs nothing.
vec4 row_four (Row row, int x)
{
    vec4 a = x < 0 ? row.before : x < 4 ? row.left : row.right;
    vec4 b = x < 0 ? row.left : x < 4 ? row.right : row.after;
    int shift = x & 3;

    return shift == 0 ? a
         : shift == 1 ? vec4 (a.yzw, b.x)
         : shift == 2 ? vec4 (a.zw, b.xy)
                      : vec4 (a.w, b.xyz);
}
