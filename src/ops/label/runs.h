#pragma once

#include "gpu/image.h"

/* An image as horizontal runs of one class, numbered in raster order. The layouts are those of
 * shaders/label/runs.glsl. */
typedef struct FibRuns {
    int width, height;
    int count;
    gboolean wide;      /* of 32-bit classes, so that shaders need WIDE=1 to read their list */
    FibTexture *words;  /* one for 32 pixels, up to and including the column past the last pixel */
    FibTexture *rows;   /* a list of (first run, number of runs) */
    FibTexture *labels; /* a list with one for each run, which the labeller fills in */
} FibRuns;

/* For a shader that reads `objects` through objects.glsl. */
const char *fib_classes_defines (const FibImage *objects);

/* Indexes the runs of a mask or of classes, leaving out those of `background` unless that is negative. */
FibRuns *fib_runs_new (FibGpu *gpu, const FibImage *objects, gint64 background);
void fib_runs_free (FibRuns *runs);

/* The list of each run's ends, row and class, from the image that was indexed. */
FibTexture *fib_runs_list (FibGpu *gpu, const FibRuns *runs, const FibImage *objects);

/* An image, of labels or grey, with 0 for background. A run gets its label, or with `values` (an r32ui list)
 * the item at its label minus 1. */
FibImage *fib_runs_paint (FibGpu *gpu, const FibRuns *runs, FibImageKind kind, const FibTexture *values);
