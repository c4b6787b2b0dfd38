#include "study/label-images.h"

#include "base/parallel.h"
#include "io/tiff-writer.h"
#include "report/lumen-ids.h"
#include "study/inputs.h"

#include <string.h>

typedef struct {
    const FibPlane *ids;
    FibRect region;
} Walls;

static void
fill_walls (FibPlane *rows, int top, gconstpointer data)
{
    const Walls *walls = data;
    FibRect band = fib_rect_intersect (walls->region, (FibRect){ 0, top, rows->width, rows->height });

    for (int y = band.y; y < band.y + band.height; y++)
        memcpy ((guint32 *) fib_plane_row (rows, y - top) + band.x,
                fib_plane_row (walls->ids, y - walls->region.y), band.width * sizeof (guint32));
}

static void
fill_lumens (FibPlane *rows, int top, gconstpointer lumens)
{
    fib_lumen_ids_paint (lumens, rows, top);
}

typedef struct {
    const char *path;
    FibLabelImage image;
    GError *failure;
} File;

static void
write_file (guint index, gpointer files)
{
    File *file = (File *) files + index;
    fib_tiff_write_labels (file->path, &file->image, &file->failure);
}

gboolean
fib_label_images_write (const FibSource *source, const FibResult *result, const FibPlane *walls,
                        FibOutFolder *folder, const char *stem, GError **error)
{
    g_autoptr (FibLumenIds) lumens = fib_lumen_ids_new (result, walls);
    g_autofree char *walls_path = g_strconcat (stem, FIB_LABELS_ENDING, NULL);
    g_autofree char *lumens_path = g_strconcat (stem, FIB_LUMENS_ENDING, NULL);
    guint count = result->fibres->len,
          last_id = count ? ((const FibFibre *) result->fibres->pdata[count - 1])->id : 0;
    int width = source->grey->width, height = source->grey->height;
    Walls placed = { walls, result->region };
    File files[] = {
        { walls_path, { width, height, last_id, result->pixel_size_um, fill_walls, &placed } },
        { lumens_path, { width, height, last_id, result->pixel_size_um, fill_lumens, lumens } },
    };

    if (!fib_out_folder_vacate (folder, walls_path, error) ||
        !fib_out_folder_vacate (folder, lumens_path, error))
        return FALSE;
    fib_parallel_for (G_N_ELEMENTS (files), write_file, files, NULL);
    g_autoptr (GError) of_walls = files[0].failure;
    g_autoptr (GError) of_lumens = files[1].failure;
    if ((!of_walls && !fib_out_folder_note (folder, walls_path, error)) ||
        (!of_lumens && !fib_out_folder_note (folder, lumens_path, error)))
        return FALSE;
    if (!of_walls && !of_lumens)
        return TRUE;
    g_propagate_error (error, g_error_copy (of_walls ? of_walls : of_lumens));
    return FALSE;
}
