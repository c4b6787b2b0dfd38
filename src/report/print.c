#include "report/print.h"

/* Both have figures of even width, Greek letters and superscripts. */
#define FAMILIES "Liberation Sans,DejaVu Sans,Sans"

PangoContext *
fib_print_context_new (double size)
{
    PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
    g_autoptr (PangoFontDescription) font = pango_font_description_new ();
    cairo_font_options_t *options = cairo_font_options_create ();

    cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options (context, options);
    cairo_font_options_destroy (options);
    pango_context_set_round_glyph_positions (context, FALSE);
    /* A sentence that opens with an Arabic or Hebrew name must not turn round. */
    pango_context_set_base_dir (context, PANGO_DIRECTION_LTR);
    pango_font_description_set_family_static (font, FAMILIES);
    pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
    pango_context_set_font_description (context, font);
    return context;
}

FibChartStyle
fib_print_style (PangoContext *text)
{
    return (FibChartStyle){ text, { 0.1F, 0.11F, 0.13F }, fib_palette_sample (0) };
}
