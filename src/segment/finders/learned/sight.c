#include "segment/finders/learned/sight.h"

#include "model/example.h"
#include "segment/finders/learned/basins.h"

/* Basins are one fibre if their bond reaches this; within the margin of it, the verdict is doubted. */
#define JOINING_BOND 0.33
#define DOUBTED_MARGIN 0.08

/* Lumens of this area and mean chance belong to two fibres, whatever the bond, unless one may run into the
 * other. */
#define PLAIN_LUMEN_AREA 8
#define PLAIN_LUMEN 0.72
#define RUNNING_LUMEN 0.3

/* In the network's pixels. A scrap joins its neighbour whatever lies between them, and alone is nothing. A
 * suspect must be large enough to be worth a look. */
#define LEAST_FIBRE_AREA 24
#define LEAST_SUSPECT_AREA 200
#define LEAST_LUMEN_AREA 2

/* A fibre is in doubt if it is less sure than this, and only a suspect below the second. */
#define SURE 0.7
#define LEAST_SURENESS 0.58

/* Small fibres are the first to be lost, so where sizes are mixed the usual one is put below the median. */
#define SMALL_SHARE 0.25
#define SMALL_TO_USUAL 1.1
#define LEAST_OF_MEDIAN 0.72

/* Pulp has few solid fibres, and most of its walls face resin. */
#define PULP_SOLID 0.25
#define PULP_TOUCHING 0.15

/* Sums over a basin, of chances that run to 255. */
typedef struct {
    guint32 root; /* the id of the basin that it has joined, or its own */
    guint32 area, lumen_area;
    double fibre, lumen, contact, kinds[FIB_CLASS_SOLID + 1];
    gboolean at_edge;
} Tally;

static Tally *
tally_basins (const FibView *view, const FibPlane *ids, guint32 count)
{
    Tally *tallies = g_new0 (Tally, (gsize) count + 1);
    const FibChances *pixel = view->pixels;

    for (guint32 id = 0; id <= count; id++)
        tallies[id].root = id;
    for (int y = 0; y < ids->height; y++) {
        const guint32 *row = fib_plane_row (ids, y);

        for (int x = 0; x < ids->width; x++, pixel++) {
            if (!row[x])
                continue;

            Tally *tally = &tallies[row[x]];
            gboolean lumen = pixel->lumen > pixel->wall;
            tally->area++;
            tally->lumen_area += lumen;
            tally->fibre += pixel->wall + pixel->lumen;
            tally->lumen += lumen ? pixel->lumen : 0;
            tally->contact += pixel->contact;
            tally->at_edge |= x == 0 || y == 0 || x + 1 == ids->width || y + 1 == ids->height;
            for (int kind = 0; kind <= FIB_CLASS_SOLID; kind++)
                tally->kinds[kind] += pixel->kinds[kind];
        }
    }
    return tallies;
}

static guint32
root_of (Tally *tallies, guint32 id)
{
    while (tallies[id].root != id)
        id = tallies[id].root = tallies[tallies[id].root].root;
    return id;
}

static void
join (Tally *tallies, guint32 a, guint32 b)
{
    Tally *kept = &tallies[MIN (a, b)], *gone = &tallies[MAX (a, b)];

    kept->area += gone->area;
    kept->lumen_area += gone->lumen_area;
    kept->fibre += gone->fibre;
    kept->lumen += gone->lumen;
    kept->contact += gone->contact;
    kept->at_edge |= gone->at_edge;
    for (int kind = 0; kind <= FIB_CLASS_SOLID; kind++)
        kept->kinds[kind] += gone->kinds[kind];
    *gone = (Tally){ MIN (a, b) };
}

static gboolean
is_scrap (const Tally *tally)
{
    return tally->area < LEAST_FIBRE_AREA && tally->lumen_area < LEAST_LUMEN_AREA;
}

