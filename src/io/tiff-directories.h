#pragma once

#include <gio/gio.h>
#include <tiffio.h>

/* One picture of a TIFF file, as its tags describe it. */
typedef struct {
    guint64 offset;
    guint64 shift;         /* of its pixels, from where that directory says that they are */
    guint32 width, height; /* upright */
    guint16 bits, format;  /* of a sample; `format` is a SAMPLEFORMAT_ */
    guint16 channels;
    gboolean marked;    /* as a reduced copy or a transparency mask */
    gboolean thumbnail; /* by its mark or by its size; never all of a file's */
} FibTiffDirectory;

/* All of a file just opened, and at least one; also those that ImageJ stores without a directory.
 * `complete` is FALSE if a damaged page ends the list. Errors
 * give the cause alone. */
GArray *fib_tiff_directories_list (TIFF *tiff, gboolean *complete, GCancellable *cancellable, GError **error);
