// Union-find over a list in which each item holds a lower item of its set, or itself. Entries only ever fall,
// so a set ends up rooted at its lowest item whatever the order of the atomics.

layout (binding = 1, r32ui) uniform coherent uimage2D links;
layout (binding = 0, std430) writeonly buffer Progress { uint unfinished; };

const int MOST_STEPS = 128;

// Giving up may undo an earlier union, so the host repeats all of them until none gives up.
void unite (uint a, uint b)
{
    for (int i = 0; a != b; i++) {
        if (i == MOST_STEPS) {
            unfinished = 1u;
            break;
        }
        uint high = max (a, b);
        b = imageLoad (links, at (min (a, b))).x;
        a = imageAtomicMin (links, at (high), b);
        if (a == high)
            break;
    }
}
