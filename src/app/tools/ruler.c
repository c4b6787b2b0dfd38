#include "app/tools/tool.h"
#include "base/number.h"

#include <glib/gi18n.h>

#define LENGTH_DIGITS 3

static FibPoint
end_of (const FibStroke *stroke)
{
    return stroke->modified ? fib_stroke_squared_end (stroke) : fib_stroke_last (stroke);
}

/* NULL before there is a line. */
static char *
describe (const FibStroke *stroke)
{
    double length_px =
        stroke->points->len > 0 ? fib_point_distance (fib_stroke_first (stroke), end_of (stroke)) : 0;
    char number[FIB_NUMBER_SIZE];

    if (length_px == 0)
        return NULL;

    double pixel_size_um = fib_session_get_document (stroke->session)->pixel_size_um;
    fib_number_display (number, length_px * (pixel_size_um > 0 ? pixel_size_um : 1), LENGTH_DIGITS);
    return g_strdup_printf (pixel_size_um > 0 ? _ ("%s µm") : _ ("%s px"), number);
}

/* The length is also a label, to be copied or read aloud. */
static void
show_length (const FibStroke *stroke)
{
    g_autofree char *text = describe (stroke);

    gtk_label_set_text (GTK_LABEL (stroke->controls), text);
    gtk_widget_set_visible (stroke->controls, text != NULL);
}

static GtkWidget *
new_controls (const FibStroke *stroke)
{
    GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "selectable", TRUE, "visible", FALSE, NULL);

    gtk_widget_add_css_class (label, "numeric");
    gtk_widget_add_css_class (label, "heading");

    return label;
}

static void
draw (const FibStroke *stroke, cairo_t *cr)
{
    g_autofree char *text = describe (stroke);

    if (text)
        fib_stroke_draw_span (stroke, cr, fib_stroke_first (stroke), end_of (stroke), text);
}

const FibTool fib_ruler_tool = {
    .name = "ruler",
    .label = N_ ("Ruler"),
    .icon = "fibresect-ruler-symbolic",
    .cursor = "crosshair",
    .key = "r",
    .hint = N_ ("Drag to measure a length; Shift keeps the line level or upright"),
    .starts_group = TRUE,
    .new_controls = new_controls,
    .changed = show_length,
    .draw = draw,
};
