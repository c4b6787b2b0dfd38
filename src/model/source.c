#include "model/source.h"

FibSource *
fib_source_new (const char *name, FibPlane *grey)
{
    FibSource *source = g_atomic_rc_box_new0 (FibSource);
    source->name = g_utf8_make_valid (name, -1);
    source->grey = grey;
    source->bit_depth = 8 * (int) fib_pixel_type_size (grey->type);
    source->page = source->pages = source->channels = 1;
    source->file_width = grey->width;
    source->file_height = grey->height;
    source->warnings = g_ptr_array_new_with_free_func (g_free);
    return source;
}

FibSource *
fib_source_ref (FibSource *source)
{
    return g_atomic_rc_box_acquire (source);
}

static void
clear (gpointer data)
{
    FibSource *source = data;
    g_free (source->name);
    g_free (source->path);
    g_free (source->sha256);
    g_free (source->pixel_size_source);
    g_ptr_array_unref (source->warnings);
    fib_plane_unref (source->grey);
}

void
fib_source_unref (FibSource *source)
{
    g_atomic_rc_box_release_full (source, clear);
}
