#pragma once

#include "model/result.h"

/* Analyses image files one after another and writes all that belongs to them into one folder. */
typedef struct {
    const GPtrArray *paths;
    const char *folder, *sample;
    FibRecipe recipe;
    double pixel_size_um; /* 0 to take each file's own */
    gboolean overlays;

    /* Called once for each file, with its result or with the reason why it is left out. */
    void (*report) (const FibResult *result, const GError *failure, gpointer data);
    gpointer data;
} FibBatch;

/* Returns the results of the images that succeeded. A bad image does not stop the batch; NULL means that no
 * OpenGL could be had or that the folder or its tables could not be written. */
GPtrArray *fib_batch_run (const FibBatch *batch, GError **error);
