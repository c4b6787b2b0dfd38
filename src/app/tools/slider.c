#include "app/tools/slider.h"

#include "app/accessible.h"

#include <glib/gi18n.h>
#include <math.h>

#define SCALE_WIDTH 110

/* A notch of a size is this share of it. */
#define GROWTH 0.2

struct _FibSlider {
    GtkBox parent;

    GtkWidget *label, *scale, *number;
    FibRange range;
    double value;
};

G_DEFINE_FINAL_TYPE (FibSlider, fib_slider, GTK_TYPE_BOX)

static double
place_of (FibSlider *self, double value)
{
    return self->range.growing ? log (value) : value;
}

static double
allowed (FibSlider *self, double value)
{
    return fmin (fmax (round (value / self->range.step) * self->range.step, self->range.least),
                 self->range.most);
}

static void
show_value (FibSlider *self, double value)
{
    g_autofree char *text = self->range.unit ? g_strdup_printf ("%g %s", value, _ (self->range.unit))
                                             : g_strdup_printf ("%g", value);

    self->value = value;
    gtk_label_set_text (GTK_LABEL (self->number), text);
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->scale), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, text,
                                    -1);
}

static void
on_moved (FibSlider *self)
{
    double place = gtk_range_get_value (GTK_RANGE (self->scale));
    double value = allowed (self, self->range.growing ? exp (place) : place);

    if (value != self->value) {
        show_value (self, value);
        g_signal_emit_by_name (self, "changed");
    }
}

void
fib_slider_set_range (FibSlider *self, const FibRange *range)
{
    self->range = *range;
    show_value (self, allowed (self, range->initial));

    double step = range->growing ? log1p (GROWTH) : range->step;
    gtk_adjustment_configure (gtk_range_get_adjustment (GTK_RANGE (self->scale)),
                              place_of (self, self->value), place_of (self, range->least),
                              place_of (self, range->most), step, 4 * step, 0);
    gtk_label_set_text (GTK_LABEL (self->label), _ (range->label));
    fib_set_accessible_name (self->scale, _ (range->label));
}

double
fib_slider_get_value (FibSlider *self)
{
    return self->value;
}

void
fib_slider_nudge (FibSlider *self, int direction)
{
    double notch = fmax (self->range.step, self->range.growing ? GROWTH * self->value : 0);

    gtk_range_set_value (GTK_RANGE (self->scale),
                         place_of (self, allowed (self, self->value + copysign (notch, direction))));
}

GtkWidget *
fib_slider_new (const FibRange *range)
{
    FibSlider *self = g_object_new (FIB_TYPE_SLIDER, "valign", GTK_ALIGN_CENTER, NULL);

    fib_slider_set_range (self, range);
    return GTK_WIDGET (self);
}

static void
fib_slider_class_init (FibSliderClass *class)
{
    g_signal_new ("changed", FIB_TYPE_SLIDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fib_slider_init (FibSlider *self)
{
    self->label = gtk_label_new (NULL);
    self->scale = g_object_new (GTK_TYPE_SCALE, "width-request", SCALE_WIDTH, "focus-on-click", FALSE, NULL);
    self->number = g_object_new (GTK_TYPE_LABEL, "width-chars", 5, "xalign", 0.0, NULL);
    gtk_widget_add_css_class (self->number, "numeric");
    gtk_box_append (GTK_BOX (self), self->label);
    gtk_box_append (GTK_BOX (self), self->scale);
    gtk_box_append (GTK_BOX (self), self->number);
    g_signal_connect_swapped (self->scale, "value-changed", G_CALLBACK (on_moved), self);
}
