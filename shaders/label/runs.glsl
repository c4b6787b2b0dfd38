// Runs of equal class, and the words of 32 pixels that index them.

struct Word {
    uint starts; // pixels that begin a run
    uint inside; // pixels that are not background
    uint before; // runs that begin earlier in the row
    int entered; // where the run of the pixel just left of the word begins; -1 for background
};

Word word_of (uvec4 texel)
{
    return Word (texel.x, texel.y, texel.z, int (texel.w));
}

// How many runs of the row begin at or before a pixel of the word.
uint runs_up_to (Word word, int x)
{
    return word.before + uint (bitCount (word.starts << (31 - (x & 31))));
}

// The first run of the row that reaches a pixel of the word, or lies beyond it.
uint first_run_from (Word word, int x)
{
    return runs_up_to (word, x) - ((word.inside >> (x & 31)) & 1u);
}

// Takes the pixels of the leftmost run out of `rest`, which starts as word.inside.
uint take_run (Word word, inout uint rest)
{
    uint first = rest & -rest;
    uint stops = (word.starts | ~word.inside) & -(first << 1);
    uint pixels = rest & ((stops & -stops) - 1u);
    rest ^= pixels;
    return pixels;
}

struct Run {
    int left, right; // `right` is one past the last pixel
    int y;
    uint value;
};

// Only 32-bit classes, with WIDE=1, need a third word.
#ifndef WIDE
#define WIDE 0
#endif

uvec4 run_texel (Run run)
{
    return uvec4 (uint (run.left | run.right << 16), uint (run.y) | run.value << 16, run.value, 0);
}

Run run_of (uvec4 texel)
{
    return Run (int (texel.x & 0xffffu), int (texel.x >> 16), int (texel.y & 0xffffu),
                WIDE == 1 ? texel.z : texel.y >> 16);
}
