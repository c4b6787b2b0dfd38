/* fibresect-cli info: what a file holds, and where its scale comes from. */

#include "base/json.h"
#include "base/number.h"
#include "cli/command.h"
#include "io/image-file.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

static void
print_json (const FibSource *source)
{
    g_autoptr (json_t) root = json_object ();

    fib_json_put_text (root, "image", source->name);
    fib_json_put_count (root, "width", source->grey->width);
    fib_json_put_count (root, "height", source->grey->height);
    fib_json_put_count (root, "bit_depth", source->bit_depth);
    fib_json_put_count (root, "page", source->page);
    fib_json_put_count (root, "pages", source->pages);
    fib_json_put_count (root, "channels", source->channels);
    fib_json_put_number (root, "pixel_size_um", source->pixel_size_um > 0 ? source->pixel_size_um : NAN);
    fib_json_put_text (root, "pixel_size_source", source->pixel_size_source);
    fib_json_put_count (root, "info_bar_rows", source->info_bar_rows);

    json_t *warnings = fib_json_put_array (root, "warnings");
    for (guint i = 0; i < source->warnings->len; i++)
        json_array_append_new (warnings, fib_json_new_text (source->warnings->pdata[i]));

    /* JSON is UTF-8 in every locale, which g_print() is not. */
    g_autoptr (GBytes) text = fib_json_print (root, FIB_JSON_ROUNDED);
    (void) fwrite (g_bytes_get_data (text, NULL), 1, g_bytes_get_size (text), stdout);
}

static void
print_text (const FibSource *source)
{
    char size[FIB_NUMBER_SIZE];

    g_print ("%s\n", source->name);
    g_print (_ ("Size: %d × %d pixels\n"), source->grey->width, source->grey->height);
    g_print (_ ("Bit depth: %d\n"), source->bit_depth);
    g_print (_ ("Page: %d of %d\n"), source->page, source->pages);
    g_print (_ ("Channels: %d\n"), source->channels);
    if (source->pixel_size_um > 0)
        g_print (_ ("Pixel size: %s µm, from %s\n"), fib_number_display (size, source->pixel_size_um, 6),
                 _ (source->pixel_size_source));
    else
        g_print ("%s\n", _ ("Pixel size: unknown"));
    if (source->info_bar_rows > 0)
        g_print (ngettext ("Information bar: %d row\n", "Information bar: %d rows\n", source->info_bar_rows),
                 source->info_bar_rows);
    else
        g_print ("%s\n", _ ("Information bar: none"));
}

gboolean
fib_command_info (int argc, char **argv, GError **error)
{
    g_autofree char *page_text = NULL;
    gboolean json = FALSE;
    int page = 1;
    const GOptionEntry options[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON"), NULL },
        { "page", 0, 0, G_OPTION_ARG_STRING, (gpointer) &page_text, N_ ("The page to describe, from 1"),
          "N" },
        G_OPTION_ENTRY_NULL,
    };
    FibCommandHelp help = { _ ("IMAGE"), _ ("Tells an image’s size, pixel size and information bar.") };
    g_auto (GStrv) operands = fib_command_parse (argc, argv, options, help, error);

    if (!operands || !fib_command_parse_whole ("--page", page_text, 1, G_MAXINT, &page, error))
        return FALSE;
    if (g_strv_length (operands) != 1)
        return fib_command_misused (error, _ ("Name one image to describe"));

    g_autoptr (FibSource) source = fib_image_file_read_page (operands[0], page, NULL, error);
    if (!source)
        return FALSE;
    fib_command_print_warnings (source);
    if (json)
        print_json (source);
    else
        print_text (source);
    return TRUE;
}
