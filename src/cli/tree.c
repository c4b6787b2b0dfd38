/* fibresect-cli tree: the quantised contour tree of one image. */

#include "ops/tree/tree.h"
#include "base/atomic-file.h"
#include "base/error.h"
#include "base/replace.h"
#include "cli/command.h"
#include "io/image-file.h"
#include "study/inputs.h"

#include <glib/gi18n.h>

/* A tree may have millions of nodes, so its text is written in parts of about this size. */
#define PART_BYTES 65536

#define MOST_PX_OR_LEVELS 65536

#define OPENING "{\"nodes\": ["

/* Other programs' graphs have nodes too. */
#define OWN_START OPENING "\n{\"slab\": "

/* Leaves `value` alone if the option is absent. */
static gboolean
parse_positive (const char *option, const char *text, int *value, GError **error)
{
    gint64 number = *value;

    if (text && !g_ascii_string_to_signed (text, 10, 1, MOST_PX_OR_LEVELS, &number, NULL))
        return fib_command_misused (error, _ ("%s takes a whole number from 1 to %d, not “%s”"), option,
                                    MOST_PX_OR_LEVELS, text);
    *value = (int) number;
    return TRUE;
}

static gboolean
flush (FibAtomicFile *file, GString *text, GError **error)
{
    gboolean written = fib_atomic_file_append (file, text->str, text->len, error);
    g_string_truncate (text, 0);
    return written;
}

static gboolean
write_nodes (FibAtomicFile *file, GString *text, const FibTree *tree, GError **error)
{
    g_autofree guint32 *sizes = g_new0 (guint32, tree->count);
    const guint32 *node_at = tree->node_at->pixels;
    guint width = tree->node_at->width;

    for (gsize i = 0, pixels = fib_plane_count (tree->node_at); i < pixels; i++)
        sizes[node_at[i]]++;
    for (guint i = 0; i < tree->count; i++) {
        const FibTreeNode *node = &tree->nodes[i];
        g_string_append_printf (text, "%s\n{\"slab\": %u, \"x\": %u, \"y\": %u, \"size\": %u}", i ? "," : "",
                                node->slab, node->pixel % width, node->pixel / width, sizes[i]);
        if (text->len >= PART_BYTES && !flush (file, text, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
write_arcs (FibAtomicFile *file, GString *text, const FibTree *tree, GError **error)
{
    for (guint i = 1; i < tree->count; i++) {
        guint parent = tree->nodes[i].parent;
        gboolean rises = tree->nodes[parent].slab < tree->nodes[i].slab;
        g_string_append_printf (text, "%s\n[%u, %u]", i > 1 ? "," : "", rises ? parent : i,
                                rises ? i : parent);
        if (text->len >= PART_BYTES && !flush (file, text, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
write_tree (FibAtomicFile *file, const FibTree *tree, GError **error)
{
    g_autoptr (GString) text = g_string_new (OPENING);

    if (!write_nodes (file, text, tree, error))
        return FALSE;
    g_string_append (text, "\n], \"arcs\": [");
    if (!write_arcs (file, text, tree, error))
        return FALSE;
    g_string_append (text, "\n]}\n");
    return flush (file, text, error) && fib_atomic_file_commit (file, FIB_COMMIT_QUICK, error);
}

static FibTree *
find_tree (const FibSource *image, int slab_height, int block_px, GError **error)
{
    if (image->grey->type != FIB_PIXEL_U8 && image->grey->type != FIB_PIXEL_U16) {
        g_set_error (error, FIB_ERROR, FIB_ERROR_LIMIT,
                     _ ("%s: A contour tree needs whole numbers of up to 16 bits"), image->name);
        return NULL;
    }

    g_autoptr (FibGpu) gpu = fib_gpu_new (error);
    if (!gpu)
        return NULL;

    g_autoptr (FibTree) tree = fib_tree_new (gpu, image->grey, slab_height, block_px);
    if (!fib_gpu_finish (gpu, error)) {
        g_prefix_error (error, "%s: ", image->name);
        return NULL;
    }
    return g_steal_pointer (&tree);
}

static gboolean
convert (const char *path, const char *out, int slab_height, int block_px, GError **error)
{
    g_autoptr (FibSource) image = fib_image_file_read_plain (path, error);
    g_autoptr (FibAtomicFile) file = image ? fib_atomic_file_new (out, error) : NULL;
    g_autoptr (FibTree) tree = file ? find_tree (image, slab_height, block_px, error) : NULL;

    return tree && write_tree (file, tree, error);
}

gboolean
fib_command_tree (int argc, char **argv, GError **error)
{
    g_autofree char *out = NULL, *slab = NULL, *block = NULL;
    /* clang-format off */
    const GOptionEntry options[] = {
        { "out", 'o', 0, G_OPTION_ARG_FILENAME, (gpointer) &out, N_("The JSON file to write"), N_("FILE") },
        { "slab", 0, 0, G_OPTION_ARG_STRING, (gpointer) &slab, N_("Put Q grey levels in each slab"), "Q" },
        { "block", 0, 0, G_OPTION_ARG_STRING, (gpointer) &block,
          N_("Work in blocks of at most N pixels a side"), "N" },
        G_OPTION_ENTRY_NULL,
    };
    FibCommandHelp help = {
        _("IMAGE --slab Q --out FILE"),
        _("Writes the quantised contour tree of an image."),
        _("Example:\n  fibresect-cli tree section.tif --slab 16 --out tree.json\n"),
    };
    /* clang-format on */
    g_auto (GStrv) operands = fib_command_parse (argc, argv, options, help, error);
    int slab_height = 0, block_px = 0;

    if (!operands)
        return FALSE;
    if (g_strv_length (operands) != 1)
        return fib_command_misused (error, _ ("Name one image"));
    if (!out || !*out)
        return fib_command_misused (error, _ ("Name the file to write with --out"));
    if (fib_inputs_same_file (out, operands[0]))
        return fib_command_misused (error, _ ("%s would overwrite another of the files named"), "--out");
    if (!slab)
        return fib_command_misused (error, _ ("Give the number of grey levels in a slab with --slab"));
    return parse_positive ("--slab", slab, &slab_height, error) &&
           parse_positive ("--block", block, &block_px, error) &&
           fib_replace_check (out, fib_replace_starts_with, OWN_START, error) &&
           convert (operands[0], out, slab_height, block_px, error);
}
