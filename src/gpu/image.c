#include "gpu/image.h"

#include <string.h>

static const struct {
    FibTexel texel;
    int pixels; /* to a texel */
    FibPixelType plain;
} kinds[] = {
    [FIB_IMAGE_MASK] = { FIB_TEXEL_R32UI, 32, FIB_PIXEL_U8 },
    [FIB_IMAGE_GREY] = { FIB_TEXEL_RGBA32UI, 8, FIB_PIXEL_U16 },
    [FIB_IMAGE_LABELS] = { FIB_TEXEL_RGBA32UI, 4, FIB_PIXEL_U32 },
    [FIB_IMAGE_FLOAT] = { FIB_TEXEL_RGBA32F, 4, FIB_PIXEL_F32 },
};

FibImage *
fib_image_new (FibGpu *gpu, FibImageKind kind, int width, int height)
{
    FibImage *image = g_atomic_rc_box_new (FibImage);
    *image = (FibImage){ kind, width, height,
                         fib_texture_new (gpu, kinds[kind].texel, fib_div_up (width, kinds[kind].pixels),
                                          height) };
    return image;
}

FibImage *
fib_image_ref (FibImage *image)
{
    return g_atomic_rc_box_acquire (image);
}

static void
clear (gpointer data)
{
    fib_texture_unref (((FibImage *) data)->texture);
}

void
fib_image_unref (FibImage *image)
{
    g_atomic_rc_box_release_full (image, clear);
}

/* Whether a plane's memory is the texture's, byte for byte. */
static gboolean
has_same_layout (const FibImage *image, const FibPlane *plane)
{
    return image->kind != FIB_IMAGE_MASK && plane->type == kinds[image->kind].plain &&
           image->width % kinds[image->kind].pixels == 0;
}

static gsize
packed_stride (const FibImage *image)
{
    return image->texture->width * fib_texel_size (image->texture->texel);
}

static void
pack_row (FibImageKind kind, const FibPlane *plane, int y, void *packed)
{
    const guint8 *bytes = fib_plane_row (plane, y);

    if (kind == FIB_IMAGE_MASK) {
        for (int x = 0; x < plane->width; x++) {
            guint32 set = plane->type == FIB_PIXEL_U8 ? bytes[x] != 0 : fib_plane_get (plane, x, y) != 0;
            ((guint32 *) packed)[x / 32] |= set << (x % 32);
        }
    } else if (kind == FIB_IMAGE_GREY && plane->type == FIB_PIXEL_U8) {
        for (int x = 0; x < plane->width; x++)
            ((guint16 *) packed)[x] = bytes[x];
    } else {
        g_assert (plane->type == kinds[kind].plain);
        memcpy (packed, bytes, plane->width * fib_pixel_type_size (plane->type));
    }
}

static void
unpack_row (FibImageKind kind, const void *packed, FibPlane *plane, int y)
{
    guint8 *bytes = fib_plane_row (plane, y);

    if (kind == FIB_IMAGE_MASK) {
        for (int x = 0; x < plane->width; x++)
            bytes[x] = ((const guint32 *) packed)[x / 32] >> (x % 32) & 1 ? 255 : 0;
    } else {
        memcpy (bytes, packed, plane->width * fib_pixel_type_size (plane->type));
    }
}

FibImage *
fib_image_upload (FibGpu *gpu, FibImageKind kind, const FibPlane *plane)
{
    FibImage *image = fib_image_new (gpu, kind, plane->width, plane->height);
    FibRect all = fib_texture_rect (image->texture);

    if (has_same_layout (image, plane)) {
        fib_texture_upload (gpu, image->texture, all, plane->pixels);
    } else if (!fib_gpu_failed (gpu)) {
        g_autofree guint8 *packed = g_malloc0_n (plane->height, packed_stride (image));
        for (int y = 0; y < plane->height; y++)
            pack_row (kind, plane, y, packed + y * packed_stride (image));
        fib_texture_upload (gpu, image->texture, all, packed);
    }
    return image;
}

FibPlane *
fib_image_download (FibGpu *gpu, const FibImage *image)
{
    FibPlane *plane = fib_plane_new (kinds[image->kind].plain, image->width, image->height);
    FibRect all = fib_texture_rect (image->texture);

    if (has_same_layout (image, plane)) {
        fib_texture_download (gpu, image->texture, all, plane->pixels);
    } else if (!fib_gpu_failed (gpu)) {
        g_autofree guint8 *packed = g_malloc_n (plane->height, packed_stride (image));
        fib_texture_download (gpu, image->texture, all, packed);
        for (int y = 0; y < plane->height; y++)
            unpack_row (image->kind, packed + y * packed_stride (image), plane, y);
    }
    return plane;
}

FibPlane *
fib_image_download_part (FibGpu *gpu, const FibImage *image, FibRect part)
{
    g_assert (image->kind != FIB_IMAGE_MASK);

    int pixels = kinds[image->kind].pixels, first = part.x / pixels;
    FibRect texels = { first, part.y, fib_div_up (part.x + part.width, pixels) - first, part.height };
    g_autoptr (FibPlane) whole_texels =
        fib_plane_new (kinds[image->kind].plain, texels.width * pixels, part.height);

    fib_texture_download (gpu, image->texture, texels, whole_texels->pixels);
    if (whole_texels->width == part.width)
        return g_steal_pointer (&whole_texels);
    return fib_plane_crop (whole_texels, (FibRect){ part.x - first * pixels, 0, part.width, part.height });
}
