#include "io/readers.h"
#include "io/tiff-page.h"

FibSource *
fib_tiff_read (int fd, const char *name, GCancellable *cancellable, GError **error)
{
    g_auto (FibTiffHandle) handle = { 0 };
    int bit_depth = 0;

    /* Not mapped ("m"): a mapped file that shrinks, as on a network share, kills the process. */
    if (!fib_tiff_handle_open (&handle, fd, "rm")) {
        fib_tiff_handle_fail (&handle, error);
        return NULL;
    }

    FibPlane *grey = fib_tiff_page_read (&handle, &bit_depth, cancellable, error);
    if (!grey)
        return NULL;

    FibSource *source = fib_source_new (name, grey);
    source->bit_depth = bit_depth;
    return source;
}
