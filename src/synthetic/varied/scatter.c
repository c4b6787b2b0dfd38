/* Sets separate fibres in the resin: anywhere, against each other, or in an array. */

#include "synthetic/varied/canvas.h"
#include "synthetic/varied/outline.h"

#include <stdlib.h>

#define TRIES 40

typedef struct {
    FibBreed breed;
    double cover;  /* the share of the section that it tries to fill */
    double spread; /* of the logarithm of the sizes */
    double cling;  /* the share that is set against an earlier fibre */
    double press;  /* the share of its radius by which a fibre may give way; negative for a gap */
    double least_wall, most_wall; /* as shares of the radius */
    double collapsed, split, solid;
} Population;

static Population
choose_pulp (GRand *random)
{
    Population pulp = {
        .breed = { .most_aspect = 0.95, .boxiness = 3.8, .waist = 0.3, .finest = 14, .scatter = 9 }
    };

    pulp.breed.least_aspect = fib_between (random, 0.14, 0.5);
    pulp.breed.bend = fib_between (random, 0.5, 2);
    pulp.breed.ripple = fib_between (random, 0.01, 0.08);
    pulp.cover = fib_between (random, 0.12, 0.65);
    pulp.spread = fib_between (random, 0.1, 0.35);
    pulp.cling = fib_between (random, 0, 0.9);
    pulp.press = fib_sometimes (random, 0.8, 0, 0.2);
    pulp.least_wall = fib_between (random, 0.08, 0.2);
    pulp.most_wall = pulp.least_wall * fib_between (random, 1.5, 3);
    pulp.collapsed = fib_between (random, 0, 0.3);
    pulp.split = fib_between (random, 0.05, 0.4);
    return pulp;
}

static Population
choose_rings (GRand *random)
{
    Population rings = { .breed = {
                             .most_aspect = 1, .boxiness = 2.8, .bend = 1, .finest = 8, .scatter = 9 } };

    rings.breed.least_aspect = fib_between (random, 0.45, 1);
    rings.breed.ripple = fib_sometimes (random, 0.85, 0, 0.14);
    rings.cover = fib_between (random, 0.15, 1.2);
    rings.spread = fib_sometimes (random, 0.85, 0, 0.5);
    rings.cling = g_rand_double (random);
    rings.press = fib_between (random, -0.1, 0.4);
    rings.least_wall = fib_between (random, 0.09, 0.5);
    rings.most_wall = rings.least_wall * fib_between (random, 1, 1.5);
    return rings;
}

static Population
choose_rods (GRand *random)
{
    Population rods = { .breed = { .boxiness = 2.05, .finest = 6 }, .solid = 1 };

    rods.breed.most_aspect = 1 - fib_sometimes (random, 0.4, 0, 0.5);
    rods.breed.least_aspect = rods.breed.most_aspect * (1 - fib_sometimes (random, 0.4, 0, 0.45));
    rods.breed.ripple = fib_sometimes (random, 0.3, 0, 0.04);
    rods.breed.scatter = fib_between_ratios (random, 0.05, 3);
    rods.cover = fib_between (random, 0.08, 0.9);
    rods.spread = fib_between_ratios (random, 0.02, 0.25);
    rods.cling = fib_chance (random, 0.3) ? 1 : g_rand_double (random);
    rods.press = fib_chance (random, 0.4) ? 0.02 : fib_between (random, -0.25, 0.16);
    return rods;
}

static Population
choose_beans (GRand *random)
{
    Population beans = { .breed = { .most_aspect = 0.65,
                                    .boxiness = 3.2,
                                    .bend = 5.2,
                                    .waist = 0.4,
                                    .finest = 7,
                                    .scatter = 9 } };

    beans.breed.least_aspect = fib_between (random, 0.15, 0.35);
    beans.breed.ripple = fib_between (random, 0.01, 0.07);
    if (fib_chance (random, 0.18)) {
        beans.breed = (FibBreed){ 0.7, 1, 2.1, .ripple = beans.breed.ripple, .finest = 16, .scatter = 9 };
        beans.breed.lobes = fib_chance (random, 0.5) ? 3 : g_rand_int_range (random, 4, 10);
        beans.breed.lobe_depth = fib_between (random, 0.4, 1.3) / beans.breed.lobes;
    }
    beans.cover = fib_between_ratios (random, 0.06, 0.65);
    beans.spread = fib_between (random, 0.08, 0.28);
    beans.cling = fib_between (random, 0, 0.7);
    beans.press = fib_between (random, -0.08, 0.08);
    beans.solid = beans.breed.lobes || fib_chance (random, 0.15) ? 1 : fib_between (random, 0, 0.5);
    beans.collapsed = 1 - beans.solid;
    return beans;
}

