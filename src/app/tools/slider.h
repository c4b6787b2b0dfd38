#pragma once

#include <gtk/gtk.h>

typedef struct {
    const char *label, *unit; /* marked for translation; the unit may be NULL */
    double least, most, step, initial;
    gboolean growing; /* a size: its scale is logarithmic, so that small ones are as easy to set as large */
} FibRange;

/* A setting of a tool: its name, a scale and its value. Signal: "changed". */
#define FIB_TYPE_SLIDER (fib_slider_get_type ())
G_DECLARE_FINAL_TYPE (FibSlider, fib_slider, FIB, SLIDER, GtkBox)

GtkWidget *fib_slider_new (const FibRange *range);

/* Without a signal. */
void fib_slider_set_range (FibSlider *self, const FibRange *range);

/* A whole number of steps. */
double fib_slider_get_value (FibSlider *self);

/* One notch up or down, by the sign. */
void fib_slider_nudge (FibSlider *self, int direction);
