#pragma once

#include "base/plane.h"

/* Writes a grey TIFF of the plane's own pixel type, atomically. Errors name the file and the cause. */
gboolean fib_tiff_write (const char *path, const FibPlane *plane, GError **error);

/* Fills `rows`, a U32 plane of zeros as wide as the image, with the labels from row `top` down. */
typedef void (*FibLabelRowsFunc) (FibPlane *rows, int top, gconstpointer data);

/* An image of labels that is never in memory as a whole. */
typedef struct {
    int width, height;
    guint32 greatest;
    double pixel_size_um; /* 0 if unknown */
    FibLabelRowsFunc fill;
    gconstpointer data;
} FibLabelImage;

/* The same for labels: in 16 bits if they fit, and with a pixel size that ImageJ reads. */
gboolean fib_tiff_write_labels (const char *path, const FibLabelImage *labels, GError **error);