static gboolean
has_plain_lumen (const Tally *tally)
{
    return tally->lumen_area >= PLAIN_LUMEN_AREA &&
           tally->lumen >= PLAIN_LUMEN * G_MAXUINT8 * tally->lumen_area;
}

/* Returns the borders whose verdict is in doubt. */
static GArray *
join_basins (const FibView *view, const FibPlane *ids, Tally *tallies, guint32 first_suspect)
{
    g_autoptr (GArray) borders = fib_basins_borders (view, ids);
    GArray *doubted = g_array_new (FALSE, FALSE, sizeof (FibBorder));

    for (guint i = 0; i < borders->len; i++) {
        const FibBorder *border = &g_array_index (borders, FibBorder, i);
        guint32 a = root_of (tallies, border->ids[0]), b = root_of (tallies, border->ids[1]);
        gboolean scrap = is_scrap (&tallies[a]) || is_scrap (&tallies[b]);

        if (a == b || (a < first_suspect) != (b < first_suspect))
            continue;

        gboolean walled =
            has_plain_lumen (&tallies[a]) && has_plain_lumen (&tallies[b]) && border->lumen < RUNNING_LUMEN;
        if (!scrap && (walled ? border->bond > JOINING_BOND + DOUBTED_MARGIN
                              : fabs (border->bond - JOINING_BOND) < DOUBTED_MARGIN))
            g_array_append_vals (doubted, border, 1);
        if (scrap || (!walled && border->bond >= JOINING_BOND))
            join (tallies, a, b);
    }
    return doubted;
}

/* A lumen makes an intact fibre, unless the network holds the whole for another kind. */
static FibClass
kind_of (const Tally *tally, FibHints hints)
{
    gboolean open = tally->lumen_area >= LEAST_LUMEN_AREA || tally->at_edge;
    FibClass best = open ? FIB_CLASS_INTACT : FIB_CLASS_COLLAPSED;

    if (hints.hollow < 0)
        return FIB_CLASS_SOLID;
    for (FibClass kind = FIB_CLASS_COLLAPSED; kind <= (hints.hollow > 0 ? FIB_CLASS_SPLIT : FIB_CLASS_SOLID);
         kind++)
        if (tally->kinds[kind] > tally->kinds[best])
            best = kind;
    return best;
}

static FibSighting
judge (const Tally *tally, gboolean suspect, FibHints hints)
{
    if (is_scrap (tally))
        return (FibSighting){ 0 };

    FibSighting sighting = { kind_of (tally, hints), tally->area, tally->fibre / tally->area / G_MAXUINT8,
                             .at_edge = tally->at_edge };
    if (sighting.kind == FIB_CLASS_INTACT && tally->lumen_area)
        sighting.sureness = MIN (sighting.sureness, tally->lumen / tally->lumen_area / G_MAXUINT8);
    if (hints.hollow < 0)
        sighting.sureness -= 2 * tally->lumen / tally->area / G_MAXUINT8;
    /* A ring by its looks, with no lumen to show for it. */
    if (sighting.kind != FIB_CLASS_INTACT && hints.hollow >= 0)
        sighting.sureness *= 1 - tally->kinds[FIB_CLASS_INTACT] / tally->area / G_MAXUINT8 / 2;

    sighting.suspect = suspect || sighting.sureness < LEAST_SURENESS;
    if (sighting.suspect && (tally->area < LEAST_SUSPECT_AREA || tally->at_edge))
        return (FibSighting){ 0 };
    if (sighting.suspect || sighting.sureness < SURE) {
        sighting.doubts = sighting.suspect ? FIB_DOUBT_MISSED : FIB_DOUBT_NO_FIBRE;
        sighting.alternative =
            (FibAlternative){ FIB_REMEDY_RECLASSIFY,
                              .kind = sighting.suspect ? sighting.kind : FIB_CLASS_ARTEFACT };
    }
    return sighting;
}

