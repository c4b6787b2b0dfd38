#pragma once

#include "model/fibre.h"

/* What an object looked like when a decision was made about it, in image coordinates. */
typedef struct {
    FibPoint anchor;
    FibPath *outline; /* coarse */
    double wall_area;
    FibClass kind;      /* or FIB_CLASS_UNKNOWN */
    gboolean enclosing; /* it is known only that the object lay within the outline */
} FibLikeness;

FibLikeness fib_likeness_of (const FibFibre *fibre);

/* The few points of an outline, anticlockwise and about a pixel apart, that a likeness keeps. */
FibPath *fib_likeness_thin_out (const FibPath *outline);
#define FIB_LIKENESS_MOST_POINTS 256

/* An empty array of FibLikeness, which owns their outlines. Immutable once it is in an edit. */
GArray *fib_likenesses_new (void);

/* Whether this is still that object, though its faces may have moved a little. `wall_px` is a typical wall.
 */
gboolean fib_likeness_is_of (const FibLikeness *likeness, const FibFibre *fibre, double wall_px);

/* Whether that object also has the class and very nearly the size that were seen. */
gboolean fib_likeness_still_holds (const FibLikeness *likeness, const FibFibre *fibre);
