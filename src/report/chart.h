#pragma once

/* Axes and text for all charts. A chart draws on any cairo surface, from (0, 0) to its width and height, and
 * paints no background. */

#include "model/palette.h"

#include <pango/pangocairo.h>

typedef struct {
    PangoContext *text; /* gives the font, whose size also sets the margins */
    FibColour ink;      /* text and axes */
    FibColour mark;     /* the data */
} FibChartStyle;

typedef struct {
    double low, high; /* finite, and low is less */
    gboolean whole;   /* ticks at whole numbers only */
} FibAxis;

/* Where the data lie within a chart. A plain value that borrows the style's context. */
typedef struct {
    FibChartStyle style;
    FibAxis x, y;
    double left, top, right, bottom;
    double line_height;
} FibPlot;

/* The least of 1, 2, 5, 10, 20 and so on, in any decade, that is at least `step`, which is positive. */
double fib_chart_round_up (double step);

/* Such as "Wall area (µm²)"; the label alone if the unit is empty. */
char *fib_chart_title (const char *label, const char *unit);

/* Draws plain text in the current source. `align` says which point of its box lies at `at`: (0, 0) is the top
 * left corner and (1, 1) the bottom right. */
void fib_chart_text (cairo_t *cr, const FibChartStyle *style, const char *text, FibPoint at, FibPoint align);
FibPoint fib_chart_text_size (const FibChartStyle *style, const char *text);

void fib_chart_set_colour (cairo_t *cr, FibColour colour, double alpha);

/* Leaves room for ticks and titles. */
FibPlot fib_plot_new (const FibChartStyle *style, double width, double height, FibAxis x, FibAxis y);
FibPoint fib_plot_to_chart (const FibPlot *plot, FibPoint value);
double fib_plot_value_at (const FibPlot *plot, double chart_x);

/* Numbered ticks below the plot. */
void fib_plot_draw_x_ticks (const FibPlot *plot, cairo_t *cr);

/* Ticks on both axes, level lines, the title of y above and that of x below. */
void fib_plot_draw_axes (const FibPlot *plot, cairo_t *cr, const char *x_title, const char *y_title);
