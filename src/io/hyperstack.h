#pragma once

#include <glib.h>

/* How a file's pages are shared among channels, slices and time points. */

typedef enum {
    FIB_AXIS_CHANNEL,
    FIB_AXIS_SLICE,
    FIB_AXIS_TIME,
    FIB_AXIS_COUNT,
} FibAxis;

typedef struct {
    int sizes[FIB_AXIS_COUNT];
    int strides[FIB_AXIS_COUNT]; /* in pages */
} FibHyperstack;

/* The number of pages that ImageJ's description states, else 0. A description may be NULL. */
int fib_hyperstack_pages_stated (const char *description);

/* By ImageJ's or OME's description, if that accounts for exactly these pages, each of `samples` channels.
 * Otherwise they are the slices of one volume. */
FibHyperstack fib_hyperstack_read (const char *description, int pages, int samples);

/* All count from 0. */
static inline int
fib_hyperstack_page (const FibHyperstack *hyperstack, int channel, int slice, int time)
{
    return channel * hyperstack->strides[FIB_AXIS_CHANNEL] + slice * hyperstack->strides[FIB_AXIS_SLICE] +
           time * hyperstack->strides[FIB_AXIS_TIME];
}

static inline int
fib_hyperstack_place (const FibHyperstack *hyperstack, int page, FibAxis axis)
{
    return page / hyperstack->strides[axis] % hyperstack->sizes[axis];
}
