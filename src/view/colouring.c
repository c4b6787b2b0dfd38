#include "view/colouring.h"

#include "base/sample.h"
#include "model/palette.h"
#include "view/trace.h"

/* The share of values beyond each end of the ramp, so that an outlier does not leave the rest one colour. */
#define TAIL 0.02

/* Values that are all alike get a ramp this share of their size to each side. */
#define LEAST_SPREAD 0.01

/* Rungs are taken this share of the wall's thickness apart, which bounds the work on each pixel. */
#define RUNG_SPACING 0.2

typedef struct {
    double low, high;
} Range;

/* Part of the image at the frame's resolution or less. Each cell has the colour of the nearest rung. */
typedef struct {
    FibRect area;
    double zoom;
    int width, height;
    guint32 *colours;
    float *nearness; /* 0 until a rung reaches the cell */
} Tile;

static double
unit_length (const FibResult *result)
{
    return result->pixel_size_um > 0 ? result->pixel_size_um : 1;
}

static void
add_values (GArray *values, const FibFibre *fibre, const FibResult *result, const FibViewSettings *settings)
{
    gboolean local = settings->mode == FIB_VIEW_THICKNESS;

    for (int i = 0; i < (local ? fibre->profile.count : 1); i++) {
        double value = local ? fibre->profile.rungs[i].thickness_px * unit_length (result)
                             : fib_measure_value (settings->measure, fibre, result);
        if (!isnan (value))
            g_array_append_val (values, value);
    }
}

gboolean
fib_colouring_range (const FibResult *result, const FibViewSettings *settings, double *low, double *high)
{
    g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));

    for (guint i = 0; i < result->fibres->len; i++)
        if (((const FibFibre *) result->fibres->pdata[i])->included)
            add_values (values, result->fibres->pdata[i], result, settings);
    if (values->len == 0)
        return FALSE;
    *low = fib_quantile ((const double *) (void *) values->data, values->len, TAIL);
    *high = fib_quantile ((const double *) (void *) values->data, values->len, 1 - TAIL);

    double middle = (*low + *high) / 2, spread = middle != 0 ? LEAST_SPREAD * fabs (middle) : 1;
    if (*high - *low < spread) {
        *low = middle - spread;
        *high = middle + spread;
    }
    return TRUE;
}

static FibColour
colour_of (double value, Range range)
{
    return fib_palette_ramp ((value - range.low) / (range.high - range.low));
}

static guint32
pack (FibColour colour)
{
    return 0xff000000 | (guint32) lroundf (255 * colour.red) << 16 |
           (guint32) lroundf (255 * colour.green) << 8 | (guint32) lroundf (255 * colour.blue);
}

static void
spread_rung (Tile *tile, const FibRung *rung, guint32 colour)
{
    float x = (float) ((rung->centre.x - tile->area.x) * tile->zoom - 0.5);
    float y = (float) ((rung->centre.y - tile->area.y) * tile->zoom - 0.5);
    int reach = (int) (rung->thickness_px * tile->zoom) + 3;
    FibRect box = fib_rect_intersect (fib_rect_grow ((FibRect){ (int) x, (int) y, 1, 1 }, reach),
                                      (FibRect){ 0, 0, tile->width, tile->height });

    for (int j = box.y; j < box.y + box.height; j++) {
        for (int i = box.x; i < box.x + box.width; i++) {
            float dx = (float) i - x, dy = (float) j - y, nearness = 1 / (1 + dx * dx + dy * dy);
            gsize cell = (gsize) j * tile->width + i;

            if (nearness > tile->nearness[cell]) {
                tile->nearness[cell] = nearness;
                tile->colours[cell] = colour;
            }
        }
    }
}

static FibRect
part_in_view (FibRect box, const FibViewport *viewport)
{
    FibRect seen = { (int) viewport->origin.x, (int) viewport->origin.y,
                     (int) (viewport->width / viewport->zoom), (int) (viewport->height / viewport->zoom) };
    return fib_rect_intersect (fib_rect_grow (box, 2), fib_rect_grow (seen, 3));
}

static void
fill_by_thickness (cairo_t *cr, const FibFibre *fibre, const FibViewport *viewport, Range range_px)
{
    const FibProfile *profile = &fibre->profile;
    Tile tile = { part_in_view (fibre->box, viewport), MIN (1, viewport->zoom) };

    if (profile->count == 0 || fib_rect_is_empty (tile.area))
        return;
    tile.width = (int) ceil (tile.area.width * tile.zoom);
    tile.height = (int) ceil (tile.area.height * tile.zoom);

    cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, tile.width, tile.height);
    g_autofree float *nearness = g_new0 (float, (gsize) tile.width *tile.height);
    FibPoint corner = fib_viewport_to_frame (viewport, (FibPoint){ tile.area.x, tile.area.y });

    cairo_surface_flush (surface);
    tile.colours = (guint32 *) (void *) cairo_image_surface_get_data (surface);
    tile.nearness = nearness;
    for (int i = 0; tile.colours && i < profile->count;) {
        const FibRung *rung = &profile->rungs[i];
        double stride = fmax (RUNG_SPACING * rung->thickness_px, 1 / tile.zoom) / profile->step_px;

        spread_rung (&tile, rung, pack (colour_of (rung->thickness_px, range_px)));
        i += (int) fmin (fmax (stride, 1), profile->count);
    }
    cairo_surface_mark_dirty (surface);

    fib_trace_wall (cr, fibre, viewport);
    cairo_save (cr);
    cairo_translate (cr, corner.x, corner.y);
    cairo_scale (cr, viewport->zoom / tile.zoom, viewport->zoom / tile.zoom);
    cairo_set_source_surface (cr, surface, 0, 0);
    cairo_fill (cr);
    cairo_restore (cr);
    cairo_surface_destroy (surface);
}

static void
fill_by_value (cairo_t *cr, const FibFibre *fibre, const FibViewport *viewport, double value, Range range)
{
    if (isnan (value))
        return;

    FibColour colour = colour_of (value, range);
    fib_trace_wall (cr, fibre, viewport);
    cairo_set_source_rgb (cr, colour.red, colour.green, colour.blue);
    cairo_fill (cr);
}

void
fib_colouring_draw (cairo_t *cr, const FibResult *result, const GPtrArray *fibres, const FibViewScene *scene)
{
    const FibViewSettings *settings = &scene->settings;
    Range range;

    if (!fib_colouring_range (result, settings, &range.low, &range.high))
        return;

    Range range_px = { range.low / unit_length (result), range.high / unit_length (result) };
    cairo_save (cr);
    cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
    for (guint i = 0; i < fibres->len; i++) {
        const FibFibre *fibre = fibres->pdata[i];

        if (fibre->included && settings->mode == FIB_VIEW_THICKNESS)
            fill_by_thickness (cr, fibre, &scene->viewport, range_px);
        else if (fibre->included)
            fill_by_value (cr, fibre, &scene->viewport, fib_measure_value (settings->measure, fibre, result),
                           range);
    }
    cairo_restore (cr);
}
