#include "view/picture.h"

FibPicture *
fib_picture_new (FibResult *result, FibImage *original, FibTexture *channels, FibImage *labels)
{
    FibPicture *picture = g_atomic_rc_box_new (FibPicture);
    *picture = (FibPicture){ fib_result_ref (result), fib_image_ref (original), fib_texture_ref (channels),
                             fib_image_ref (labels) };
    return picture;
}

FibPicture *
fib_picture_ref (FibPicture *picture)
{
    return g_atomic_rc_box_acquire (picture);
}

static void
clear (gpointer data)
{
    FibPicture *picture = data;
    fib_result_unref (picture->result);
    fib_image_unref (picture->original);
    fib_texture_unref (picture->channels);
    fib_image_unref (picture->labels);
}

void
fib_picture_unref (FibPicture *picture)
{
    g_atomic_rc_box_release_full (picture, clear);
}
