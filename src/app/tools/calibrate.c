#include "app/accessible.h"
#include "app/tools/tool.h"
#include "base/length.h"
#include "base/number.h"

#include <glib/gi18n.h>

/* Anything shorter is a click that slipped. */
#define LEAST_BAR_PX 4

#define LENGTH_DIGITS 3

/* 0 before there is a line. */
static double
length_px (const FibStroke *stroke)
{
    double length = stroke->points->len > 0
                        ? fib_point_distance (fib_stroke_first (stroke), fib_stroke_squared_end (stroke))
                        : 0;
    return length >= LEAST_BAR_PX ? length : 0;
}

static GtkWidget *
entry_of (const FibStroke *stroke)
{
    return gtk_widget_get_first_child (stroke->controls);
}

static void
apply (GtkWidget *widget, const FibStroke *stroke)
{
    GtkWidget *entry = entry_of (stroke);
    GtkStringObject *unit =
        gtk_drop_down_get_selected_item (GTK_DROP_DOWN (gtk_widget_get_next_sibling (entry)));
    double length_um = 0;
    gboolean read = fib_length_parse (gtk_editable_get_text (GTK_EDITABLE (entry)),
                                      gtk_string_object_get_string (unit), &length_um);
    double size = read && length_px (stroke) > 0 ? length_um / length_px (stroke) : 0;

    if (size < FIB_LEAST_PIXEL_SIZE_UM || size > FIB_MOST_PIXEL_SIZE_UM) {
        gtk_widget_add_css_class (entry, "error");
        gtk_widget_grab_focus (entry);
        return;
    }
    fib_session_set_scale (stroke->session, size, FIB_SCALE_FROM_BAR);
    gtk_widget_activate_action (GTK_WIDGET (stroke->canvas), "win.tool", "s", fib_select_tool.name);
}

static void
on_typed (GtkWidget *entry)
{
    gtk_widget_remove_css_class (entry, "error");
}

static GtkWidget *
new_controls (const FibStroke *stroke)
{
    GtkWidget *box =
        g_object_new (GTK_TYPE_BOX, "spacing", 6, "valign", GTK_ALIGN_CENTER, "sensitive", FALSE, NULL);
    GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 7, "max-width-chars", 7,
                                     "placeholder-text", _ ("Length"), NULL);
    GtkWidget *unit = gtk_drop_down_new_from_strings ((const char *const[]){ "nm", "µm", "mm", NULL });
    GtkWidget *button = gtk_button_new_with_label (_ ("Set Scale"));

    gtk_drop_down_set_selected (GTK_DROP_DOWN (unit), 1);
    fib_set_accessible_name (entry, _ ("Length"));
    fib_set_accessible_name (unit, _ ("Unit"));
    gtk_widget_add_css_class (button, "suggested-action");
    g_signal_connect (entry, "changed", G_CALLBACK (on_typed), NULL);
    g_signal_connect (entry, "activate", G_CALLBACK (apply), (gpointer) stroke);
    g_signal_connect (button, "clicked", G_CALLBACK (apply), (gpointer) stroke);
    gtk_box_append (GTK_BOX (box), entry);
    gtk_box_append (GTK_BOX (box), unit);
    gtk_box_append (GTK_BOX (box), button);
    return box;
}

static void
changed (const FibStroke *stroke)
{
    /* An entry that turns insensitive while it has the focus goes on blinking, and GTK warns. */
    if (length_px (stroke) == 0 && gtk_widget_get_focus_child (stroke->controls))
        gtk_widget_grab_focus (GTK_WIDGET (stroke->canvas));
    gtk_widget_set_sensitive (stroke->controls, length_px (stroke) > 0);
}

static void
release (const FibStroke *stroke)
{
    if (length_px (stroke) > 0)
        gtk_widget_grab_focus (entry_of (stroke));
}

static void
draw (const FibStroke *stroke, cairo_t *cr)
{
    if (length_px (stroke) == 0)
        return;

    char number[FIB_NUMBER_SIZE];
    g_autofree char *text =
        g_strdup_printf (_ ("%s px"), fib_number_display (number, length_px (stroke), LENGTH_DIGITS));
    fib_stroke_draw_span (stroke, cr, fib_stroke_first (stroke), fib_stroke_squared_end (stroke), text);
}

const FibTool fib_calibrate_tool = {
    .name = "calibrate",
    .label = N_ ("Scale from the Scale Bar"),
    .icon = "fibresect-scale-bar-symbolic",
    .cursor = "crosshair",
    .key = "k",
    .hint = N_ ("Zoom in and drag along the scale bar"),
    .new_controls = new_controls,
    .changed = changed,
    .release = release,
    .draw = draw,
};
