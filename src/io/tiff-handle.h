#pragma once

#include <glib.h>
#include <tiffio.h>

/* A libtiff handle that keeps its errors to itself, so that threads do not mix them and nothing is printed.
 */
typedef struct {
    TIFF *tiff;       /* NULL when the file could not be opened */
    char *last_error; /* libtiff's own words, or NULL */
    int last_errno;   /* as it was then */
} FibTiffHandle;

/* `mode` is libtiff's. The descriptor stays the caller's, and the handle must not move until cleared. */
gboolean fib_tiff_handle_open (FibTiffHandle *handle, int fd, const char *mode);
gboolean fib_tiff_handle_open_to_read (FibTiffHandle *handle, int fd);
void fib_tiff_handle_clear (FibTiffHandle *handle);

/* Of the current page, or NULL. It lasts until the page is turned. */
const char *fib_tiff_description (TIFF *tiff);

/* Reports that reading failed, with libtiff's reason. Returns FALSE. */
gboolean fib_tiff_handle_fail (const FibTiffHandle *handle, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FibTiffHandle, fib_tiff_handle_clear)
