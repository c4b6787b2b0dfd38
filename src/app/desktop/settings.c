#include "app/desktop/settings.h"

#include "config.h"

#include <langinfo.h>

typedef enum {
    MARK_OF_LOCALE,
    MARK_POINT,
    MARK_COMMA,
} DecimalMark;

/* The program's own compiled copy comes first: it is of this version, and is there under any prefix. */
static GSettingsSchema *
find_schema (void)
{
    /* From an installed program, from a built one or a benchmark, and from a test. */
    static const char *const places[] = { "../share/fibresect", "../../src/app", "../src/app" };
    g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
    g_autofree char *home = g_path_get_dirname (program ? program : "");
    GSettingsSchemaSource *installed = g_settings_schema_source_get_default ();

    for (gsize i = 0; program && i < G_N_ELEMENTS (places); i++) {
        g_autofree char *folder = g_canonicalize_filename (places[i], home);
        GSettingsSchemaSource *source =
            g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);
        GSettingsSchema *schema = source ? g_settings_schema_source_lookup (source, FIB_APP_ID, FALSE) : NULL;

        g_clear_pointer (&source, g_settings_schema_source_unref);
        if (schema)
            return schema;
    }
    return installed ? g_settings_schema_source_lookup (installed, FIB_APP_ID, TRUE) : NULL;
}

GSettings *
fib_settings (void)
{
    GObject *application = G_OBJECT (g_application_get_default ());

    if (!g_object_get_data (application, "settings")) {
        g_autoptr (GSettingsSchema) schema = find_schema ();

        if (!schema)
            g_error ("The settings schema %s is missing. Install Fibresect with “meson install”", FIB_APP_ID);
        g_object_set_data_full (application, "settings", g_settings_new_full (schema, NULL, NULL),
                                g_object_unref);
    }
    return g_object_get_data (application, "settings");
}

FibDialect
fib_settings_get_dialect (void)
{
    DecimalMark mark = g_settings_get_enum (fib_settings (), "csv-decimal-mark");
    gboolean comma = mark == MARK_OF_LOCALE ? *nl_langinfo (RADIXCHAR) == ',' : mark == MARK_COMMA;

    return comma ? FIB_DIALECT_SEMICOLON : FIB_DIALECT_COMMA;
}

void
fib_settings_set_dialect (FibDialect dialect)
{
    if (dialect != fib_settings_get_dialect ())
        g_settings_set_enum (fib_settings (), "csv-decimal-mark",
                             dialect == FIB_DIALECT_SEMICOLON ? MARK_COMMA : MARK_POINT);
}
