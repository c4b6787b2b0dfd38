#include "io/tiff-handle.h"

#include "base/error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

/* Room for an image of the largest size in a single strip. */
#define MOST_ALLOCATION ((tmsize_t) G_MAXINT32)

G_GNUC_PRINTF (4, 0)
static int
on_error (TIFF *tiff, void *data, const char *module, const char *format, va_list arguments)
{
    FibTiffHandle *handle = data;

    handle->last_errno = errno;
    g_autofree char *message = g_strdup_vprintf (format, arguments);
    g_free (handle->last_error);
    handle->last_error = g_utf8_make_valid (message, -1);
    return 1;
}

/* Instruments write private and ill-formed tags, about which libtiff warns. */
static int
on_warning (TIFF *tiff, void *data, const char *module, const char *format, va_list arguments)
{
    return 1;
}

gboolean
fib_tiff_handle_open (FibTiffHandle *handle, int fd, const char *mode)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc ();

    g_assert (options);
    TIFFOpenOptionsSetMaxSingleMemAlloc (options, MOST_ALLOCATION);
    TIFFOpenOptionsSetErrorHandlerExtR (options, on_error, handle);
    TIFFOpenOptionsSetWarningHandlerExtR (options, on_warning, NULL);
    *handle = (FibTiffHandle){ 0 };
    handle->tiff = TIFFFdOpenExt (fd, "TIFF", mode, options);
    TIFFOpenOptionsFree (options);
    return handle->tiff != NULL;
}

gboolean
fib_tiff_handle_open_to_read (FibTiffHandle *handle, int fd)
{
    /* Not mapped ("m"): a mapped file that shrinks, as on a network share, kills the process. */
    return lseek (fd, 0, SEEK_SET) == 0 && fib_tiff_handle_open (handle, fd, "rm");
}

void
fib_tiff_handle_clear (FibTiffHandle *handle)
{
    g_clear_pointer (&handle->tiff, TIFFCleanup);
    g_clear_pointer (&handle->last_error, g_free);
}

const char *
fib_tiff_description (TIFF *tiff)
{
    const char *description = NULL;

    TIFFGetField (tiff, TIFFTAG_IMAGEDESCRIPTION, &description);
    return description;
}

gboolean
fib_tiff_handle_fail (const FibTiffHandle *handle, GError **error)
{
    /* Of a file that ends early, libtiff names a scanline that it has not kept count of. */
    gboolean telling = handle->last_error && !g_str_has_prefix (handle->last_error, "Read error");

    g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _ ("The TIFF file is damaged or truncated (%s)"),
                 telling ? handle->last_error : _ ("pixels are missing"));
    return FALSE;
}
