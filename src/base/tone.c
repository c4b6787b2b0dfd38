#include "base/tone.h"

#include <float.h>

static float
share_of (double level, double low, double high, double gamma)
{
    double share = fib_tone_share (level, low, high, gamma);
    return (float) CLAMP (share, -FLT_MAX, FLT_MAX);
}

FibPlane *
fib_tone_shares (const FibPlane *grey, FibRect part, double low, double high, double gamma)
{
    FibPlane *shares = fib_plane_new (FIB_PIXEL_F32, part.width, part.height);
    int tabled = grey->type == FIB_PIXEL_U8 ? 1 << 8 : grey->type == FIB_PIXEL_U16 ? 1 << 16 : 0;
    g_autofree float *table = g_new0 (float, tabled + 1);

    for (int level = 0; level < tabled; level++)
        table[level] = share_of (level, low, high, gamma);
    for (int y = 0; y < part.height; y++) {
        float *row = fib_plane_row (shares, y);
        for (int x = 0; x < part.width; x++) {
            double level = fib_plane_get (grey, part.x + x, part.y + y);
            row[x] = tabled ? table[(int) level] : share_of (level, low, high, gamma);
        }
    }
    return shares;
}
