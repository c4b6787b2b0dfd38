#pragma once

/* What makes a real fibre more than a smooth ring. Each takes an intact fibre that is in its place. */

#include "synthetic/object.h"

/* A small void in the middle of the wall. */
void fib_flaw_paint_pore (const FibSyntheticObject *fibre, FibPlane *matter, GRand *random);

/* A narrow crack from one face, a little over halfway through the wall. */
void fib_flaw_paint_crack (const FibSyntheticObject *fibre, FibPlane *matter, GRand *random);

/* Moves `lodger`, which lies around the origin, into the host's lumen. FALSE if it cannot keep the gap. */
gboolean fib_flaw_lodge (FibSyntheticObject *lodger, const FibSyntheticObject *host, double gap_px,
                         GRand *random);
