#pragma once

#include <glib.h>

typedef enum {
    FIB_FINDER_THRESHOLD, /* the thesis's pipeline; also said of a mask, and of all that release 1 stored */
    FIB_FINDER_NETWORK,
} FibFinder;

/* The word in files. */
static inline const char *
fib_finder_key (FibFinder finder)
{
    return finder == FIB_FINDER_NETWORK ? "network" : "threshold";
}

/* How the objects of an image were found. */
typedef struct {
    FibFinder finder;
    gboolean like_pulp; /* the network took it for loose pulp, so bubbles and scratches were sought */
    gboolean misfit;    /* the preset plainly does not suit it */
} FibFinding;
