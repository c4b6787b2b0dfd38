#pragma once

/* The grey levels close to the threshold, in small crops, as the contour tree sees them. */

#include "segment/finders/section.h"

/* Slabs from 1 to below FIB_SLAB_TOP divide the band round the threshold evenly; the outer two take the rest.
 */
enum {
    FIB_SLAB_BOTTOM = 0,
    FIB_SLAB_THRESHOLD = 5,
    FIB_SLAB_TOP = 9,
};

typedef struct {
    FibRect area;
    int seed; /* a pixel of the basin that the crop was made for; all indices are the crop's own */
    guint8 *slabs;
    guint8 *saddles; /* the slab to which water must rise at each pixel before it runs out of the crop */
} FibRelief;

/* For a GArray of FibRelief. */
void fib_relief_clear (gpointer relief);

/* Fills in the slabs and saddles of all crops, from one tree. The band reaches `tolerance` to either side of
 * the threshold. FALSE if the context fails. */
gboolean fib_reliefs_survey (GArray *reliefs, const FibSection *section, const FibPlane *grey, int tolerance);

/* The pixels beside one, across its sides; returns how many lie in the crop. */
int fib_relief_neighbours (const FibRelief *relief, int pixel, int neighbours[4]);

/* The pixels, as ints, that are under water when the seed's basin is about to spill. */
GArray *fib_relief_fill_basin (const FibRelief *relief);
