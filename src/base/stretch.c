#include "base/stretch.h"

static guint16
stretched (double level, double black, double gain)
{
    double working = (level - black) * gain + 0.5;
    return (guint16) CLAMP (working, 0, G_MAXUINT16);
}

FibPlane *
fib_stretch (const FibPlane *grey, FibRect part, double black, double white)
{
    FibPlane *result = fib_plane_new (FIB_PIXEL_U16, part.width, part.height);
    double gain = G_MAXUINT16 / (white - black);
    int levels = grey->type == FIB_PIXEL_U8 ? 256 : 65536;
    g_autofree guint16 *table = g_new0 (guint16, levels);

    for (int level = 0; level < levels; level++)
        table[level] = stretched (level, black, gain);
    for (int y = 0; y < part.height; y++) {
        const void *row = fib_plane_row (grey, part.y + y);
        guint16 *out = fib_plane_row (result, y);

        if (grey->type == FIB_PIXEL_U8)
            for (int x = 0; x < part.width; x++)
                out[x] = table[((const guint8 *) row)[part.x + x]];
        else if (grey->type == FIB_PIXEL_U16)
            for (int x = 0; x < part.width; x++)
                out[x] = table[((const guint16 *) row)[part.x + x]];
        else
            for (int x = 0; x < part.width; x++)
                out[x] = stretched (fib_plane_get (grey, part.x + x, part.y + y), black, gain);
    }
    return result;
}
