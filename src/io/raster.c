#include "io/raster.h"

#include "io/orientation.h"

#include <string.h>

gboolean
fib_raster_turn (FibRaster *raster, int orientation, GError **error)
{
    raster->orientation = orientation;
    for (int i = 0; i < raster->count; i++) {
        FibPlane *upright = fib_orientation_undo (raster->planes[i], orientation, error);
        if (!upright)
            return FALSE;
        fib_plane_unref (raster->planes[i]);
        raster->planes[i] = upright;
    }
    return TRUE;
}

gboolean
fib_raster_is_coloured (const FibRaster *raster)
{
    const FibPlane *red = raster->planes[0];
    gsize size = fib_plane_count (red) * fib_pixel_type_size (red->type);

    return raster->colour && (memcmp (red->pixels, raster->planes[1]->pixels, size) != 0 ||
                              memcmp (red->pixels, raster->planes[2]->pixels, size) != 0);
}

void
fib_raster_clear (FibRaster *raster)
{
    for (int i = 0; i < FIB_MOST_CHANNELS; i++)
        g_clear_pointer (&raster->planes[i], fib_plane_unref);
    g_free (raster->palette);
    *raster = (FibRaster){ 0 };
}
