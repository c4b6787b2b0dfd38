#include "app/canvas/legend.h"

#include "app/compat.h"
#include "app/errand.h"
#include "app/panel/measure-choice.h"
#include "report/chart-ramp.h"
#include "view/colouring.h"

struct _FibLegend {
    AdwBin parent;

    GtkWidget *title, *measure, *ramp, *nothing;
    GtkLabel *unit;

    FibAxis values;
    FibErrand *ranger;
    gboolean wanted; /* it shows once it has its values */
};

typedef struct {
    FibResult *result;
    FibViewSettings view;
    FibAxis values;
    gboolean any;
} Ranging;

G_DEFINE_FINAL_TYPE (FibLegend, fib_legend, ADW_TYPE_BIN)

static void
draw_ramp (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
    FibChartStyle style = fib_widget_chart_style (GTK_WIDGET (area));
    fib_ramp_draw (FIB_LEGEND (self)->values, &style, cr, width, height);
}

static void
find_range (gpointer job)
{
    Ranging *ranging = job;
    ranging->any =
        fib_colouring_range (ranging->result, &ranging->view, &ranging->values.low, &ranging->values.high);
}

static void
drop_ranging (gpointer job)
{
    fib_drop_result (((Ranging *) job)->result);
    g_free (job);
}

static void
on_ranged (gpointer owner, gpointer job)
{
    FibLegend *self = owner;
    const Ranging *ranging = job;
    gboolean local = ranging->view.mode == FIB_VIEW_THICKNESS;
    const FibMeasure *measure = local ? fib_measure_find ("wall_thickness_mean") : ranging->view.measure;

    self->values = ranging->values;
    gtk_label_set_text (self->unit, fib_measure_unit_symbol (measure, ranging->result->pixel_size_um > 0));
    gtk_widget_set_visible (self->title, local);
    gtk_widget_set_visible (self->measure, !local);
    gtk_widget_set_visible (self->ramp, ranging->any);
    gtk_widget_set_visible (self->nothing, !ranging->any);
    gtk_widget_queue_draw (self->ramp);
    gtk_widget_set_visible (GTK_WIDGET (self), self->wanted);
    drop_ranging (job);
}

static void
update (FibLegend *self, FibSession *session)
{
    const FibPicture *picture = fib_session_get_picture (session);
    FibViewSettings view = fib_session_get_view (session);

    self->wanted = picture && fib_view_is_coloured (view.mode);
    if (!self->wanted) {
        gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
        return;
    }

    Ranging ranging = { fib_result_ref (picture->result), view };
    fib_errand_run (self->ranger, g_memdup2 (&ranging, sizeof ranging),
                    view.mode == FIB_VIEW_THICKNESS ? FIB_ERRAND_LONG : picture->result->fibres->len);
}

void
fib_legend_set_session (FibLegend *self, FibSession *session)
{
    fib_measure_choice_bind (GTK_DROP_DOWN (self->measure), session);
    g_signal_connect_object (session, "picture-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object (session, "view-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
    update (self, session);
}

static void
fib_legend_dispose (GObject *object)
{
    g_clear_pointer (&FIB_LEGEND (object)->ranger, fib_errand_free);
    G_OBJECT_CLASS (fib_legend_parent_class)->dispose (object);
}

static void
fib_legend_class_init (FibLegendClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

    G_OBJECT_CLASS (class)->dispose = fib_legend_dispose;
    gtk_widget_class_set_template_from_resource (widget_class, "/org/fibresect/Fibresect/legend.ui");
    gtk_widget_class_bind_template_child (widget_class, FibLegend, title);
    gtk_widget_class_bind_template_child (widget_class, FibLegend, measure);
    gtk_widget_class_bind_template_child (widget_class, FibLegend, ramp);
    gtk_widget_class_bind_template_child (widget_class, FibLegend, nothing);
    gtk_widget_class_bind_template_child (widget_class, FibLegend, unit);
}

static void
fib_legend_init (FibLegend *self)
{
    static const FibErrandKind ranging = { find_range, on_ranged, drop_ranging };

    self->ranger = fib_errand_new (&ranging, self);
    gtk_widget_init_template (GTK_WIDGET (self));
    gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->ramp), draw_ramp, self, NULL);
}
