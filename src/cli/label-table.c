#include "cli/label-table.h"

#include "base/atomic-file.h"
#include "base/replace.h"

#define COMMON_COLUMNS "label,left,top,width,height,size,mark"
#define SHAPE_COLUMNS "centre_x,centre_y,cov_xx,cov_xy,cov_yy,box_x,box_y,box_length,box_width,box_angle"

/* Rows are written when this many bytes have gathered. */
#define PENDING_BYTES 65536

/* The boxes are found to about a twenty-thousandth of a pixel. */
#define DECIMALS 4
#define DECIMAL_SCALE 1e4

struct FibLabelTable {
    FibAtomicFile *file;
    FibLabelLayout layout;
    GString *pending;
};

static const char *const headers[] = {
    [FIB_LABEL_IMAGE] = COMMON_COLUMNS "," SHAPE_COLUMNS "\n",
    [FIB_LABEL_BATCH] = COMMON_COLUMNS ",page," SHAPE_COLUMNS "\n",
    [FIB_LABEL_VOLUME] = COMMON_COLUMNS ",front,depth\n",
    [FIB_LABEL_VOLUMES] = COMMON_COLUMNS ",front,depth,channel,time\n",
};

static gboolean
has_own_header (int fd, gconstpointer unused)
{
    for (gsize i = 0; i < G_N_ELEMENTS (headers); i++)
        if (fib_replace_starts_with (fd, headers[i]))
            return TRUE;
    return FALSE;
}

FibLabelTable *
fib_label_table_new (const char *path, FibLabelLayout layout, GError **error)
{
    FibAtomicFile *file =
        fib_replace_check (path, has_own_header, NULL, error) ? fib_atomic_file_new (path, error) : NULL;
    if (!file)
        return NULL;

    FibLabelTable *table = g_new (FibLabelTable, 1);
    *table = (FibLabelTable){ file, layout, g_string_new (headers[layout]) };
    return table;
}

void
fib_label_table_free (FibLabelTable *table)
{
    fib_atomic_file_free (table->file);
    g_string_free (table->pending, TRUE);
    g_free (table);
}

/* Appends `scaled` over 10^decimals, without trailing zeros, and a comma. Noise has millions of regions,
 * whose numbers would take printf longer than all the rest. */
static void
append_cell (GString *text, gint64 scaled, int decimals)
{
    char cell[32], *end = cell + sizeof cell, *start = end;
    guint64 digits = ABS (scaled);

    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    *--start = ',';
    do {
        *--start = (char) ('0' + digits % 10);
        digits /= 10;
        if (--decimals == 0)
            *--start = '.';
    } while (digits > 0 || decimals >= 0);
    if (scaled < 0)
        *--start = '-';
    g_string_append_len (text, start, end - start);
}

static void
append_common (GString *text, guint32 label, FibRect box, guint32 size, FibRegionMark mark)
{
    const gint64 cells[] = { label, box.x, box.y, box.width, box.height, size, mark };

    for (gsize i = 0; i < G_N_ELEMENTS (cells); i++)
        append_cell (text, cells[i], 0);
}

static void
append_shape (GString *text, const FibRegionShape *shape)
{
    const double cells[] = { shape->centroid.x,   shape->centroid.y, shape->xx,
                             shape->xy,           shape->yy,         shape->box_centre.x,
                             shape->box_centre.y, shape->box_length, shape->box_width };
    gint64 half_turn = llround (180 * DECIMAL_SCALE);

    for (gsize i = 0; i < G_N_ELEMENTS (cells); i++)
        append_cell (text, llround (cells[i] * DECIMAL_SCALE), DECIMALS);
    append_cell (text, llround (shape->box_angle / G_PI * (double) half_turn) % half_turn, DECIMALS);
}

static gboolean
flush (FibLabelTable *table, GError **error)
{
    gboolean written = fib_atomic_file_append (table->file, table->pending->str, table->pending->len, error);

    g_string_truncate (table->pending, 0);
    return written;
}

/* In place of the last cell's comma. */
static gboolean
end_row (FibLabelTable *table, GError **error)
{
    table->pending->str[table->pending->len - 1] = '\n';
    return table->pending->len < PENDING_BYTES || flush (table, error);
}

gboolean
fib_label_table_add_page (FibLabelTable *table, int page, const FibLabelResult *result, GError **error)
{
    for (guint i = 0; i < result->labelling->count; i++) {
        const FibRegion *region = &result->labelling->regions[i];

        append_common (table->pending, i + 1, region->box, region->size, result->marks[i]);
        if (table->layout == FIB_LABEL_BATCH)
            append_cell (table->pending, page + 1, 0);
        append_shape (table->pending, &result->labelling->shapes[i]);
        if (!end_row (table, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
fib_label_table_add_volume (FibLabelTable *table, const FibVolume *volume, int channel, int time,
                            GError **error)
{
    FibVolumeRegion region;

    for (guint cursor = 0; fib_volume_next_region (volume, &cursor, &region);) {
        append_common (table->pending, region.label, region.box, region.size, region.mark);
        append_cell (table->pending, region.front, 0);
        append_cell (table->pending, region.depth, 0);
        if (table->layout == FIB_LABEL_VOLUMES) {
            append_cell (table->pending, channel + 1, 0);
            append_cell (table->pending, time + 1, 0);
        }
        if (!end_row (table, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
fib_label_table_commit (FibLabelTable *table, GError **error)
{
    return flush (table, error) && fib_atomic_file_commit (table->file, FIB_COMMIT_QUICK, error);
}