static guint32
owner_at (const FibCanvas *canvas, FibPoint at)
{
    return at.x >= 0 && at.y >= 0 && at.x < canvas->side && at.y < canvas->side
               ? canvas->ids[(int) at.y * canvas->side + (int) at.x]
               : 0;
}

static gboolean
has_room (const FibCanvas *canvas, const FibPath *outline, const FibPath *spine, FibPoint at, double press)
{
    for (int i = 0; i < spine->count; i++)
        if (owner_at (canvas, fib_point_add (at, spine->points[i])))
            return FALSE;
    for (int i = 0; i < outline->count; i++)
        if (owner_at (canvas, fib_point_step (at, outline->points[i], 1 - press)) ||
            owner_at (canvas, fib_point_step (at, outline->points[i], 0.55)))
            return FALSE;
    return TRUE;
}

/* Slides out from an earlier fibre until it is clear of it. */
static gboolean
find_room_beside (const FibCanvas *canvas, const FibPath *outline, const FibSprout *own, double press,
                  FibPoint *at)
{
    const FibSprout *host =
        fib_canvas_sprout (canvas, g_rand_int_range (canvas->random, 1, (int) canvas->sprouts->len));
    double heading = fib_between (canvas->random, 0, 2 * G_PI), both = host->radius_px + own->radius_px;

    for (int step = (int) (0.4 * both); step < 1.3 * both; step++) {
        *at = fib_point_step (host->centre, (FibPoint){ cos (heading), sin (heading) }, step);
        if (has_room (canvas, outline, own->spine, *at, press))
            return MIN (at->x, at->y) > -own->radius_px && MAX (at->x, at->y) < canvas->side + own->radius_px;
    }
    return FALSE;
}

typedef struct {
    FibCanvas *canvas;
    guint32 id;
} Claim;

static double
remoteness (const FibSprout *sprout, FibPoint at)
{
    return fib_point_distance (at, sprout->centre) - sprout->radius_px;
}

/* Where two overlap, each keeps the side nearer to it. */
static void
claim_span (int y, int from_x, int to_x, gpointer data)
{
    const Claim *claim = data;
    guint32 *row = claim->canvas->ids + (gsize) y * claim->canvas->side;

    for (int x = from_x; x < to_x; x++) {
        FibPoint at = { x + 0.5, y + 0.5 };
        if (!row[x] || remoteness (fib_canvas_sprout (claim->canvas, claim->id), at) <
                           remoteness (fib_canvas_sprout (claim->canvas, row[x]), at))
            row[x] = claim->id;
    }
}

static FibClass
choose_kind (const Population *population, GRand *random)
{
    double lot = g_rand_double (random);

    if (lot < population->solid)
        return FIB_CLASS_SOLID;
    if (lot < population->solid + population->collapsed)
        return FIB_CLASS_COLLAPSED;
    return lot < population->solid + population->collapsed + population->split ? FIB_CLASS_SPLIT
                                                                               : FIB_CLASS_INTACT;
}

