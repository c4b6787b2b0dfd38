#include "io/orientation.h"

#include <string.h>

/* Whether rows are stored as columns, and whether the stored x and y run backwards. */
static const struct {
    gboolean transposed, x_backwards, y_backwards;
} orientations[] = {
    [2] = { FALSE, TRUE, FALSE }, [3] = { FALSE, TRUE, TRUE }, [4] = { FALSE, FALSE, TRUE },
    [5] = { TRUE, FALSE, FALSE }, [6] = { TRUE, FALSE, TRUE }, [7] = { TRUE, TRUE, TRUE },
    [8] = { TRUE, TRUE, FALSE },
};

gboolean
fib_orientation_transposes (int orientation)
{
    return orientation >= 0 && orientation < (int) G_N_ELEMENTS (orientations) &&
           orientations[orientation].transposed;
}

FibPlane *
fib_orientation_undo (FibPlane *stored, int orientation, GError **error)
{
    if (orientation < 2 || orientation >= (int) G_N_ELEMENTS (orientations))
        return fib_plane_ref (stored);

    gboolean transposed = orientations[orientation].transposed;
    gsize size = fib_pixel_type_size (stored->type);
    FibPlane *upright = fib_plane_try_new (stored->type, transposed ? stored->height : stored->width,
                                           transposed ? stored->width : stored->height, error);

    for (int y = 0; upright && y < stored->height; y++) {
        const guint8 *row = fib_plane_row (stored, y);
        gsize v = orientations[orientation].y_backwards ? stored->height - 1 - y : y;

        for (int x = 0; x < stored->width; x++) {
            gsize u = orientations[orientation].x_backwards ? stored->width - 1 - x : x;
            gsize index = transposed ? u * upright->width + v : v * upright->width + u;
            memcpy ((guint8 *) upright->pixels + index * size, row + x * size, size);
        }
    }
    return upright;
}
