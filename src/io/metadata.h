#pragma once

/* The text that comes with an image, in its tags or beside it, and the scale and bar that follow from it. */

#include "io/vendor/vendors.h"
#include "model/source.h"

/* The longest tag or sidecar that is read. Instruments write tens of kilobytes, and OME for a long series
 * some megabytes. */
#define FIB_METADATA_MOST_BYTES ((gsize) 16 << 20)

typedef struct {
    GPtrArray *texts;    /* in the order of trust */
    GPtrArray *warnings; /* translated */
    gboolean expected;   /* the file has a tag in which an instrument always gives the pixel size */
    FibFrame frame;      /* only its resolution is filled in */
    FibClaim tagged;     /* from tags that hold numbers; its origin is NULL if there are none */
} FibMetadata;

FibMetadata fib_metadata_new (void);
void fib_metadata_clear (FibMetadata *metadata);

/* Adds text in any encoding. Past the limit, `bytes` is not looked at and a warning is added instead. */
void fib_metadata_add (FibMetadata *metadata, const void *bytes, gsize size);

/* Gives the source the first pixel size that can be trusted, and the text's information bar in place of one
 * found in the pixels. Says in the source's warnings why a pixel size was not taken, and where two differ.
 * The size is the pixel's width; returns its height over that, which is 1 for a square. */
double fib_metadata_apply (const FibMetadata *metadata, FibSource *source);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FibMetadata, fib_metadata_clear)
