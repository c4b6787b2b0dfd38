#pragma once

#include "base/plane.h"

/* A micrograph as its file holds it. Reference counted across threads; its maker fills it in, and nobody
 * changes it once it is shared. */
typedef struct {
    char *name;     /* the file's name with its extension, as valid UTF-8 */
    char *path;     /* NULL when it came from no file */
    char *sha256;   /* of that file, in hex; or NULL */
    FibPlane *grey; /* upright, brighter is higher, with the file's own levels; all finite */
    int bit_depth;  /* of one sample in the file */

    int page, pages;   /* which picture of the file this is, from 1, and how many it has, thumbnails apart */
    int info_bar_rows; /* from the first row of the instrument's bar to the bottom; less than the height */
    GPtrArray *warnings; /* translated sentences on what could not be read or trusted; never NULL */

    double pixel_size_um;    /* 0 when the file does not say */
    char *pixel_size_source; /* where it says so, or NULL */
} FibSource;

/* Takes `grey` over. */
FibSource *fib_source_new (const char *name, FibPlane *grey);
FibSource *fib_source_ref (FibSource *source);
void fib_source_unref (FibSource *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibSource, fib_source_unref)
