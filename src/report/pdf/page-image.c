#include "report/pdf/pages.h"
#include "report/pdf/picture.h"

#include <glib/gi18n.h>

/* Up to 290 dots an inch across the page. */
#define MOST_PIXELS 2000
#define MOST_HEIGHT 560.0

#define WALL_ALPHA 0.3
#define LINE_WIDTH 0.5
#define SWATCH 7
#define GAP 6

/* Fills and strokes the path. */
static void
paint_wall (cairo_t *cr, FibColour colour, gboolean included)
{
    const double dash = 3 * LINE_WIDTH;

    cairo_save (cr);
    cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
    fib_chart_set_colour (cr, colour, WALL_ALPHA);
    if (included)
        cairo_fill_preserve (cr);
    fib_chart_set_colour (cr, colour, 1);
    cairo_set_line_width (cr, LINE_WIDTH);
    cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_set_dash (cr, &dash, included ? 0 : 1, 0);
    cairo_stroke (cr);
    cairo_restore (cr);
}

static void
draw_overlay (const FibSheet *sheet, const FibPicture *picture)
{
    const FibResult *result = picture->result;
    cairo_t *cr = sheet->cr;

    cairo_save (cr);
    cairo_rectangle (cr, picture->corner.x, picture->corner.y, picture->part.width * picture->zoom,
                     picture->part.height * picture->zoom);
    cairo_clip (cr);
    for (guint i = 0; i < result->ignored->len; i++) {
        const FibPath *area = result->ignored->pdata[i];
        for (int p = 0; p < area->count; p++) {
            FibPoint at = fib_picture_to_page (picture, area->points[p]);
            cairo_line_to (cr, at.x, at.y);
        }
        cairo_close_path (cr);
        paint_wall (cr, (FibColour){ 1, 1, 1 }, TRUE);
    }
    for (guint i = 0; i < result->fibres->len; i++) {
        const FibFibre *fibre = result->fibres->pdata[i];
        fib_picture_trace_wall (picture, cr, fibre);
        paint_wall (cr, fib_palette_class (fibre->kind), fibre->included);
    }
    for (guint i = 0; i < result->fibres->len; i++) {
        const FibFibre *fibre = result->fibres->pdata[i];
        if (fibre->included)
            fib_picture_draw_id (picture, sheet, fibre);
    }
    cairo_restore (cr);
}

static void
add_key (FibSheet *sheet, const FibResult *result)
{
    FibCounts counts = fib_count_objects ((FibResult *const *) &result, 1);
    double x = FIB_SHEET_LEFT;

    for (FibClass kind = 0; kind < FIB_CLASS_COUNT; kind++) {
        if (counts.by_class[kind] == 0)
            continue;

        g_autoptr (PangoLayout) label = fib_sheet_lay_out (sheet, FIB_TYPE_CELL, fib_class_label (kind), 0);
        FibPoint size = fib_layout_size (label);
        fib_chart_set_colour (sheet->cr, fib_palette_class (kind), 1);
        cairo_rectangle (sheet->cr, x, sheet->y + (size.y - SWATCH) / 2, SWATCH, SWATCH);
        cairo_fill (sheet->cr);
        fib_sheet_show (sheet, label, x + SWATCH + GAP / 2.0, sheet->y);
        x += SWATCH + size.x + 2.5 * GAP;
    }
    sheet->y += SWATCH + GAP;
    fib_sheet_paragraph (
        sheet, FIB_TYPE_CAPTION,
        _ ("Included fibres are tinted and numbered. Objects with a dashed outline are left out."));
    if (result->ignored->len > 0)
        fib_sheet_paragraph (sheet, FIB_TYPE_CAPTION, _ ("Areas under a white veil were ignored."));
}

void
fib_page_image (FibSheet *sheet, const char *sample, const FibResult *result, const FibPlane *grey,
                int parent)
{
    FibRect part = result->region;
    double zoom = MIN (FIB_SHEET_WIDTH / part.width, MOST_HEIGHT / part.height);

    fib_sheet_chapter (sheet, result->image, parent);
    fib_sheet_paragraph (sheet, FIB_TYPE_BODY, sample);

    FibPicture picture = {
        result, grey, part, { FIB_SHEET_LEFT + (FIB_SHEET_WIDTH - part.width * zoom) / 2, sheet->y }, zoom
    };
    fib_picture_draw_grey (&picture, sheet->cr, MOST_PIXELS);
    draw_overlay (sheet, &picture);
    fib_picture_draw_scale_bar (&picture, sheet);
    sheet->y += part.height * zoom + GAP;
    add_key (sheet, result);
}
