#include "report/chart-comparison.h"

#include <glib/gi18n.h>

#define LINE_WIDTH 1.6
#define MARKER_RADIUS 3.2
#define KEY_LENGTH 34
#define GAP 6

/* More shaded areas than this over each other turn to mud. */
#define MOST_SHADED_SAMPLES 2
#define SHADE_ALPHA 0.14
#define BAND_ALPHA 0.05
#define TEXT_ALPHA 0.7

/* Bins that suit all samples pooled would make each one's line a saw. */
#define POINTS_PER_ROOT 1.5
#define LEAST_POINTS 10
#define MOST_POINTS 26

/* The data keep clear of the chart's edge. */
#define HEADROOM 1.08

/* In heights of a line of text: one sample's row of the forest plot, and the room between measures. */
#define ROW_LINES 0.7
#define BETWEEN_LINES 0.8
#define MOST_LABEL_SHARE 0.45

struct FibDifferences {
    guint others;        /* the samples after the first */
    GPtrArray *measures; /* of FibMeasure */
    GArray *per_cent;    /* of FibEstimate: `others` for each measure */
};

static void
stroke_as_sample (cairo_t *cr, guint sample)
{
    static const struct {
        int count;
        double lengths[4];
    } dashes[] = {
        { 0 }, { 2, { 6, 2.5 } }, { 2, { 1.6, 2 } }, { 4, { 7, 2, 1.6, 2 } }, { 2, { 3.5, 3.5 } }
    };
    guint which = sample % G_N_ELEMENTS (dashes);

    cairo_save (cr);
    fib_chart_set_colour (cr, fib_palette_sample (sample), 1);
    cairo_set_line_width (cr, LINE_WIDTH);
    cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_dash (cr, dashes[which].lengths, dashes[which].count, 0);
    cairo_stroke (cr);
    cairo_restore (cr);
}

static void
trace_marker (cairo_t *cr, guint sample, FibPoint at, double radius)
{
    static const struct {
        int corners;
        double turn, reach, waist; /* every other corner lies at `waist` times the reach */
    } shapes[] = { { 20, 0, 1, 1 },     { 4, 0.125, 1.25, 1 }, { 3, 0, 1.45, 1 },    { 4, 0, 1.35, 1 },
                   { 3, 0.5, 1.45, 1 }, { 10, 0, 1.6, 0.45 },  { 3, 0.25, 1.45, 1 }, { 8, 0.125, 1.7, 0.4 } };
    guint which = sample % G_N_ELEMENTS (shapes);

    cairo_new_sub_path (cr);
    for (int i = 0; i < shapes[which].corners; i++) {
        double angle = 2 * G_PI * (shapes[which].turn + (double) i / shapes[which].corners);
        double reach = radius * shapes[which].reach * (i % 2 ? shapes[which].waist : 1);
        cairo_line_to (cr, at.x + reach * sin (angle), at.y - reach * cos (angle));
    }
    cairo_close_path (cr);
}

static PangoLayout *
lay_out_line (const FibChartStyle *style, const char *text, double most_width, FibPoint *size)
{
    PangoLayout *layout = pango_layout_new (style->text);
    g_autofree char *line = g_strdelimit (g_strdup (text), "\r\n\t", ' ');
    int width = 0, height = 0;

    pango_layout_set_auto_dir (layout, FALSE);
    pango_layout_set_width (layout, pango_units_from_double (MAX (1, most_width)));
    pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_text (layout, line, -1);
    pango_layout_get_pixel_size (layout, &width, &height);
    *size = (FibPoint){ width, height };
    return layout;
}

static void
show_line (cairo_t *cr, const FibChartStyle *style, PangoLayout *layout, double x, double y)
{
    fib_chart_set_colour (cr, style->ink, 1);
    cairo_move_to (cr, round (x), round (y));
    pango_cairo_show_layout (cr, layout);
    cairo_new_path (cr);
}

