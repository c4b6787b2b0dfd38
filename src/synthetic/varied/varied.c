#include "synthetic/varied/canvas.h"

FibSpecimen
fib_varied_specimen (GRand *random)
{
    static const double shares[FIB_SPECIMEN_COUNT] = {
        [FIB_SPECIMEN_PULP] = 0.27, [FIB_SPECIMEN_RINGS] = 0.1, [FIB_SPECIMEN_HONEYCOMB] = 0.15,
        [FIB_SPECIMEN_RODS] = 0.25, [FIB_SPECIMEN_BEANS] = 0.2,
    };
    double left = g_rand_double (random);

    for (FibSpecimen specimen = 0; specimen < FIB_SPECIMEN_NONE; specimen++) {
        left -= shares[specimen];
        if (left < 0)
            return specimen;
    }
    return FIB_SPECIMEN_NONE;
}

static void
clear_sprout (gpointer sprout)
{
    g_clear_pointer (&((FibSprout *) sprout)->spine, fib_path_free);
}

FibExample *
fib_varied_new (FibSpecimen specimen, int side, double fibre_px, GRand *random)
{
    FibExample *example = fib_example_new (fib_plane_new (FIB_PIXEL_F32, side, side));
    g_autoptr (GArray) sprouts = g_array_new (FALSE, TRUE, sizeof (FibSprout));
    g_autoptr (FibPlane) slits = fib_plane_new (FIB_PIXEL_F32, side, side),
                         strays = fib_plane_new (FIB_PIXEL_F32, side, side);
    FibCanvas canvas = { specimen,
                         side,
                         fib_plane_count (slits),
                         fibre_px,
                         random,
                         example,
                         example->ids->pixels,
                         example->parts->pixels,
                         example->grey->pixels,
                         sprouts,
                         slits,
                         strays };

    canvas.plain = fib_chance (random, specimen == FIB_SPECIMEN_PULP    ? 0.5
                                       : specimen == FIB_SPECIMEN_BEANS ? 0.05
                                                                        : 0.2);
    g_array_set_clear_func (sprouts, clear_sprout);
    g_array_set_size (sprouts, 1);
    if (specimen == FIB_SPECIMEN_HONEYCOMB)
        fib_canvas_honeycomb (&canvas);
    else if (specimen != FIB_SPECIMEN_NONE)
        fib_canvas_scatter (&canvas);
    fib_canvas_make_walls (&canvas);
    fib_canvas_litter (&canvas);
    fib_canvas_shade (&canvas);
    fib_canvas_mar (&canvas);
    fib_canvas_capture (&canvas);
    return example;
}
