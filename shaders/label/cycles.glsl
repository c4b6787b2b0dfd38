// Stretches of cyclic lists; see ops/label/cycles.h.

struct Stretch {
    uint next;
    uint span;    // its length
    uint least;   // the least key in it
    int to_least; // from its start to that key
};

Stretch stretch_of (uvec4 texel)
{
    return Stretch (texel.x, texel.y, texel.z, int (texel.w));
}

uvec4 stretch_texel (Stretch s)
{
    return uvec4 (s.next, s.span, s.least, uint (s.to_least));
}

// Of equal keys the first stays, so going round a cycle more than once changes neither key nor distance.
Stretch join (Stretch a, Stretch b)
{
    bool lower = b.least < a.least;
    return Stretch (b.next, a.span + b.span, lower ? b.least : a.least,
                    lower ? int (a.span) + b.to_least : a.to_least);
}

// Between two local minima, colours rise strictly and then fall strictly, which bounds the walk.
const int COLOUR_BITS = 8;
const int LONGEST_CONTRACTION = 2 << COLOUR_BITS;
