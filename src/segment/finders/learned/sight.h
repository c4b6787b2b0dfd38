#pragma once

#include "segment/finders/learned/view.h"

/* One fibre as the network sees it. Lengths and points are in the view's window. */
typedef struct {
    FibClass kind;
    guint32 area;     /* with the lumen; 0 for an id that is not in use */
    double sureness;  /* from 0 to 1 */
    gboolean suspect; /* likelier not to be a fibre */
    gboolean at_edge;
    FibDoubts doubts;
    FibAlternative alternative;
} FibSighting;

/* From this `brightness`, of either sign, the walls are nearly all that has edges. */
#define FIB_PLAIN_BRIGHTNESS 0.74

/* The fibres in a view. Immutable. */
typedef struct {
    FibView *view;
    FibPlane *ids;          /* U32: a fibre's id in its wall and its lumen */
    FibSighting *sightings; /* by id */
    guint32 count;

    /* Of those that are not suspects. */
    guint32 fibres;
    double fibre_px;   /* the usual diameter, in the view's pixels; or 0 */
    double sureness;   /* the mean */
    double solid;      /* the share that is solid */
    double touching;   /* the share of their walls that is at a contact */
    double brightness; /* as fib_view_brightness() gives it */
} FibSight;

/* Takes the view over. With a hint that they are not hollow, all fibres are solid. */
FibSight *fib_sight_new (FibView *view, const FibSubject *subject);
void fib_sight_free (FibSight *sight);

/* Whether it shows loose, hollow fibres that a threshold can find, as the thesis's pipeline does. */
gboolean fib_sight_is_like_pulp (const FibSight *sight);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibSight, fib_sight_free)
