#include "model/mask.h"

#include "base/error.h"

#include <glib/gi18n.h>

/* Objects touch along far fewer of their pixels than this share. Soft edges and compression noise do not. */
#define MOST_CONTACT_SHARE 0.08

static gboolean
has_two_levels (const FibPlane *plane, double *lower, double *upper)
{
    double first = fib_plane_get (plane, 0, 0), second = first;

    for (int y = 0; y < plane->height; y++) {
        for (int x = 0; x < plane->width; x++) {
            double value = fib_plane_get (plane, x, y);
            if (value == first || value == second)
                continue;
            if (second != first)
                return FALSE;
            second = value;
        }
    }
    *lower = MIN (first, second);
    *upper = MAX (first, second);
    return TRUE;
}

/* Labels 65,535 apart get the same class, which matters only if they touch. */
static guint16
class_of (double label)
{
    return label == 0 ? 0 : (guint16) (1 + fmod (fabs (label) - 1, G_MAXUINT16));
}

/* FALSE if the picture is no label image. */
static gboolean
copy_labels (const FibPlane *picture, FibPlane *classes)
{
    gsize labelled = 0, contacts = 0;

    for (int y = 0; y < picture->height; y++) {
        guint16 *row = fib_plane_row (classes, y);
        for (int x = 0; x < picture->width; x++) {
            double label = fib_plane_get (picture, x, y);
            if (label != floor (label))
                return FALSE;
            row[x] = class_of (label);
            labelled += row[x] != 0;
            contacts += x > 0 && row[x] && row[x - 1] && row[x] != row[x - 1];
        }
    }
    return (double) contacts <= MOST_CONTACT_SHARE * (double) labelled;
}

static void
copy_binary (const FibPlane *picture, double lower, FibPlane *classes)
{
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            ((guint16 *) fib_plane_row (classes, y))[x] = fib_plane_get (picture, x, y) != lower;
}

FibMask *
fib_mask_new (const FibSource *picture, const FibSource *image, GError **error)
{
    const FibPlane *drawn = picture->grey, *grey = image->grey;
    double lower = 0, upper = 0;

    if (drawn->width != grey->width ||
        (drawn->height != grey->height && drawn->height != grey->height - image->info_bar_rows)) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE,
                     _ ("%s: The mask has %d × %d pixels, but %s has %d × %d"), picture->name, drawn->width,
                     drawn->height, image->name, grey->width, grey->height);
        return NULL;
    }

    g_autoptr (FibMask) mask = g_atomic_rc_box_new0 (FibMask);
    mask->name = g_strdup (picture->name);
    mask->classes = fib_plane_new (FIB_PIXEL_U16, grey->width, grey->height);
    mask->binary = has_two_levels (drawn, &lower, &upper);
    if (mask->binary && lower == upper) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE,
                     _ ("%s: The mask is all one level. If it is drawn in transparency, flatten it first"),
                     picture->name);
        return NULL;
    }
    if (mask->binary) {
        copy_binary (drawn, lower, mask->classes);
    } else if (!copy_labels (drawn, mask->classes)) {
        g_set_error (
            error, FIB_ERROR, FIB_ERROR_FILE,
            _ ("%s: This is neither a picture of two levels nor a label image. Save the mask without "
               "soft edges, and not as JPEG"),
            picture->name);
        return NULL;
    }
    return g_steal_pointer (&mask);
}

FibMask *
fib_mask_ref (FibMask *mask)
{
    return g_atomic_rc_box_acquire (mask);
}

static void
clear (gpointer data)
{
    FibMask *mask = data;
    g_free (mask->name);
    g_clear_pointer (&mask->classes, fib_plane_unref);
}

void
fib_mask_unref (FibMask *mask)
{
    g_atomic_rc_box_release_full (mask, clear);
}