/* Returns the height, and draws unless `cr` is NULL. */
static double
place_legend (const FibReport *report, const FibChartStyle *style, cairo_t *cr, double width)
{
    double line = fib_chart_text_size (style, "0").y, row = line + GAP / 2.0;
    FibPoint at = { 0, row / 2 };

    for (guint s = 0; s < report->count; s++) {
        FibPoint size;
        g_autoptr (PangoLayout) name = lay_out_line (style, report->samples[s].info->text[FIB_SAMPLE_NAME],
                                                     width - KEY_LENGTH - GAP, &size);

        if (at.x > 0 && at.x + KEY_LENGTH + GAP + size.x > width)
            at = (FibPoint){ 0, at.y + row };
        if (cr) {
            cairo_move_to (cr, at.x, at.y);
            cairo_rel_line_to (cr, KEY_LENGTH, 0);
            stroke_as_sample (cr, s);
            trace_marker (cr, s, (FibPoint){ at.x + KEY_LENGTH / 2.0, at.y }, MARKER_RADIUS);
            fib_chart_set_colour (cr, fib_palette_sample (s), 1);
            cairo_fill (cr);
            show_line (cr, style, name, at.x + KEY_LENGTH + GAP, at.y - size.y / 2);
        }
        at.x += KEY_LENGTH + GAP + size.x + 1.5 * line;
    }
    return ceil (at.y + row / 2);
}

double
fib_legend_height (const FibReport *report, const FibChartStyle *style, double width)
{
    return place_legend (report, style, NULL, width);
}

void
fib_legend_draw (const FibReport *report, const FibChartStyle *style, cairo_t *cr, double width)
{
    place_legend (report, style, cr, width);
}

/* `across` runs from 0 to 1 over the bin. */
static FibPoint
top_of_bin (const FibDistribution *distribution, const FibPlot *plot, guint sample, int bin, double across)
{
    const FibBins *bins = &distribution->bins;

    return fib_plot_to_chart (plot, (FibPoint){ fib_bins_bound (bins, bin) + across * bins->step,
                                                100 * fib_distribution_share (distribution, sample, bin) });
}

static void
draw_bars (const FibDistribution *distribution, const FibPlot *plot, cairo_t *cr)
{
    for (int i = 0; i < distribution->bins.count; i++) {
        FibPoint from = top_of_bin (distribution, plot, 0, i, 0),
                 to = top_of_bin (distribution, plot, 0, i, 1);
        /* A lone outlier must show beside a bar of hundreds. */
        double height = MAX (1, plot->bottom - from.y);

        if (fib_distribution_share (distribution, 0, i) > 0)
            cairo_rectangle (cr, from.x, plot->bottom - height, MAX (1, to.x - from.x - 1), height);
    }
    fib_chart_set_colour (cr, fib_palette_sample (0), 1);
    cairo_fill (cr);
}

static void
trace_curve (const FibDistribution *distribution, const FibPlot *plot, cairo_t *cr, guint sample)
{
    for (int i = 0; i < distribution->bins.count; i++) {
        FibPoint at = top_of_bin (distribution, plot, sample, i, 0.5);
        cairo_line_to (cr, at.x, at.y);
    }
}

static void
draw_curve (const FibDistribution *distribution, const FibPlot *plot, cairo_t *cr, guint sample)
{
    int last = distribution->bins.count - 1;
    gboolean any = FALSE;

    for (int i = 0; i <= last; i++) {
        if (fib_distribution_share (distribution, sample, i) > 0) {
            trace_marker (cr, sample, top_of_bin (distribution, plot, sample, i, 0.5), 0.7 * MARKER_RADIUS);
            any = TRUE;
        }
    }
    if (!any)
        return;
    fib_chart_set_colour (cr, fib_palette_sample (sample), 1);
    cairo_fill (cr);
    trace_curve (distribution, plot, cr, sample);
    stroke_as_sample (cr, sample);
    if (distribution->samples > MOST_SHADED_SAMPLES)
        return;
    trace_curve (distribution, plot, cr, sample);
    cairo_line_to (cr, top_of_bin (distribution, plot, sample, last, 0.5).x, plot->bottom);
    cairo_line_to (cr, top_of_bin (distribution, plot, sample, 0, 0.5).x, plot->bottom);
    fib_chart_set_colour (cr, fib_palette_sample (sample), SHADE_ALPHA);
    cairo_fill (cr);
}

