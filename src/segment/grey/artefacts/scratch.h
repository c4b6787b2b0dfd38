#pragma once

#include "segment/grey/artefacts/band.h"
#include "segment/grey/artefacts/streaks.h"

/* A scratch is judged in blocks of this many rows of its band. */
#define FIB_SCRATCH_BLOCK 16

typedef struct {
    FibBand *band; /* from end to end, with the scratch in its middle */
    gboolean crosses_image;
} FibScratch;

/* Places a streak to a fraction of a pixel and follows it to its ends. NULL unless it runs straight and
 * evenly through a good length of open resin, as no lumen line, seam or row of fines does. */
FibScratch *fib_scratch_trace (const FibPlane *grey, const FibSurvey *survey, FibStreak streak);
void fib_scratch_free (FibScratch *scratch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibScratch, fib_scratch_free)
