#include "io/samples.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <string.h>

/* No detector gives a level this far from zero, and sums of squares of smaller ones stay within a double. */
#define MOST_REAL_LEVEL 1e30F

static gboolean
is_supported (const FibSampleLayout *layout)
{
    if (layout->kind == FIB_SAMPLE_FLOAT)
        return layout->bits == 16 || layout->bits == 24 || layout->bits == 32 || layout->bits == 64;
    return layout->bits >= 1 && layout->bits <= 64;
}

static FibPixelType
pixel_type (const FibSampleLayout *layout)
{
    int bits = layout->bits;

    if (layout->kind == FIB_SAMPLE_SIGNED || layout->kind == FIB_SAMPLE_FLOAT || bits > 32)
        return FIB_PIXEL_F32;
    return bits <= 8 ? FIB_PIXEL_U8 : bits <= 16 ? FIB_PIXEL_U16 : FIB_PIXEL_U32;
}

gboolean
fib_samples_new_planes (const FibSampleLayout *layout, guint32 width, guint32 height, int count,
                        FibRaster *raster, GError **error)
{
    if (width == 0 || height == 0) {
        g_set_error_literal (error, FIB_ERROR, FIB_ERROR_FILE, _ ("The image has no pixels"));
        return FALSE;
    }
    if (MAX (width, height) > FIB_IMAGE_MOST_SIDE || (guint64) width * height > FIB_IMAGE_MOST_PIXELS) {
        g_set_error (
            error, FIB_ERROR, FIB_ERROR_LIMIT,
            _ ("The image is too large at %u × %u pixels; the limit is %d a side and %d million in all"),
            width, height, FIB_IMAGE_MOST_SIDE, FIB_IMAGE_MOST_PIXELS / 1000000);
        return FALSE;
    }
    if (!is_supported (layout)) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_FILE, _ ("This kind of %d-bit image is not supported"),
                     layout->bits);
        return FALSE;
    }
    for (raster->count = 0; raster->count < count; raster->count++) {
        raster->planes[raster->count] =
            fib_plane_try_new (pixel_type (layout), (int) width, (int) height, error);
        if (!raster->planes[raster->count])
            return FALSE;
    }
    return TRUE;
}

static guint64
sample_bits (const guint8 *row, gsize index, int bits)
{
    guint64 value = 0;

    switch (bits) {
    case 8:
        return row[index];
    case 16:
        return ((const guint16 *) row)[index];
    case 24:
        for (int i = 0; i < 3; i++)
            value = value << 8 | row[3 * index + (G_BYTE_ORDER == G_BIG_ENDIAN ? i : 2 - i)];
        return value;
    case 32:
        return ((const guint32 *) row)[index];
    case 64:
        return ((const guint64 *) row)[index];
    default:
        for (gsize bit = index * bits; bit < (index + 1) * bits; bit++)
            value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
        return value;
    }
}

/* Floats of 16 and 24 bits are laid out like the wider ones, but C has no type for them. */
static double
narrow_float (guint64 value, int bits)
{
    int fraction_bits = bits == 16 ? 10 : 16, top = bits == 16 ? 0x1f : 0x7f;
    int exponent = (int) (value >> fraction_bits) & top, fraction = (int) value & ((1 << fraction_bits) - 1);
    double sign = value >> (bits - 1) ? -1 : 1;

    if (exponent == top)
        return fraction ? NAN : sign * INFINITY;
    return sign * ldexp (fraction + (exponent ? 1 << fraction_bits : 0),
                         MAX (exponent, 1) - top / 2 - fraction_bits);
}

static double
sample (const FibSampleLayout *layout, const guint8 *row, gsize index)
{
    int bits = layout->bits;

    if (layout->kind == FIB_SAMPLE_FLOAT && bits >= 32)
        return bits == 32 ? ((const float *) row)[index] : ((const double *) row)[index];

    guint64 value = sample_bits (row, index, bits);
    if (layout->kind == FIB_SAMPLE_FLOAT)
        return narrow_float (value, bits);
    if (layout->kind == FIB_SAMPLE_SIGNED && value >> (bits - 1))
        return -(double) ((~value & G_MAXUINT64 >> (64 - bits)) + 1);
    if (layout->kind == FIB_SAMPLE_OFFSET)
        value ^= (guint64) 1 << (bits - 1);
    return (double) value;
}

static double
level (const FibSampleLayout *layout, const guint8 *row, gsize index)
{
    double value = sample (layout, row, index);

    if (!layout->inverted)
        return value;
    return (layout->kind == FIB_SAMPLE_UNSIGNED ? (double) (G_MAXUINT64 >> (64 - layout->bits)) : 0) - value;
}

/* For samples that are of the plane's own type. */
static void
copy_samples (const FibSampleLayout *layout, const guint8 *from, gsize count, guint8 *to)
{
    gsize size = layout->bits / 8, step = layout->stride * size;
    gsize top_byte = G_BYTE_ORDER == G_BIG_ENDIAN ? 0 : size - 1;

    if (layout->stride == 1)
        memcpy (to, from, count * size);
    for (gsize byte = 0; layout->stride > 1 && byte < size; byte++)
        for (gsize i = 0; i < count; i++)
            to[i * size + byte] = from[i * step + byte];
    for (gsize i = 0; layout->kind == FIB_SAMPLE_OFFSET && i < count; i++)
        to[i * size + top_byte] ^= 0x80;
}

void
fib_samples_unpack (const FibSampleLayout *layout, const guint8 *row, int count, FibPlane *const *planes,
                    int x, int y)
{
    gsize size = fib_pixel_type_size (planes[0]->type);
    gboolean same_type =
        !layout->inverted && layout->kind != FIB_SAMPLE_SIGNED && layout->bits == 8 * (int) size;

    for (int c = 0; c < layout->stride; c++) {
        if (same_type)
            copy_samples (layout, row + c * size, count, (guint8 *) fib_plane_row (planes[c], y) + x * size);
        for (int i = 0; !same_type && i < count; i++)
            fib_plane_set (planes[c], x + i, y, level (layout, row, (gsize) i * layout->stride + c));
    }
}

void
fib_samples_make_finite (FibPlane *plane)
{
    gsize count = plane->type == FIB_PIXEL_F32 ? fib_plane_count (plane) : 0;
    float *levels = plane->pixels, least = INFINITY, most = -INFINITY;

    for (gsize i = 0; i < count; i++) {
        if (fabsf (levels[i]) <= MOST_REAL_LEVEL) {
            least = MIN (least, levels[i]);
            most = MAX (most, levels[i]);
        }
    }
    if (least > most)
        least = most = 0;
    for (gsize i = 0; i < count; i++)
        levels[i] = isnan (levels[i]) ? least : CLAMP (levels[i], least, most);
}
