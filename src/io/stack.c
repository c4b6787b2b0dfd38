#include "io/stack.h"

#include "base/error.h"
#include "io/channels.h"
#include "io/image-file.h"
#include "io/palette.h"
#include "io/tiff-page.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

typedef struct FibStackFile {
    FibStackValues values;
    int fd;
    FibTiffHandle handle;
    GArray *pages;    /* of FibTiffDirectory */
    FibPlane *single; /* instead, for other formats */
} FibStackFile;

G_GNUC_PRINTF (2, 3)
static gboolean
refuse (GError **error, const char *format, ...)
{
    va_list arguments;
    va_start (arguments, format);
    g_propagate_error (error, g_error_new_valist (FIB_ERROR, FIB_ERROR_FILE, format, arguments));
    va_end (arguments);
    return FALSE;
}

/* A small page among several large ones is no thumbnail, but a fault that must not shift the pages after it.
 */
static void
choose_pages (FibStack *stack, const GArray *all)
{
    const FibTiffDirectory *directories = (const FibTiffDirectory *) all->data;
    int large = 0, left_out = 0;

    for (guint i = 0; i < all->len; i++)
        large += !directories[i].thumbnail;
    for (guint i = 0; i < all->len; i++) {
        if (!directories[i].thumbnail || (!directories[i].marked && large > 1))
            g_array_append_val (stack->file->pages, directories[i]);
        else
            left_out += !directories[i].marked;
    }
    stack->pages = (int) stack->file->pages->len;
    if (left_out > 0)
        g_ptr_array_add (
            stack->warnings,
            g_strdup_printf (ngettext ("%d small page is taken for a thumbnail and left out",
                                       "%d small pages are taken for thumbnails and left out", left_out),
                             left_out));
}

static gboolean
check_alike (const FibStack *stack, GError **error)
{
    const FibTiffDirectory *pages = (const FibTiffDirectory *) stack->file->pages->data;

    for (int i = 1; i < stack->pages; i++) {
        if (pages[i].width != pages->width || pages[i].height != pages->height)
            return refuse (error,
                           _ ("The pages differ in size: page %d is %u × %u pixels, and page 1 is %u × %u"),
                           i + 1, pages[i].width, pages[i].height, pages->width, pages->height);
        if (stack->file->values == FIB_STACK_WHOLE &&
            (pages[i].bits != pages->bits || pages[i].format != pages->format))
            return refuse (error, _ ("Page %d holds another kind of number than page 1"), i + 1);
    }
    return TRUE;
}

static gboolean
describe_pages (FibStack *stack, GError **error)
{
    const FibTiffDirectory *first = &g_array_index (stack->file->pages, FibTiffDirectory, 0);

    stack->width = (int) MIN (first->width, G_MAXINT);
    stack->height = (int) MIN (first->height, G_MAXINT);
    /* Some programs save a stack of three or four pages as one in colour. */
    if (first->channels > 1)
        g_ptr_array_add (stack->warnings,
                         g_strdup_printf (_ ("The %d channels of each pixel are read as one grey level"),
                                          first->channels));
    if (stack->file->values == FIB_STACK_ANY)
        return TRUE;
    if (first->format == SAMPLEFORMAT_IEEEFP)
        return refuse (
            error, _ ("The pixels are floating-point numbers; save them as whole numbers of up to 32 bits"));
    if (first->bits < 1 || first->bits > 32)
        return refuse (error, _ ("The pixels have %d bits; save them as whole numbers of up to 32 bits"),
                       first->bits);
    stack->least = first->format == SAMPLEFORMAT_INT ? -((gint64) 1 << (first->bits - 1)) : 0;
    stack->most = stack->least + ((gint64) 1 << first->bits) - 1;
    return TRUE;
}

static gboolean
list_pages (FibStack *stack, GError **error)
{
    FibStackFile *file = stack->file;
    gboolean complete = TRUE;
    g_autofree char *description = g_strdup (fib_tiff_description (file->handle.tiff));
    g_autoptr (GArray) all = fib_tiff_directories_list (file->handle.tiff, &complete, NULL, error);

    if (!all)
        return FALSE;
    choose_pages (stack, all);
    if (!complete)
        return refuse (error, _ ("The file is damaged or truncated after page %u"), (guint) stack->pages);
    stack->axes = fib_hyperstack_read (description, stack->pages,
                                       g_array_index (file->pages, FibTiffDirectory, 0).channels);
    return check_alike (stack, error) && describe_pages (stack, error);
}

