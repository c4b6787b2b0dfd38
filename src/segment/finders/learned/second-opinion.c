#include "segment/finders/learned/second-opinion.h"

#include "segment/finders/learned/learned.h"

/* Two walls are the same from this Dice overlap, and the finders agree if this share of the wall is in such.
 */
#define SAME_WALL 0.8
#define AGREEING_SHARE 0.85

/* One finder has overlooked what the other has, if it has less than this share of it. */
#define OVERLOOKED_SHARE 0.4

#define HALF 128

/* A wall of either finder, in the sight's pixels. */
typedef struct {
    guint32 area, covered; /* by any wall of the other finder */
    guint32 partner, lead; /* the other's wall that has most of it, by a running vote */
    guint32 shared;        /* with the partner */
    FibPoint at;
} Wall;

static void
vote (Wall *wall, guint32 other, FibPoint at)
{
    wall->area++;
    wall->covered += other != 0;
    wall->at = at;
    if (other && wall->lead == 0)
        wall->partner = other;
    if (other)
        wall->lead += other == wall->partner ? 1 : -1;
}

/* Goes over the sight's pixels that lie in the section, twice. */
static void
compare (const FibSection *section, const FibPlane *labels, Wall *seen, Wall *found)
{
    const FibSight *sight = section->sight;
    FibPoint first = fib_learned_to_sight (section, (FibPoint){ 0 }),
             last = fib_learned_to_sight (section, (FibPoint){ labels->width, labels->height });

    for (int round = 0; round < 2; round++) {
        for (int y = (int) ceil (first.y); y + 1 <= last.y; y++) {
            for (int x = (int) ceil (first.x); x + 1 <= last.x; x++) {
                gsize i = (gsize) y * sight->ids->width + x;
                FibPoint at = fib_learned_from_sight (section, (FibPoint){ x + 0.5, y + 0.5 });
                guint32 label = ((const guint32 *) fib_plane_row (labels, (int) at.y))[(int) at.x];
                guint32 id =
                    sight->view->pixels[i].wall >= HALF ? ((const guint32 *) sight->ids->pixels)[i] : 0;

                if (round == 0) {
                    vote (&seen[id], label, at);
                    vote (&found[label], id, at);
                } else {
                    seen[id].shared += label == seen[id].partner;
                }
            }
        }
    }
}

static gboolean
agree (const FibSight *sight, const Wall *seen, const Wall *found, guint32 count)
{
    double same = 0, all = 0;

    for (guint32 id = 1; id <= sight->count; id++) {
        const Wall *wall = &seen[id];
        double both = wall->area + found[wall->partner].area;

        if (wall->partner && 2.0 * wall->shared >= SAME_WALL * both)
            same += both;
        /* What one of them lacks altogether is put right, and is no disagreement about what a fibre is. */
        all += wall->area * (wall->covered < OVERLOOKED_SHARE * wall->area ? 0.5 : 1);
    }
    for (guint32 label = 1; label <= count; label++)
        all += found[label].area * (found[label].covered < OVERLOOKED_SHARE * found[label].area ? 0.5 : 1);
    g_debug ("The finders agree on %.3f", same / MAX (1, all));
    return same >= AGREEING_SHARE * all;
}

/* They take the place of the crumbs that the threshold left of them. */
static void
add_overlooked (const FibSection *section, const gboolean *wanted, FibPlane *labels, guint32 *count,
                GArray *notes)
{
    guint first_note = notes->len;
    g_autoptr (FibPlane) walls = fib_learned_walls (section, wanted, notes);
    const guint32 *ids = walls->pixels;
    guint32 *label = labels->pixels;

    for (gsize i = 0; i < fib_plane_count (labels); i++)
        label[i] = ids[i] ? *count + ids[i] : label[i];
    *count += section->sight->count;
    for (guint i = first_note; i < notes->len; i++)
        if (g_array_index (notes, FibNote, i).kind != FIB_CLASS_ARTEFACT)
            g_array_index (notes, FibNote, i).doubts |= FIB_DOUBT_FAINT_WALL;
}

gboolean
fib_second_opinion (const FibSection *section, gboolean anyway, FibPlane *labels, guint32 *count,
                    GArray *notes)
{
    const FibSight *sight = section->sight;
    g_autofree Wall *seen = g_new0 (Wall, (gsize) sight->count + 1),
                    *found = g_new0 (Wall, (gsize) *count + 1);
    g_autofree gboolean *wanted = g_new0 (gboolean, (gsize) sight->count + 1);
    gboolean any = FALSE;

    compare (section, labels, seen, found);
    if (!anyway && !agree (sight, seen, found, *count))
        return FALSE;

    for (guint32 label = 1; label <= *count; label++)
        if (found[label].covered < OVERLOOKED_SHARE * found[label].area)
            g_array_append_vals (notes,
                                 &(FibNote){ found[label].at,
                                             FIB_CLASS_UNKNOWN,
                                             FIB_DOUBT_NO_FIBRE,
                                             { FIB_REMEDY_RECLASSIFY, .kind = FIB_CLASS_ARTEFACT } },
                                 1);
    for (guint32 id = 1; id <= sight->count; id++)
        any |= wanted[id] =
            seen[id].covered < OVERLOOKED_SHARE * seen[id].area && !sight->sightings[id].at_edge;
    if (any)
        add_overlooked (section, wanted, labels, count, notes);
    return TRUE;
}
