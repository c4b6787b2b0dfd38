#include "synthetic/varied/outline.h"

#include "base/random.h"

#define OUTLINE_POINTS 72
#define SPINE_POINTS 13
#define WAVES 5

/* Bends the x axis into an arc, and turns the whole. */
static void
bend_and_turn (FibPath *path, double curvature, double lift, double heading)
{
    for (int i = 0; i < path->count; i++) {
        FibPoint at = path->points[i];

        if (curvature > 1e-4) {
            double radius = 1 / curvature - at.y, angle = at.x * curvature;
            at = (FibPoint){ radius * sin (angle), 1 / curvature - radius * cos (angle) - lift };
        }
        path->points[i] = (FibPoint){ at.x * cos (heading) - at.y * sin (heading),
                                      at.x * sin (heading) + at.y * cos (heading) };
    }
}

static void
enlarge (FibPath *path, double factor)
{
    for (int i = 0; i < path->count; i++)
        path->points[i] = fib_point_step ((FibPoint){ 0 }, path->points[i], factor);
}

FibPath *
fib_breed_outline (const FibBreed *breed, double radius_px, GRand *random, FibPath **spine)
{
    double aspect = fib_between (random, breed->least_aspect, breed->most_aspect);
    double power = 2 / fib_between (random, 2, breed->boxiness),
           waist = fib_between (random, 0, breed->waist) * (1 - aspect);
    double taper = fib_between (random, -0.5, 0.5) * breed->waist, orders[WAVES], phases[WAVES],
           heights[WAVES];
    FibPath *outline = fib_path_new (OUTLINE_POINTS, TRUE);

    for (int k = 0; k < WAVES; k++) {
        orders[k] = k < 2 ? k + 2 : g_rand_int_range (random, 3, MAX (4, breed->finest + 1));
        phases[k] = fib_between (random, 0, 2 * G_PI);
        heights[k] = breed->ripple * fib_jitter (random) / sqrt (orders[k]);
    }
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        double angle = 2 * G_PI * i / OUTLINE_POINTS,
               swell = 1 + breed->lobe_depth * cos (breed->lobes * angle);
        double x = copysign (pow (fabs (cos (angle)), power), cos (angle)),
               y = copysign (pow (fabs (sin (angle)), power), sin (angle));

        for (int k = 0; k < WAVES; k++)
            swell += heights[k] * cos (orders[k] * angle + phases[k]);
        swell = MAX (swell, 0.3);
        outline->points[i] =
            (FibPoint){ x * swell, y * swell * aspect * (1 + waist * (2 * x * x - 1) + taper * x) };
    }
    *spine = fib_path_new (SPINE_POINTS, FALSE);
    for (int i = 0; i < SPINE_POINTS; i++)
        (*spine)->points[i].x = (2.0 * i / (SPINE_POINTS - 1) - 1) * MAX (0.25, 1 - 0.95 * aspect);

    /* No tighter than leaves the inner side a length. */
    double curvature = pow (g_rand_double (random), 0.7) * MIN (breed->bend / 2, 0.95 / aspect);
    double lift = (1 - cos (curvature)) / (3 * curvature + 1e-9),
           heading = breed->heading + breed->scatter * fib_jitter (random);

    bend_and_turn (outline, curvature, lift, heading);
    bend_and_turn (*spine, curvature, lift, heading);

    double factor = radius_px * sqrt (G_PI / fabs (fib_path_area (outline)));
    enlarge (outline, factor);
    enlarge (*spine, factor);
    return outline;
}