static void
doubt_border (FibSight *sight, Tally *tallies, const FibBorder *border)
{
    FibSighting *a = &sight->sightings[root_of (tallies, border->ids[0])],
                *b = &sight->sightings[root_of (tallies, border->ids[1])];
    FibPoint middle = fib_point_mix (border->ends[0], border->ends[1], 0.5);
    FibPoint along = fib_point_unit (fib_point_sub (border->ends[1], border->ends[0])),
             across = { along.y, -along.x };

    if (a->suspect || b->suspect || !a->area || !b->area)
        return;
    if (a == b) {
        a->doubts |= FIB_DOUBT_TWO_FIBRES;
        a->alternative = (FibAlternative){ FIB_REMEDY_SEPARATE, { border->ends[0], border->ends[1] } };
        return;
    }

    FibSighting *smaller = a->area < b->area ? a : b;
    smaller->doubts |= FIB_DOUBT_ONE_FIBRE;
    smaller->alternative =
        (FibAlternative){ FIB_REMEDY_JOIN,
                          { fib_point_step (middle, across, 1), fib_point_step (middle, across, -1) } };
}

static void
sum_up (FibSight *sight, const Tally *tallies)
{
    g_autofree FibExtent *extents = g_new0 (FibExtent, (gsize) sight->count + 1);
    double walls = 0;

    for (guint32 id = 1; id <= sight->count; id++) {
        const FibSighting *sighting = &sight->sightings[id];
        if (!sighting->area || sighting->suspect)
            continue;
        extents[id].area = sighting->area;
        sight->fibres++;
        sight->sureness += sighting->sureness;
        sight->solid += sighting->kind == FIB_CLASS_SOLID;
        sight->touching += tallies[id].contact / G_MAXUINT8;
        walls += tallies[id].area - tallies[id].lumen_area;
    }

    double median = fib_extents_diameter_px (extents, sight->count, 0.5),
           small = fib_extents_diameter_px (extents, sight->count, SMALL_SHARE);
    sight->fibre_px = CLAMP (SMALL_TO_USUAL * small, LEAST_OF_MEDIAN * median, median);
    sight->sureness /= MAX (1, sight->fibres);
    sight->solid /= MAX (1, sight->fibres);
    sight->touching /= MAX (1, walls);
}

FibSight *
fib_sight_new (FibView *view, const FibSubject *subject)
{
    FibSight *sight = g_new0 (FibSight, 1);
    guint32 first_suspect = 0;

    sight->view = view;
    sight->ids = fib_basins_grow (view, &first_suspect, &sight->count);
    sight->sightings = g_new0 (FibSighting, (gsize) sight->count + 1);

    g_autofree Tally *tallies = tally_basins (view, sight->ids, sight->count);
    g_autoptr (GArray) doubted = join_basins (view, sight->ids, tallies, first_suspect);
    for (guint32 id = 1; id <= sight->count; id++)
        sight->sightings[id] = judge (&tallies[id], id >= first_suspect, subject->hints);
    for (guint i = 0; i < doubted->len; i++)
        doubt_border (sight, tallies, &g_array_index (doubted, FibBorder, i));

    guint32 *ids = sight->ids->pixels;
    for (gsize i = 0; i < fib_view_count (view); i++) {
        guint32 root = root_of (tallies, ids[i]);
        ids[i] = sight->sightings[root].area ? root : 0;
    }
    sum_up (sight, tallies);
    sight->brightness = fib_view_brightness (view, subject);
    return sight;
}

gboolean
fib_sight_is_like_pulp (const FibSight *sight)
{
    return sight->fibres > 0 && sight->solid <= PULP_SOLID && sight->touching <= PULP_TOUCHING &&
           fabs (sight->brightness) >= FIB_PLAIN_BRIGHTNESS;
}

void
fib_sight_free (FibSight *sight)
{
    g_clear_pointer (&sight->view, fib_view_free);
    fib_plane_unref (sight->ids);
    g_free (sight->sightings);
    g_free (sight);
}
