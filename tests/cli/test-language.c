#include "io/tiff-writer.h"
#include "support/harness.h"
#include "support/norwegian.h"
#include "synthetic/section.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#define ENGLISH "LC_ALL=C"
#define NORWEGIAN "LC_ALL=" FIB_TEST_NORWEGIAN

/* Analyses one image into the folder, with every option that takes a fraction written with `mark`. */
static void
analyse (const char *locale, const char *folder, char mark, const char *phrase)
{
    g_autofree char *image = fib_test_path ("snitt.tif"), *out = fib_test_path (folder);
    g_autofree char *project = g_build_filename (out, "snitt.fibresect", NULL);
    char size[] = "0.25", density[] = "wall_density=1.45", filter[] = "wall_area>=2.5", precision[] = "2.5";
    g_auto (FibTestOutcome) run = fib_test_cli (
        locale, "analyse", image, "--out", out, "--project", project, "--format",
        "csv,xlsx,pdf,profiles,geojson,svg,labels", "--pixel-size", g_strdelimit (size, ".", mark), "--set",
        g_strdelimit (density, ".", mark), "--filter", g_strdelimit (filter, ".", mark), "--precision",
        g_strdelimit (precision, ".", mark), NULL);

    g_assert_cmpint (run.status, ==, 0);
    g_assert_true (g_regex_match_simple (phrase, run.out, 0, 0));
}

static void
analyse_in_both (void)
{
    g_autofree char *image = fib_test_path ("snitt.tif");

    if (g_file_test (image, G_FILE_TEST_EXISTS))
        return;

    FibSyntheticStyle style = fib_synthetic_style_clean (400, 300);
    g_autoptr (FibSynthetic) section = fib_synthetic_new (&style, 1);
    g_assert_true (fib_tiff_write (image, section->source->grey, NULL));
    analyse (ENGLISH, "en", '.', "Wall thickness \\(µm\\) +\\d+\\.\\d");
    analyse (NORWEGIAN, "nb", ',', "Veggtykkelse \\(µm\\) +\\d+,\\d");
}

static char *
path_of (const char *folder, const char *name)
{
    g_autofree char *relative = g_build_filename (folder, name, NULL);
    return fib_test_path (relative);
}

static GBytes *
read_file (const char *folder, const char *name)
{
    g_autofree char *path = path_of (folder, name);
    char *bytes = NULL;
    gsize size = 0;

    g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
    return g_bytes_new_take (bytes, size);
}

/* The names and contents of a ZIP's entries, but for the one in which a workbook notes the time. */
static GBytes *
read_zip (const char *folder, const char *name)
{
    g_autofree char *path = path_of (folder, name);
    struct archive *zip = archive_read_new ();
    struct archive_entry *entry = NULL;
    GString *all = g_string_new (NULL);
    char block[4096];

    archive_read_support_format_zip (zip);
    g_assert_cmpint (archive_read_open_filename (zip, path, sizeof block), ==, ARCHIVE_OK);
    while (archive_read_next_header (zip, &entry) == ARCHIVE_OK) {
        g_string_append (all, archive_entry_pathname (entry));
        if (!g_str_equal (archive_entry_pathname (entry), "docProps/core.xml"))
            for (gssize size = 0; (size = archive_read_data (zip, block, sizeof block)) > 0;)
                g_string_append_len (all, block, size);
    }
    archive_read_free (zip);
    return g_string_free_to_bytes (all);
}

static gboolean
holds (GBytes *bytes, const char *text)
{
    return memmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), text, strlen (text)) != NULL;
}

static void
test_stored_files_do_not_change (void)
{
    static const struct {
        const char *name;
        GBytes *(*read) (const char *folder, const char *name);
        const char *text; /* shows that the file has what a locale could spoil */
    } files[] = {
        { "fibres.csv", read_file, ",intact," },       { "profiles.csv", read_file, "." },
        { "summary.json", read_file, "\"the user\"" }, { "snitt.geojson", read_file, "\"coordinates\"" },
        { "snitt.labels.tif", read_file, "unit=" },    { "snitt.lumens.tif", read_file, "unit=" },
        { "snitt.fibresect", read_zip, "1.45" },       { "report.xlsx", read_zip, "2.5 %" },
    };

    analyse_in_both ();
    for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
        g_autoptr (GBytes) english = files[i].read ("en", files[i].name);
        g_autoptr (GBytes) norwegian = files[i].read ("nb", files[i].name);

        g_test_message ("%s", files[i].name);
        g_assert_true (holds (norwegian, files[i].text));
        g_assert_true (g_bytes_equal (english, norwegian));
    }
}

/* Its words and tick labels are translated, and drawn as outlines. */
static void
test_chart_keeps_points_in_its_geometry (void)
{
    analyse_in_both ();

    g_autoptr (GBytes) english = read_file ("en", "wall_area.svg"), chart = read_file ("nb", "wall_area.svg");
    const char *text = g_bytes_get_data (chart, NULL);
    g_assert_false (g_bytes_equal (english, chart));
    g_assert_true (g_regex_match_simple (" d=\"[^\"]*\\d\\.\\d", text, 0, 0));
    g_assert_false (g_regex_match_simple (" (d|x|y|width|height|viewBox)=\"[^\"]*,", text, 0, 0));
}

static void
test_pdf_is_translated (void)
{
    g_autofree char *path = path_of ("nb", "report.pdf"), *text = NULL;
    const char *command[] = { "pdftotext", path, "-", NULL };

    analyse_in_both ();
    g_assert_true (g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &text, NULL,
                                 NULL, NULL));
    g_assert_nonnull (strstr (text, "Pikselstørrelse 0,25 µm, fra brukeren"));
    g_assert_nonnull (strstr (text, "Veggareal minst 2,5 µm²"));
}

static void
test_either_mark_in_either_locale (void)
{
    analyse_in_both ();
    analyse (ENGLISH, "en-comma", ',', "Wall thickness");
    analyse (NORWEGIAN, "nb-point", '.', "Veggtykkelse");

    g_autoptr (GBytes) want = read_file ("en", "summary.json");
    g_autoptr (GBytes) comma = read_file ("en-comma", "summary.json");
    g_autoptr (GBytes) point = read_file ("nb-point", "summary.json");
    g_assert_true (g_bytes_equal (comma, want));
    g_assert_true (g_bytes_equal (point, want));
}

static void
test_scale_is_read_back (void)
{
    g_autofree char *labels = path_of ("nb", "snitt.labels.tif");

    analyse_in_both ();

    g_auto (FibTestOutcome) prose = fib_test_cli (NORWEGIAN, "info", labels, NULL);
    g_auto (FibTestOutcome) json = fib_test_cli (NORWEGIAN, "info", labels, "--json", NULL);
    g_auto (FibTestOutcome) english = fib_test_cli (ENGLISH, "info", labels, "--json", NULL);
    g_assert_nonnull (strstr (prose.out, "0,250000 µm, fra ImageJ-kalibrering"));
    g_assert_cmpstr (json.out, ==, english.out);
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    fib_test_provide_norwegian ();
    g_test_add_func ("/language/stored-files-do-not-change", test_stored_files_do_not_change);
    g_test_add_func ("/language/chart-keeps-points-in-its-geometry", test_chart_keeps_points_in_its_geometry);
    g_test_add_func ("/language/pdf-is-translated", test_pdf_is_translated);
    g_test_add_func ("/language/either-mark-in-either-locale", test_either_mark_in_either_locale);
    g_test_add_func ("/language/scale-is-read-back", test_scale_is_read_back);
    return fib_test_run ();
}
