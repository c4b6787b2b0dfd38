/* Makes fibres of the regions that have ids: rounds them, hollows them, and splits or slits some. */

#include "base/nearest.h"
#include "base/resample.h"
#include "synthetic/varied/canvas.h"

/* A lumen smaller than this is no more than a dark spot. */
#define LEAST_LUMEN_PX 5

/* Keeps of each region of `ids` what a disc can reach whose radius is this share of its greatest depth. */
static void
round_off (const FibCanvas *canvas, FibPlane *ids, double share)
{
    g_autoptr (FibPlane) depths = fib_depths (ids),
                         hearts = fib_plane_new (FIB_PIXEL_U8, ids->width, ids->height);
    g_autofree float *radii = g_new0 (float, canvas->sprouts->len);
    const float *depth = depths->pixels;
    guint32 *id = ids->pixels;

    for (gsize i = 0; i < canvas->count; i++)
        radii[id[i]] = MAX (radii[id[i]], (float) share * depth[i]);
    for (gsize i = 0; i < canvas->count; i++)
        ((guint8 *) hearts->pixels)[i] = id[i] && depth[i] >= radii[id[i]];

    g_autoptr (FibPlane) distances = fib_nearest (hearts);
    for (gsize i = 0; i < canvas->count; i++)
        if (((const float *) distances->pixels)[i] > radii[id[i]] + 0.3F)
            id[i] = 0;
}

static void
hollow (FibCanvas *canvas)
{
    g_autoptr (FibPlane) depths = fib_depths (canvas->example->ids),
                         lumens = fib_plane_new (FIB_PIXEL_U32, canvas->side, canvas->side);
    g_autofree float *swell =
        fib_canvas_noise (canvas, canvas->fibre_px * fib_between (canvas->random, 0.25, 0.8));
    double unevenness = fib_sometimes (canvas->random, 0.85, 0, 0.22);
    guint32 *lumen = lumens->pixels;

    for (gsize i = 0; i < canvas->count; i++) {
        FibClass kind = canvas->example->kinds->data[canvas->ids[i]];
        double wall_px =
            fib_canvas_sprout (canvas, canvas->ids[i])->wall_px * MAX (0.5, 1 + unevenness * swell[i]);

        if ((kind == FIB_CLASS_INTACT || kind == FIB_CLASS_SPLIT) &&
            ((const float *) depths->pixels)[i] > MAX (1.1, wall_px))
            lumen[i] = canvas->ids[i];
    }
    round_off (canvas, lumens, fib_between (canvas->random, 0.15, 0.75));
    for (gsize i = 0; i < canvas->count; i++)
        if (lumen[i])
            canvas->parts[i] = FIB_PART_LUMEN;
}

/* Takes out a wedge of the wall; the lumen is resin then. */
static void
split (FibCanvas *canvas, guint32 id, FibRect box)
{
    const FibSprout *sprout = fib_canvas_sprout (canvas, id);
    FibPoint centre = sprout->spine->points[sprout->spine->count / 2];
    double heading = fib_between (canvas->random, 0, 2 * G_PI),
           flare = fib_sometimes (canvas->random, 0.5, 0.2, 1.5);
    double half_gap = canvas->fibre_px * fib_between (canvas->random, 0.025, 0.08);
    FibPoint way = { cos (heading), sin (heading) };

    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x, i = y * canvas->side + x; x < box.x + box.width; x++, i++) {
            FibPoint off = fib_point_sub ((FibPoint){ x + 0.5, y + 0.5 }, centre);
            double along = fib_point_dot (off, way);

            if (canvas->ids[i] == id &&
                (canvas->parts[i] == FIB_PART_LUMEN ||
                 (along > 0 && fabs (fib_point_cross (off, way)) < half_gap + flare * along))) {
                canvas->ids[i] = 0;
                canvas->parts[i] = FIB_PART_BACKGROUND;
            }
        }
    }
}

static void
slit (FibCanvas *canvas, const FibPath *spine, double width_px)
{
    double own_px = width_px * fib_between (canvas->random, 0.6, 1.4);

    for (int i = 1; spine && i < spine->count; i++)
        fib_canvas_stroke (canvas->slits, spine->points[i - 1], spine->points[i],
                           own_px * fib_between (canvas->random, 0.7, 1.3), 1);
}

void
fib_canvas_make_walls (FibCanvas *canvas)
{
    guint32 count = canvas->sprouts->len - 1;
    guint8 *kinds = canvas->example->kinds->data;
    double slit_px = canvas->fibre_px * fib_between (canvas->random, 0.005,
                                                     canvas->specimen == FIB_SPECIMEN_BEANS ? 0.05 : 0.018);
    g_autofree guint32 *lumen_areas = g_new0 (guint32, count + 1);

    if (canvas->specimen != FIB_SPECIMEN_HONEYCOMB || fib_chance (canvas->random, 0.15))
        round_off (canvas, canvas->example->ids,
                   fib_between (canvas->random, 0.2, canvas->specimen == FIB_SPECIMEN_RINGS ? 0.75 : 0.45));
    for (gsize i = 0; i < canvas->count; i++)
        canvas->parts[i] = canvas->ids[i] ? FIB_PART_WALL : FIB_PART_BACKGROUND;
    if (canvas->specimen <= FIB_SPECIMEN_HONEYCOMB)
        hollow (canvas);
    for (gsize i = 0; i < canvas->count; i++)
        lumen_areas[canvas->ids[i]] += canvas->parts[i] == FIB_PART_LUMEN;

    g_autofree FibExtent *extents = fib_extents_of (canvas->example->ids, count);
    for (guint32 id = 1; id <= count; id++) {
        if (kinds[id] != FIB_CLASS_SOLID && lumen_areas[id] < LEAST_LUMEN_PX &&
            fib_canvas_sprout (canvas, id)->spine)
            kinds[id] = FIB_CLASS_COLLAPSED;
        if (kinds[id] == FIB_CLASS_SPLIT && fib_canvas_sprout (canvas, id)->spine)
            split (canvas, id, extents[id].box);
        if (kinds[id] == FIB_CLASS_COLLAPSED)
            slit (canvas, fib_canvas_sprout (canvas, id)->spine, slit_px);
    }
}
