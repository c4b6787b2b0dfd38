// Contour nodes. Node 2r is the left end of run r, heading down; 2r + 1 its right end, heading up.
// A linked run is the run's two words, then each end's successor, with SPLITTER set if that end is one.

const uint SPLITTER = 0x80000000u;

// Every node of one row in this many is a splitter, and so is one at each turn from up to down.
// A walk between splitters therefore goes down once and up once, within one band of rows.
const int BAND_ROWS = 32;
const int LONGEST_WALK = 2 * BAND_ROWS + 2;

struct Node {
    uint id, next;
    bool is_right, is_splitter;
    int x, y;
};

Node node_of (uint id, uvec4 linked_run)
{
    bool is_right = (id & 1u) != 0u;
    uint link = is_right ? linked_run.w : linked_run.z;
    uint x = is_right ? linked_run.x >> 16 : linked_run.x & 0xffffu;
    return Node (id, link & ~SPLITTER, is_right, link >= SPLITTER, int (x), int (linked_run.y & 0xffffu));
}

// The nodes from one splitter up to the next.
struct Segment {
    uint first; // its splitter's node
    uint turns; // nodes whose successor lies in another column; each makes two corners
    int area;   // its term of Green's theorem
    int left, right, bottom;
};

uvec4 segment_texel (Segment s)
{
    return uvec4 (s.first, uint (s.area), uint (s.left | s.right << 16), uint (s.bottom) | s.turns << 16);
}

Segment segment_of (uvec4 texel)
{
    return Segment (texel.x, texel.w >> 16, int (texel.y), int (texel.z & 0xffffu), int (texel.z >> 16),
                    int (texel.w & 0xffffu));
}

// A segment's key orders it as its splitter, and tells which end of a run that is. The segment with a
// contour's least key is its head, and the contour is a hole if that is a right end.
uint segment_key (uint segment, uint first_node)
{
    return segment << 1 | (first_node & 1u);
}

uint key_segment (uint key)
{
    return key >> 1;
}

bool key_is_hole (uint key)
{
    return (key & 1u) != 0u;
}

// Set in a contour's owner when the rest is its region's label rather than another contour.
const uint OWNER_IS_LABEL = 0x80000000u;
