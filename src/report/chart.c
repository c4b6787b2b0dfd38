#include "report/chart.h"

#define TICK_LENGTH 3
#define GAP 4

/* The least distance between ticks, in heights of a line of text. */
#define X_TICK_LINES 2.0
#define Y_TICK_LINES 1.4

#define TEXT_ALPHA 0.7
#define AXIS_ALPHA 0.45
#define GRID_ALPHA 0.12

/* Rounding must not push a value past the round number that it stands for. */
#define SLACK 1e-9

typedef struct {
    double first, step; /* the first as a multiple of the step */
    int count;
} Ticks;

double
fib_chart_round_up (double step)
{
    double decade = pow (10, floor (log10 (step))), digits = step / decade - SLACK;
    return decade * (digits <= 1 ? 1 : digits <= 2 ? 2 : digits <= 5 ? 5 : 10);
}

char *
fib_chart_title (const char *label, const char *unit)
{
    return *unit ? g_strdup_printf ("%s (%s)", label, unit) : g_strdup (label);
}

void
fib_chart_set_colour (cairo_t *cr, FibColour colour, double alpha)
{
    cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, alpha);
}

static PangoLayout *
lay_out (const FibChartStyle *style, const char *text, FibPoint *size)
{
    PangoLayout *layout = pango_layout_new (style->text);
    int width = 0, height = 0;

    pango_layout_set_text (layout, text, -1);
    pango_layout_get_pixel_size (layout, &width, &height);
    *size = (FibPoint){ width, height };
    return layout;
}

FibPoint
fib_chart_text_size (const FibChartStyle *style, const char *text)
{
    FibPoint size;

    g_object_unref (lay_out (style, text, &size));
    return size;
}

void
fib_chart_text (cairo_t *cr, const FibChartStyle *style, const char *text, FibPoint at, FibPoint align)
{
    FibPoint size;
    g_autoptr (PangoLayout) layout = lay_out (style, text, &size);

    cairo_move_to (cr, round (at.x - align.x * size.x), round (at.y - align.y * size.y));
    pango_cairo_show_layout (cr, layout);
    cairo_new_path (cr);
}

static Ticks
choose_ticks (FibAxis axis, double length, double least_distance)
{
    double step = fib_chart_round_up ((axis.high - axis.low) / MAX (1, length / least_distance));

    step = axis.whole ? MAX (1, step) : step;
    double first = ceil (axis.low / step - SLACK);
    return (Ticks){ first, step, (int) (floor (axis.high / step + SLACK) - first) + 1 };
}

static double
tick_value (Ticks ticks, int index)
{
    return (ticks.first + index) * ticks.step;
}

static char *
tick_text (Ticks ticks, int index)
{
    return g_strdup_printf ("%g", tick_value (ticks, index));
}

static double
widest_text (const FibChartStyle *style, Ticks ticks)
{
    double widest = 0;

    for (int i = 0; i < ticks.count; i++) {
        g_autofree char *text = tick_text (ticks, i);
        widest = fmax (widest, fib_chart_text_size (style, text).x);
    }
    return widest;
}

static Ticks
y_ticks (const FibPlot *plot)
{
    return choose_ticks (plot->y, plot->bottom - plot->top, Y_TICK_LINES * plot->line_height);
}

static Ticks
x_ticks (const FibPlot *plot)
{
    double length = plot->right - plot->left, least = X_TICK_LINES * plot->line_height;
    double widest = widest_text (&plot->style, choose_ticks (plot->x, length, least));

    return choose_ticks (plot->x, length, MAX (least, widest + plot->line_height));
}

FibPlot
fib_plot_new (const FibChartStyle *style, double width, double height, FibAxis x, FibAxis y)
{
    double line = MAX (1, fib_chart_text_size (style, "0").y);
    FibPlot plot = { *style, x, y, .top = round (1.5 * line), .line_height = line };

    plot.bottom = MAX (plot.top + 1, floor (height - 2 * line - GAP));
    plot.left = widest_text (style, y_ticks (&plot)) + GAP;
    plot.right = MAX (plot.left + 1, floor (width - line));
    return plot;
}

FibPoint
fib_plot_to_chart (const FibPlot *plot, FibPoint value)
{
    double across = (value.x - plot->x.low) / (plot->x.high - plot->x.low);
    double up = (value.y - plot->y.low) / (plot->y.high - plot->y.low);

    return (FibPoint){ plot->left + across * (plot->right - plot->left),
                       plot->bottom - up * (plot->bottom - plot->top) };
}

double
fib_plot_value_at (const FibPlot *plot, double chart_x)
{
    return plot->x.low + (chart_x - plot->left) / (plot->right - plot->left) * (plot->x.high - plot->x.low);
}

void
fib_plot_draw_x_ticks (const FibPlot *plot, cairo_t *cr)
{
    Ticks ticks = x_ticks (plot);

    for (int i = 0; i < ticks.count; i++) {
        g_autofree char *text = tick_text (ticks, i);
        double x = round (fib_plot_to_chart (plot, (FibPoint){ tick_value (ticks, i), 0 }).x);
        double half = fib_chart_text_size (&plot->style, text).x / 2;

        fib_chart_set_colour (cr, plot->style.ink, AXIS_ALPHA);
        cairo_rectangle (cr, x - 1, plot->bottom + 1, 1, TICK_LENGTH);
        cairo_fill (cr);
        fib_chart_set_colour (cr, plot->style.ink, TEXT_ALPHA);
        x = MIN (MAX (x, half), plot->right + plot->line_height - half);
        fib_chart_text (cr, &plot->style, text, (FibPoint){ x, plot->bottom + GAP }, (FibPoint){ 0.5, 0 });
    }
}

void
fib_plot_draw_axes (const FibPlot *plot, cairo_t *cr, const char *x_title, const char *y_title)
{
    Ticks ticks = y_ticks (plot);
    FibPoint below = { (plot->left + plot->right) / 2, plot->bottom + GAP + plot->line_height };

    for (int i = 0; i < ticks.count; i++) {
        g_autofree char *text = tick_text (ticks, i);
        double y = round (fib_plot_to_chart (plot, (FibPoint){ 0, tick_value (ticks, i) }).y);

        fib_chart_set_colour (cr, plot->style.ink, y == plot->bottom ? AXIS_ALPHA : GRID_ALPHA);
        cairo_rectangle (cr, plot->left, y, plot->right - plot->left, 1);
        cairo_fill (cr);
        fib_chart_set_colour (cr, plot->style.ink, TEXT_ALPHA);
        fib_chart_text (cr, &plot->style, text, (FibPoint){ plot->left - GAP, y }, (FibPoint){ 1, 0.5 });
    }
    fib_plot_draw_x_ticks (plot, cr);
    fib_chart_set_colour (cr, plot->style.ink, TEXT_ALPHA);
    fib_chart_text (cr, &plot->style, y_title, (FibPoint){ 0, 0 }, (FibPoint){ 0, 0 });
    fib_chart_text (cr, &plot->style, x_title, below, (FibPoint){ 0.5, 0 });
}
