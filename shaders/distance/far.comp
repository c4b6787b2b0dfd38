// Reads the gaps and writes the distances of a class, however long. Along a row the nearest site never moves
// left, so a texel need only search between the answers of a solved texel on each side. Each pass solves the
// texels halfway between those solved before: counting from 1, the odd multiples of `spacing`.
//
// An invocation covers a texel. Rows run along x, as neighbouring rows have searches of like length.
#version 430 core
#extension GL_GOOGLE_include_directive : require
#include "lib/pass.glsl"
#include "lib/grey.glsl"
#include "lib/mask.glsl"
#include "distance/class.glsl"
#include "distance/rows.glsl"

layout (local_size_x = 64) in;
// For each solved texel, the leftmost column of texels that holds a nearest site of its first pixel.
layout (binding = 3, r32ui) uniform uimage2D answers;
uniform int spacing;

void main ()
{
    if (!pass_covers (pass_position ()))
        return;

    ivec2 position = box.xy + ivec2 ((2 * pass_position ().y + 1) * spacing - 1, pass_position ().x);
    ivec2 before = position - ivec2 (spacing, 0), after = position + ivec2 (spacing, 0);
    int first = before.x < box.x ? box.x : int (imageLoad (answers, before).x);
    int last = after.x >= box.z ? box.z - 1 : int (imageLoad (answers, after).x);
    int answer = first;

    best_left = best_right = uvec4 (~0u);
    for (int column = first; column <= last; column++) {
        uint so_far = best_left.x;
        try_texel (position, column);
        answer = best_left.x < so_far ? column : answer;
    }
    imageStore (answers, position, uvec4 (answer));
    store_distances (position, member_bits (position));
}