static gboolean
read_single (FibStack *stack, const char *path, GError **error)
{
    g_auto (FibRaster) raster = { 0 };

    if (!fib_image_file_read_stored (path, 1, NULL, &raster, error))
        return FALSE;

    gboolean ready = !raster.palette || !raster.from_bitmap || fib_palette_apply (&raster, error);
    FibPlane *plane = stack->file->single = ready ? fib_channels_brightness (&raster, error) : NULL;
    if (!plane) {
        g_prefix_error (error, "%s: ", stack->name);
        return FALSE;
    }
    stack->width = plane->width;
    stack->height = plane->height;
    stack->pages = 1;
    stack->axes = fib_hyperstack_read (NULL, 1, 1);
    stack->most = ((gint64) 1 << 8 * fib_pixel_type_size (plane->type)) - 1;
    return TRUE;
}

FibStack *
fib_stack_open (const char *path, FibStackValues values, GError **error)
{
    g_autoptr (FibStack) stack = g_new0 (FibStack, 1);
    FibStackFile *file = g_new0 (FibStackFile, 1);

    stack->name = g_filename_display_name (path);
    stack->warnings = g_ptr_array_new_with_free_func (g_free);
    stack->file = file;
    file->values = values;
    file->pages = g_array_new (FALSE, FALSE, sizeof (FibTiffDirectory));
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    file->fd = g_open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);

    /* Whatever libtiff cannot open is either of another format, or gets its error from the common reader. */
    if (file->fd < 0 || !fib_tiff_handle_open_to_read (&file->handle, file->fd))
        return read_single (stack, path, error) ? g_steal_pointer (&stack) : NULL;
    if (list_pages (stack, error))
        return g_steal_pointer (&stack);
    g_prefix_error (error, "%s: ", stack->name);
    return NULL;
}

void
fib_stack_free (FibStack *stack)
{
    fib_tiff_handle_clear (&stack->file->handle);
    if (stack->file->fd >= 0)
        (void) close (stack->file->fd);
    g_array_unref (stack->file->pages);
    g_clear_pointer (&stack->file->single, fib_plane_unref);
    g_free (stack->file);
    g_ptr_array_unref (stack->warnings);
    g_free (stack->name);
    g_free (stack);
}

/* The file may have changed since it was listed, and libtiff converts some colours to fewer bits. */
static gboolean
is_as_listed (const FibStack *stack, const FibPlane *plane)
{
    gint64 range = stack->most - stack->least;
    FibPixelType type = range > G_MAXUINT16  ? FIB_PIXEL_U32
                        : range > G_MAXUINT8 ? FIB_PIXEL_U16
                                             : FIB_PIXEL_U8;

    return plane->width == stack->width && plane->height == stack->height &&
           (stack->file->values == FIB_STACK_ANY || plane->type == type);
}

static FibPlane *
read_page (FibStack *stack, int page, GError **error)
{
    FibStackFile *file = stack->file;
    g_auto (FibRaster) raster = { 0 };

    if (!fib_tiff_page_read (&file->handle, &g_array_index (file->pages, FibTiffDirectory, page),
                             file->values == FIB_STACK_WHOLE ? FIB_TIFF_OFFSET : FIB_TIFF_STORED, NULL,
                             &raster, error))
        return NULL;

    g_autoptr (FibPlane) plane = fib_channels_brightness (&raster, error);
    if (plane && !is_as_listed (stack, plane)) {
        refuse (error, _ ("Its values cannot be read exactly"));
        return NULL;
    }
    return g_steal_pointer (&plane);
}

FibPlane *
fib_stack_read (FibStack *stack, int page, GError **error)
{
    g_assert (page >= 0 && page < stack->pages);

    FibPlane *plane =
        stack->file->single ? fib_plane_ref (stack->file->single) : read_page (stack, page, error);
    if (!plane && stack->pages > 1)
        g_prefix_error (error, _ ("%s, page %d: "), stack->name, page + 1);
    else if (!plane)
        g_prefix_error (error, "%s: ", stack->name);
    return plane;
}
