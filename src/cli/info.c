/* fibresect-cli info: what a file holds, and where its scale comes from. */

#include "base/number.h"
#include "cli/command.h"
#include "io/image-file.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <stdio.h>

static void
print_json (const FibSource *source)
{
    g_autoptr (JsonNode) root = json_node_new (JSON_NODE_OBJECT);
    JsonObject *object = json_object_new ();
    JsonArray *warnings = json_array_new ();

    json_node_take_object (root, object);
    json_object_set_string_member (object, "image", source->name);
    json_object_set_int_member (object, "width", source->grey->width);
    json_object_set_int_member (object, "height", source->grey->height);
    json_object_set_int_member (object, "bit_depth", source->bit_depth);
    json_object_set_int_member (object, "page", source->page);
    json_object_set_int_member (object, "pages", source->pages);
    if (source->pixel_size_um > 0) {
        json_object_set_double_member (object, "pixel_size_um", source->pixel_size_um);
        json_object_set_string_member (object, "pixel_size_source", source->pixel_size_source);
    } else {
        json_object_set_null_member (object, "pixel_size_um");
        json_object_set_null_member (object, "pixel_size_source");
    }
    json_object_set_int_member (object, "info_bar_rows", source->info_bar_rows);
    for (guint i = 0; i < source->warnings->len; i++)
        json_array_add_string_element (warnings, source->warnings->pdata[i]);
    json_object_set_array_member (object, "warnings", warnings);

    /* JSON is UTF-8 in every locale, which g_print() is not. */
    g_autofree char *text = json_to_string (root, TRUE);
    puts (text);
}

static void
print_text (const FibSource *source)
{
    char size[FIB_NUMBER_SIZE];

    g_print ("%s\n", source->name);
    g_print (_ ("Size: %d × %d pixels\n"), source->grey->width, source->grey->height);
    g_print (_ ("Bit depth: %d\n"), source->bit_depth);
    g_print (_ ("Page: %d of %d\n"), source->page, source->pages);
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
