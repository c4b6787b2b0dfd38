#include "app/tools/slider.h"
#include "app/tools/tool.h"

#include <glib/gi18n.h>

#define INITIAL_TOLERANCE_PERCENT 25
#define LEAST_SIZE_PX 4
#define MOST_SIZE_PX 1000
#define INITIAL_SIZE_PX 80

static gpointer
part (const FibStroke *stroke, const char *name)
{
    return g_object_get_data (G_OBJECT (stroke->controls), name);
}

static void
add_part (GtkWidget *box, const char *name, GtkWidget *widget)
{
    g_object_set_data (G_OBJECT (box), name, widget);
    gtk_box_append (GTK_BOX (box), widget);
}

static GtkWidget *
new_controls (const FibStroke *stroke)
{
    GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

    add_part (box, "tolerance",
              fib_slider_new (&(FibRange){ N_ ("Tolerance"), "%", 1, 100, 1, INITIAL_TOLERANCE_PERCENT }));
    add_part (box, "size",
              fib_slider_new (&(FibRange){ N_ ("Size"), N_ ("px"), LEAST_SIZE_PX, MOST_SIZE_PX, 1,
                                           INITIAL_SIZE_PX, TRUE }));
    return box;
}

static double
radius_px (const FibStroke *stroke)
{
    return fib_slider_get_value (part (stroke, "size")) / 2;
}

static void
nudge (const FibStroke *stroke, int direction)
{
    fib_slider_nudge (part (stroke, "size"), direction);
}

static void
release (const FibStroke *stroke)
{
    FibPoint point = fib_stroke_first (stroke);

    fib_session_edit (stroke->session,
                      &(FibGesture){ stroke->modified ? FIB_EDIT_WAND_REMOVE : FIB_EDIT_WAND_ADD, &point, 1,
                                     .radius_px = radius_px (stroke),
                                     .amount = fib_slider_get_value (part (stroke, "tolerance")) / 100 });
}

/* clang-format off */
const FibTool fib_wand_tool = {
    .name = "wand", .label = N_("Wand"), .icon = "fibresect-wand-symbolic", .cursor = "crosshair", .key = "w",
    .hint = N_("Click to add like greys; Shift removes"),
    .new_controls = new_controls, .radius_px = radius_px, .nudge = nudge, .release = release,
};
/* clang-format on */
