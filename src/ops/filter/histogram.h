#pragma once

#include "gpu/image.h"

#define FIB_HISTOGRAM_BINS 256
#define FIB_HISTOGRAM_BIN_WIDTH (65536 / FIB_HISTOGRAM_BINS)

/* Counts the pixels of a grey image by their high byte. */
void fib_histogram (FibGpu *gpu, const FibImage *grey, guint32 counts[FIB_HISTOGRAM_BINS]);