/* With neighbouring bins joined, to suit the size of one sample. */
static FibDistribution *
new_coarser (const FibDistribution *fine)
{
    FibDistribution *coarse = g_new (FibDistribution, 1);
    double total = 0;

    for (int i = 0; i < fine->bins.count; i++)
        total += fine->bins.all[i];
    double points = CLAMP (POINTS_PER_ROOT * sqrt (total / fine->samples), LEAST_POINTS, MOST_POINTS);
    double joined = MAX (1, ceil (fine->bins.count / points));

    *coarse = (FibDistribution){ .bins = { floor (fine->bins.first / joined), fine->bins.step * joined },
                                 .samples = fine->samples,
                                 .shares = g_new0 (double, (gsize) FIB_MOST_BINS * fine->samples) };
    for (int i = 0; i < fine->bins.count; i++) {
        int bin = (int) (floor ((fine->bins.first + i) / joined) - coarse->bins.first);
        coarse->bins.count = bin + 1;
        for (guint s = 0; s < fine->samples; s++)
            coarse->shares[(gsize) s * FIB_MOST_BINS + bin] += fib_distribution_share (fine, s, i);
    }
    return coarse;
}

void
fib_distribution_draw (const FibDistribution *distribution, const FibChartStyle *style, cairo_t *cr,
                       double width, double height, const char *title)
{
    g_autoptr (FibDistribution) coarser = distribution->samples > 1 ? new_coarser (distribution) : NULL;

    distribution = coarser ? coarser : distribution;

    const FibBins *bins = &distribution->bins;
    FibAxis x = { fib_bins_bound (bins, 0), fib_bins_bound (bins, MAX (1, bins->count)) };
    g_autofree char *y_title = fib_chart_title (_ ("Share"), "%");
    double highest = 0;

    for (guint s = 0; s < distribution->samples; s++)
        for (int i = 0; i < bins->count; i++)
            highest = fmax (highest, 100 * fib_distribution_share (distribution, s, i));
    FibPlot plot =
        fib_plot_new (style, width, height, x, (FibAxis){ 0, highest > 0 ? HEADROOM * highest : 100 });

    fib_plot_draw_axes (&plot, cr, title, y_title);
    if (bins->count == 0)
        fib_chart_text (cr, style, _ ("No fibres"), (FibPoint){ width / 2, (plot.top + plot.bottom) / 2 },
                        (FibPoint){ 0.5, 1 });
    else if (distribution->samples == 1)
        draw_bars (distribution, &plot, cr);
    else
        for (guint s = 0; s < distribution->samples; s++)
            draw_curve (distribution, &plot, cr, s);
}

static void
add_measure (FibDifferences *differences, const FibReport *report, const FibMeasure *measure)
{
    double base = fib_report_summarise (report, 0, measure, NULL).mean;
    guint before = differences->per_cent->len;
    gboolean any = FALSE;

    for (guint s = 1; base > 0 && s < report->count; s++) {
        FibEstimate difference = fib_report_difference (report, s, measure);
        FibEstimate scaled = { 100 * difference.value / base, 100 * difference.low / base,
                               100 * difference.high / base };
        g_array_append_val (differences->per_cent, scaled);
        any |= isfinite (scaled.value);
    }
    if (any)
        g_ptr_array_add (differences->measures, (gpointer) measure);
    else
        g_array_set_size (differences->per_cent, before);
}

FibDifferences *
fib_differences_new (const FibReport *report)
{
    FibDifferences *differences = g_new (FibDifferences, 1);

    *differences = (FibDifferences){ report->count - 1, g_ptr_array_new (),
                                     g_array_new (FALSE, FALSE, sizeof (FibEstimate)) };
    for (guint m = 0; m < fib_measure_count (); m++)
        if (fib_measure_at (m)->headline)
            add_measure (differences, report, fib_measure_at (m));
    return differences;
}

void
fib_differences_free (FibDifferences *differences)
{
    g_ptr_array_unref (differences->measures);
    g_array_unref (differences->per_cent);
    g_free (differences);
}

static double
room_below (double line)
{
    return 2 * line + GAP;
}

double
fib_differences_height (const FibDifferences *differences, const FibChartStyle *style)
{
    double line = fib_chart_text_size (style, "0").y;

    return ceil (MAX (1, differences->measures->len) * (differences->others * ROW_LINES + BETWEEN_LINES) *
                     line +
                 room_below (line));
}