/* At `place`, unless that is NULL. */
static void
plant (FibCanvas *canvas, const Population *population, double radius_px, const FibPoint *place)
{
    GRand *random = canvas->random;
    FibClass kind = choose_kind (population, random);
    FibBreed breed = population->breed;
    double wall_px = sqrt (radius_px * canvas->fibre_px / 2) *
                     fib_between_ratios (random, population->least_wall + 1e-3, population->most_wall + 1e-3);

    if (kind == FIB_CLASS_COLLAPSED && canvas->specimen == FIB_SPECIMEN_PULP) {
        breed = (FibBreed){ 0.06, 0.3, 5, breed.bend, 0.1, breed.ripple / 2, breed.finest, .scatter = 9 };
        radius_px *= 0.72;
    }

    FibSprout sprout = { place ? *place : (FibPoint){ 0 }, radius_px, MAX (1.6, wall_px) };
    g_autoptr (FibPath) outline = fib_breed_outline (&breed, radius_px, random, &sprout.spine);
    gboolean cling = canvas->sprouts->len > 1 && fib_chance (random, population->cling),
             found = place != NULL;
    double press = kind == FIB_CLASS_INTACT || kind == FIB_CLASS_SOLID ? population->press
                                                                       : MIN (population->press, 0.04);

    for (int i = 0; !found && i < TRIES; i++) {
        sprout.centre = fib_canvas_anywhere (canvas);
        found = cling ? find_room_beside (canvas, outline, &sprout, press, &sprout.centre)
                      : has_room (canvas, outline, sprout.spine, sprout.centre, press);
    }
    if (!found) {
        fib_path_free (sprout.spine);
        return;
    }
    fib_path_move (outline, sprout.centre);
    fib_path_move (sprout.spine, sprout.centre);
    fib_path_fill (outline, fib_plane_rect (canvas->slits), claim_span,
                   &(Claim){ canvas, fib_canvas_add (canvas, kind, sprout) });
}

static void
plant_array (FibCanvas *canvas, Population population)
{
    GRand *random = canvas->random;
    gboolean square = fib_chance (random, 0.3);
    double pitch = canvas->fibre_px * (0.95 + fib_between_ratios (random, 0.01, 1.6)),
           rise = square ? pitch : 0.866 * pitch;
    double shake = fib_sometimes (random, 0.7, 0, 0.05) * pitch, vacant = fib_sometimes (random, 0.6, 0, 0.2);
    double bundle = canvas->side * (fib_chance (random, 0.4) ? fib_between (random, 0.3, 0.6) : 1);

    population.breed.least_aspect = population.breed.most_aspect = 1;
    for (int row = 0; row * rise < canvas->side + pitch; row++) {
        for (int column = 0; column * pitch < canvas->side + pitch; column++) {
            FibPoint at = { (column - (square ? 0 : row % 2 / 2.0)) * pitch, row * rise };

            at.x += shake * fib_jitter (random);
            at.y += shake * fib_jitter (random);
            if (!fib_chance (random, vacant) &&
                hypot (at.x - canvas->side / 2.0, at.y - canvas->side / 2.0) < bundle)
                plant (canvas, &population,
                       canvas->fibre_px / 2 * exp (MIN (0.06, population.spread) * fib_jitter (random)), &at);
        }
    }
}

static int
larger_first (const void *first, const void *second)
{
    double a = *(const double *) first, b = *(const double *) second;
    return (a < b) - (a > b);
}

void
fib_canvas_scatter (FibCanvas *canvas)
{
    static Population (*const choosers[FIB_SPECIMEN_COUNT]) (GRand * random) = {
        [FIB_SPECIMEN_PULP] = choose_pulp,
        [FIB_SPECIMEN_RINGS] = choose_rings,
        [FIB_SPECIMEN_RODS] = choose_rods,
        [FIB_SPECIMEN_BEANS] = choose_beans,
    };
    Population population = choosers[canvas->specimen](canvas->random);
    int count = 1 + (int) (population.cover * (double) canvas->count /
                           (G_PI / 4 * canvas->fibre_px * canvas->fibre_px));
    g_autofree double *radii = g_new0 (double, count);

    population.breed.heading = fib_between (canvas->random, 0, G_PI);
    if (fib_chance (canvas->random, canvas->specimen == FIB_SPECIMEN_RODS    ? 0.25
                                    : canvas->specimen == FIB_SPECIMEN_RINGS ? 0.05
                                                                             : 0)) {
        plant_array (canvas, population);
        return;
    }
    for (int i = 0; i < count; i++)
        radii[i] = canvas->fibre_px / 2 *
                   exp (population.spread * (fib_jitter (canvas->random) - population.spread));
    /* So that none is set around another. */
    qsort (radii, count, sizeof *radii, larger_first);
    for (int i = 0; i < count; i++)
        plant (canvas, &population, MAX (3, radii[i]), NULL);
}
