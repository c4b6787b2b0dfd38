#include "io/samples.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <string.h>

double
fib_grey_of_colour (double red, double green, double blue)
{
    return green + 0.299 * (red - green) + 0.114 * (blue - green);
}

static gboolean
is_supported (const FibSampleLayout *layout)
{
    if (layout->is_float)
        return layout->bits == 32 && layout->model != FIB_COLOUR_PALETTE;
    if (layout->bits == 32)
        return layout->model != FIB_COLOUR_PALETTE;
    if (layout->model == FIB_COLOUR_RGB)
        return layout->bits == 8 || layout->bits == 16;
    return layout->bits >= 1 && layout->bits <= 16;
}

static FibPixelType
pixel_type (const FibSampleLayout *layout)
{
    int bits = layout->model == FIB_COLOUR_PALETTE ? layout->palette_bits : layout->bits;
    if (layout->is_float)
        return FIB_PIXEL_F32;
    return bits <= 8 ? FIB_PIXEL_U8 : bits <= 16 ? FIB_PIXEL_U16 : FIB_PIXEL_U32;
}

FibPlane *
fib_samples_new_plane (const FibSampleLayout *layout, guint32 width, guint32 height, GError **error)
{
    if (width == 0 || height == 0) {
        g_set_error_literal (error, FIB_ERROR, FIB_ERROR_FILE, _("The image has no pixels"));
        return NULL;
    }
    if (MAX (width, height) > FIB_IMAGE_MOST_SIDE || (guint64) width * height > FIB_IMAGE_MOST_PIXELS) {
        g_set_error (
            error, FIB_ERROR, FIB_ERROR_LIMIT,
            _("The image is too large at %u × %u pixels; the limit is %d a side and %d million in all"),
               width, height, FIB_IMAGE_MOST_SIDE, FIB_IMAGE_MOST_PIXELS / 1000000);
        return NULL;
    }
    if (!is_supported (layout)) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE,
                     _("This kind of %d-bit image is not supported"), layout->bits);
        return NULL;
    }
    return fib_plane_try_new (pixel_type (layout), (int) width, (int) height, error);
}

static guint32
packed_sample (const guint8 *row, gsize index, int bits)
{
    guint32 value = 0;
    for (gsize bit = index * bits; bit < (index + 1) * bits; bit++)
        value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    return value;
}

static double
sample (const FibSampleLayout *layout, const guint8 *row, gsize index)
{
    if (layout->is_float) {
        float value = ((const float *) row)[index];
        return isfinite (value) ? value : 0;
    }
    switch (layout->bits) {
    case 8:
        return row[index];
    case 16:
        return ((const guint16 *) row)[index];
    case 32:
        return ((const guint32 *) row)[index];
    default:
        return packed_sample (row, index, layout->bits);
    }
}

static double
grey_level (const FibSampleLayout *layout, const guint8 *const channels[3], gsize index)
{
    double first = sample (layout, channels[0], index);
    switch (layout->model) {
    case FIB_COLOUR_WHITE_IS_ZERO:
        return layout->is_float ? -first : (double) (G_MAXUINT32 >> (32 - layout->bits)) - first;
    case FIB_COLOUR_PALETTE:
        return layout->palette[(int) first];
    case FIB_COLOUR_RGB:
        return fib_grey_of_colour (first, sample (layout, channels[1], index),
                                   sample (layout, channels[2], index));
    default:
        return first;
    }
}

void
fib_samples_to_grey (const FibSampleLayout *layout, const guint8 *const channels[3], int count,
                     FibPlane *plane, int x, int y)
{
    gsize size = fib_pixel_type_size (plane->type);

    if (layout->model == FIB_COLOUR_BLACK_IS_ZERO && layout->stride == 1 && !layout->is_float &&
        layout->bits == 8 * (int) size) {
        memcpy ((guint8 *) fib_plane_row (plane, y) + x * size, channels[0], count * size);
        return;
    }
    for (int i = 0; i < count; i++)
        fib_plane_set (plane, x + i, y, grey_level (layout, channels, (gsize) i * layout->stride));
}
