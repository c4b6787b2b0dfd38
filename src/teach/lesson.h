#pragma once

#include "model/example.h"
#include "segment/finders/learned/network.h"

/* The targets are the network's outputs, but with a pixel's weight in place of the background. */
#define FIB_TARGET_WEIGHT FIB_OUTPUT_BACKGROUND

typedef struct {
    guint32 id;
    FibRect box;
} FibLessonFibre;

/* An example made ready to learn from: in the network's levels, and not much finer than it sees. Immutable.
 */
typedef struct {
    FibPlane *grey;  /* F32 */
    guint8 *targets; /* FIB_OUTPUT_COUNT for each pixel */
    double fibre_px; /* the usual diameter, in these pixels */
    FibPlane *ids;   /* U32 */
    GArray *fibres;  /* of FibLessonFibre, from the top down */
    GArray *places;  /* of FibPoint: an even grid over what is labelled */
    FibHints truth;
} FibLesson;

/* `fibre_px` is the usual diameter in the example's own pixels. */
FibLesson *fib_lesson_new (const FibExample *example, double fibre_px);
void fib_lesson_free (FibLesson *lesson);

/* A copy that says nothing of its last `count` fibres, or of what lies in their boxes. */
FibLesson *fib_lesson_without_last (const FibLesson *lesson, guint count);

/* The usual diameter of its fibres; 0 if it has none. */
double fib_example_fibre_px (const FibExample *example);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibLesson, fib_lesson_free)
