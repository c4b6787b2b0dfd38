#pragma once

#include "gpu/image.h"

#define FIB_HISTOGRAM_BINS 256
#define FIB_HISTOGRAM_BIN_WIDTH 256 /* in 16-bit levels */

/* Counts the pixels of a grey image by their high byte. */
void fib_histogram (FibGpu *gpu, const FibImage *grey, guint32 counts[FIB_HISTOGRAM_BINS]);

/* The same by a given form of the shader, so that both can be tested on any device: bins for each
 * invocation, which suit a processor, or for each work group, which suit a graphics card. */
void fib_histogram_with_bins (FibGpu *gpu, const FibImage *grey, gboolean private_bins,
                              guint32 counts[FIB_HISTOGRAM_BINS]);
