#include "report/chart-profile.h"

#include "base/number.h"

#include <glib/gi18n.h>

/* The line keeps clear of the title. */
#define HEADROOM 1.1

#define AREA_ALPHA 0.15
#define DOT_RADIUS 3.5
#define VALUE_DIGITS 3

static double
unit_length (double pixel_size_um)
{
    return pixel_size_um > 0 ? pixel_size_um : 1;
}

static int
steps_of (const FibProfile *profile)
{
    return MAX (1, profile->count - 1);
}

FibPlot
fib_profile_plot (const FibProfile *profile, double pixel_size_um, const FibChartStyle *style, double width,
                  double height)
{
    double unit = unit_length (pixel_size_um), thickest_px = 1;
    double length_px = MAX (1, steps_of (profile) * profile->step_px);

    for (int i = 0; i < profile->count; i++)
        thickest_px = fmax (thickest_px, profile->rungs[i].thickness_px);
    return fib_plot_new (style, width, height, (FibAxis){ 0, length_px * unit },
                         (FibAxis){ 0, HEADROOM * thickest_px * unit });
}

int
fib_profile_rung_at (const FibProfile *profile, const FibPlot *plot, double chart_x)
{
    double rung = round (fib_plot_value_at (plot, chart_x) / plot->x.high * steps_of (profile));
    return (int) CLAMP (rung, 0, profile->count - 1);
}

static FibPoint
place_of (const FibProfile *profile, double pixel_size_um, const FibPlot *plot, int rung)
{
    return fib_plot_to_chart (plot,
                              (FibPoint){ plot->x.high * rung / steps_of (profile),
                                          profile->rungs[rung].thickness_px * unit_length (pixel_size_um) });
}

static void
draw_mark (const FibPlot *plot, cairo_t *cr, FibPoint at, double thickness)
{
    char text[FIB_NUMBER_SIZE];

    fib_chart_set_colour (cr, plot->style.ink, 1);
    cairo_rectangle (cr, at.x - 0.5, at.y, 1, plot->bottom - at.y);
    cairo_new_sub_path (cr);
    cairo_arc (cr, at.x, at.y, DOT_RADIUS, 0, 2 * G_PI);
    cairo_fill (cr);
    fib_chart_text (cr, &plot->style, fib_number_display (text, thickness, VALUE_DIGITS),
                    (FibPoint){ plot->right, 0 }, (FibPoint){ 1, 0 });
}

void
fib_profile_draw (const FibProfile *profile, double pixel_size_um, const FibPlot *plot, cairo_t *cr,
                  int marked)
{
    const char *unit = pixel_size_um > 0 ? "µm" : "px";
    g_autofree char *x_title = fib_chart_title (_ ("Along the wall"), unit);
    g_autofree char *y_title = fib_chart_title (_ ("Thickness"), unit);

    fib_plot_draw_axes (plot, cr, x_title, y_title);
    for (int i = 0; i < profile->count; i++) {
        FibPoint at = place_of (profile, pixel_size_um, plot, i);
        cairo_line_to (cr, at.x, at.y);
    }
    fib_chart_set_colour (cr, plot->style.mark, 1);
    cairo_set_line_width (cr, 1.5);
    cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve (cr);
    cairo_line_to (cr, plot->right, plot->bottom);
    cairo_line_to (cr, plot->left, plot->bottom);
    fib_chart_set_colour (cr, plot->style.mark, AREA_ALPHA);
    cairo_fill (cr);
    if (marked >= 0)
        draw_mark (plot, cr, place_of (profile, pixel_size_um, plot, marked),
                   profile->rungs[marked].thickness_px * unit_length (pixel_size_um));
}
