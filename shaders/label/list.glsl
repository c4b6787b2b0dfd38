// Lists in textures, as ops/label/list.h lays them out.

const uint LIST_ROW_BITS = 14u;

ivec2 at (uint index)
{
    return ivec2 (index & ((1u << LIST_ROW_BITS) - 1u), index >> LIST_ROW_BITS);
}

// The item of this invocation in a pass over a list. False past the list's end.
bool pass_item (out uint index)
{
    ivec2 position = pass_position ();
    index = uint (position.x);
    return pass_covers (position);
}

// A set has a bit for each item, 32 to a word. Once ranked, a word is (members before it, its bits).
ivec2 set_word (uint index)
{
    return at (index >> 5);
}

uint set_bit (uint index)
{
    return 1u << (index & 31u);
}

bool set_has (uvec4 ranked_word, uint index)
{
    return (ranked_word.y & set_bit (index)) != 0u;
}

uint set_rank (uvec4 ranked_word, uint index)
{
    return ranked_word.x + uint (bitCount (ranked_word.y & (set_bit (index) - 1u)));
}
