#pragma once

/* Sections of every kind of fibre under every kind of microscope, varied far beyond realism, for the built-in
 * model to learn from. Each number in this folder is an end of a range that is drawn from, chosen to be wider
 * than what real images show; none is a threshold. */

#include "model/example.h"

typedef enum {
    FIB_SPECIMEN_PULP,      /* loose or pressed: hollow, collapsed and split */
    FIB_SPECIMEN_RINGS,     /* hollow, of mixed sizes, from apart to packed */
    FIB_SPECIMEN_HONEYCOMB, /* files of cells with shared walls, and rays */
    FIB_SPECIMEN_RODS,      /* solid and round, or cut obliquely; in bundles or arrays */
    FIB_SPECIMEN_BEANS,     /* solid or slit: bent, lobed and trilobal */
    FIB_SPECIMEN_NONE,      /* resin and what lies in it */
    FIB_SPECIMEN_COUNT,
} FibSpecimen;

/* In the shares that training wants. */
FibSpecimen fib_varied_specimen (GRand *random);

/* A square section whose usual fibre is about `fibre_px` across. Its grey is F32, and all of it is labelled.
 */
FibExample *fib_varied_new (FibSpecimen specimen, int side, double fibre_px, GRand *random);
