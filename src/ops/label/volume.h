#pragma once

#include "ops/label/operator.h"

/* The label operator on a volume. It comes a page at a time, and only the pages' runs are kept. */
typedef struct FibVolume FibVolume;

/* Sizes are counted in 32 bits, and a page's number in 16. */
#define FIB_VOLUME_MOST_VOXELS G_MAXINT32
#define FIB_VOLUME_MOST_PAGES G_MAXUINT16

/* Of all pages together, each labelled by itself. Their table then takes 2.4 GB. */
#define FIB_VOLUME_MOST_SECTIONS 100000000

typedef struct {
    guint32 label, size;
    FibRect box;
    int front, depth; /* in pages, from 0 */
    FibRegionMark mark;
} FibVolumeRegion;

/* The connectivity of `settings` is 6 or 26. Labels count from 1 in raster order of the regions' first
 * voxels; unless `consecutive`, they only rise in that order. */
FibVolume *fib_volume_new (const FibLabelOperator *settings, gboolean consecutive);
void fib_volume_free (FibVolume *volume);

/* The arguments are those of fib_label_operator_run(), and all pages are of one size and kind. Past
 * FIB_VOLUME_MOST_SECTIONS the context fails, and after any failure the volume can only be freed. */
void fib_volume_add_page (FibGpu *gpu, FibVolume *volume, const FibImage *values, const FibImage *keep_mask);

/* Once, after the last page. Returns the number of regions, islands included. */
guint fib_volume_finish (FibVolume *volume);

/* After that: the regions in the order of their labels, from a `cursor` of 0 until FALSE. */
gboolean fib_volume_next_region (const FibVolume *volume, guint *cursor, FibVolumeRegion *region);

/* And the labels of a page, counting from 0, with 0 for the islands. */
FibImage *fib_volume_paint (FibGpu *gpu, const FibVolume *volume, guint page);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibVolume, fib_volume_free)