static FibPlot
plot_differences (const FibDifferences *differences, const FibChartStyle *style, double width, double height)
{
    double line = MAX (1, fib_chart_text_size (style, "0").y), labels = 0, reach = 1;

    for (guint i = 0; i < differences->per_cent->len; i++) {
        FibEstimate one = g_array_index (differences->per_cent, FibEstimate, i);
        reach = fmax (fmax (reach, fabs (one.value)), fmax (-one.low, one.high));
    }
    for (guint m = 0; m < differences->measures->len; m++) {
        const FibMeasure *measure = differences->measures->pdata[m];
        labels = fmax (labels, fib_chart_text_size (style, _ (measure->label)).x);
    }
    double left = MIN (labels, MOST_LABEL_SHARE * width) + 3 * GAP;
    return (FibPlot){ .style = *style,
                      .x = { -HEADROOM * reach, HEADROOM * reach },
                      .y = { 0, 1 },
                      .left = left,
                      .right = MAX (left + 1, width - line),
                      .bottom = MAX (1, floor (height - room_below (line))),
                      .line_height = line };
}

static double
x_of (const FibPlot *plot, double value)
{
    return fib_plot_to_chart (plot, (FibPoint){ value, 0 }).x - 0.5;
}

static void
draw_interval (const FibPlot *plot, cairo_t *cr, FibEstimate estimate, guint sample, double y)
{
    double x = x_of (plot, estimate.value), low = x_of (plot, estimate.low),
           high = x_of (plot, estimate.high);

    if (!isfinite (x))
        return;
    fib_chart_set_colour (cr, fib_palette_sample (sample), 1);
    cairo_set_line_width (cr, LINE_WIDTH);
    /* The line stops at the marker, as there is no background to fill a hollow one with. */
    if (low < x - MARKER_RADIUS) {
        cairo_move_to (cr, low, y);
        cairo_line_to (cr, x - MARKER_RADIUS, y);
        cairo_move_to (cr, x + MARKER_RADIUS, y);
        cairo_line_to (cr, high, y);
        cairo_stroke (cr);
    }
    trace_marker (cr, sample, (FibPoint){ x, y }, MARKER_RADIUS);
    if (estimate.low > 0 || estimate.high < 0)
        cairo_fill_preserve (cr);
    cairo_set_line_width (cr, 0.75 * LINE_WIDTH);
    cairo_stroke (cr);
}

static void
draw_measure (const FibDifferences *differences, const FibPlot *plot, cairo_t *cr, guint index)
{
    const FibMeasure *measure = differences->measures->pdata[index];
    double band = plot->bottom / differences->measures->len, middle = (index + 0.5) * band;
    double row = band / (differences->others + BETWEEN_LINES / ROW_LINES);
    FibPoint size;
    g_autoptr (PangoLayout) label =
        lay_out_line (&plot->style, _ (measure->label), plot->left - 2 * GAP, &size);

    if (index % 2 == 0) {
        fib_chart_set_colour (cr, plot->style.ink, BAND_ALPHA);
        cairo_rectangle (cr, 0, index * band, plot->right + plot->line_height, band);
        cairo_fill (cr);
    }
    show_line (cr, &plot->style, label, GAP, middle - size.y / 2);
    for (guint s = 0; s < differences->others; s++)
        draw_interval (plot, cr,
                       g_array_index (differences->per_cent, FibEstimate, index * differences->others + s),
                       s + 1, middle + (s - (differences->others - 1) / 2.0) * row);
}

void
fib_differences_draw (const FibDifferences *differences, const FibChartStyle *style, cairo_t *cr,
                      double width, double height)
{
    FibPlot plot = plot_differences (differences, style, width, height);

    fib_chart_set_colour (cr, style->ink, TEXT_ALPHA);
    if (differences->measures->len == 0) {
        fib_chart_text (cr, style, _ ("Nothing to compare"), (FibPoint){ width / 2, height / 2 },
                        (FibPoint){ 0.5, 0.5 });
        return;
    }
    fib_chart_text (cr, style, _ ("Difference from the first sample (%)"),
                    (FibPoint){ (plot.left + plot.right) / 2, height }, (FibPoint){ 0.5, 1 });
    fib_plot_draw_x_ticks (&plot, cr);
    cairo_move_to (cr, x_of (&plot, 0), 0);
    cairo_rel_line_to (cr, 0, plot.bottom);
    stroke_as_sample (cr, 0);
    for (guint m = 0; m < differences->measures->len; m++)
        draw_measure (differences, &plot, cr, m);
}
