#pragma once

#include "segment/finders/learned/view.h"

/* Parts what a view takes for fibre into basins, each grown from a lumen or a core and stopped at contacts.
 * Then come the places where it only suspects a fibre, from the id `first_suspect` on. Returns a U32 plane of
 * the window. */
FibPlane *fib_basins_grow (const FibView *view, guint32 *first_suspect, guint32 *count);

/* Where two basins meet. */
typedef struct {
    guint32 ids[2];
    guint32 length;
    double bond; /* the most by which the chance of a core exceeds that of a contact along it, from -1 to 1 */
    double lumen;     /* the greatest chance of a lumen along it */
    FibPoint ends[2]; /* in the window */
} FibBorder;

/* Of FibBorder, the strongest bond first. */
GArray *fib_basins_borders (const FibView *view, const FibPlane *ids);
