#include "view/annotations.h"

#include "view/colouring.h"
#include "view/trace.h"

#include <pango/pangocairo.h>

#define LEAST_WALL_FOR_FULL_LINE 8

/* A smaller fibre would be hidden by its id. In units of text size, as is the font. */
#define LEAST_SIDE_FOR_ID 48
#define ID_FONT_SIZE 11

/* How far lines and ids reach beyond an object's box. */
#define REACH 32

static gboolean
is_in_view (const FibFibre *fibre, const FibViewport *viewport)
{
    FibRect box = fibre->box;
    FibPoint from = fib_viewport_to_frame (viewport, (FibPoint){ box.x, box.y });
    FibPoint to = fib_viewport_to_frame (viewport, (FibPoint){ box.x + box.width, box.y + box.height });
    double reach = REACH * viewport->scale + viewport->zoom;

    return to.x > -reach && to.y > -reach && from.x < viewport->width + reach &&
           from.y < viewport->height + reach;
}

static void
draw_selected (cairo_t *cr, const FibFibre *fibre, const FibViewport *viewport)
{
    double thickness_px = fibre->shape.wall_area / fibre->shape.centre_line_length;
    /* Full lines on both faces of a thin wall would hide its colour. */
    gboolean thin = thickness_px * viewport->zoom < LEAST_WALL_FOR_FULL_LINE * viewport->scale;

    fib_trace_wall (cr, fibre, viewport);
    fib_trace_highlight (cr, (thin ? 1.25 : 2) * viewport->scale);
}

static gboolean
carries_id (const FibFibre *fibre, const FibViewport *viewport)
{
    double side = MAX (fibre->box.width, fibre->box.height) * viewport->zoom;

    if (!fib_class_is_fibre (fibre->kind) && !fibre->included)
        return FALSE;
    /* From 1:1 on every fibre has its id, as an overlay file cannot be drawn again larger. */
    return viewport->zoom >= viewport->scale ||
           (viewport->zoom >= viewport->scale / 2 && side >= LEAST_SIDE_FOR_ID * viewport->scale);
}

/* The middle, unless that lies outside a bent fibre, where it would seem to name a neighbour. */
static FibPoint
id_place (const FibFibre *fibre)
{
    return fib_path_contains (fibre->outline, fibre->shape.centroid) ? fibre->shape.centroid : fibre->anchor;
}

static void
draw_id (cairo_t *cr, PangoLayout *layout, const FibFibre *fibre, const FibViewport *viewport)
{
    g_autofree char *text = g_strdup_printf ("%u", fibre->id);
    FibPoint centre = fib_viewport_to_frame (viewport, id_place (fibre));
    int width = 0, height = 0;

    pango_layout_set_text (layout, text, -1);
    pango_layout_get_pixel_size (layout, &width, &height);
    double left = round (centre.x - width / 2.0), top = round (centre.y - height / 2.0);
    double radius = height / 2.0, inset = radius / 2;

    cairo_new_path (cr);
    cairo_arc (cr, left + inset, top + radius, radius, G_PI / 2, 3 * G_PI / 2);
    cairo_arc (cr, left + width - inset, top + radius, radius, -G_PI / 2, G_PI / 2);
    cairo_set_source_rgba (cr, 0, 0, 0, 0.55);
    cairo_fill (cr);
    cairo_set_source_rgba (cr, 1, 1, 1, fibre->included ? 1 : 0.6);
    cairo_move_to (cr, left, top);
    pango_cairo_show_layout (cr, layout);
}

static PangoLayout *
new_id_layout (cairo_t *cr, double scale)
{
    PangoLayout *layout = pango_cairo_create_layout (cr);
    PangoFontDescription *font = pango_font_description_from_string ("Cantarell,Sans Bold");

    pango_font_description_set_absolute_size (font, ID_FONT_SIZE * scale * PANGO_SCALE);
    pango_layout_set_font_description (layout, font);
    pango_font_description_free (font);
    return layout;
}

void
fib_annotations_draw (cairo_t *cr, const FibResult *result, const FibScene *scene)
{
    const FibViewport *viewport = &scene->viewport;
    gboolean blend = scene->settings.mode == FIB_VIEW_BLEND;
    g_autoptr (GPtrArray) shown = g_ptr_array_new ();
    g_autoptr (PangoLayout) layout = NULL;

    for (guint i = 0; i < result->fibres->len; i++)
        if (is_in_view (result->fibres->pdata[i], viewport))
            g_ptr_array_add (shown, result->fibres->pdata[i]);

    if (fib_view_is_coloured (scene->settings.mode))
        fib_colouring_draw (cr, result, shown, scene);
    for (guint i = 0; blend && i < shown->len; i++)
        fib_trace_draw_outline (cr, shown->pdata[i], viewport);
    for (guint i = 0; i < shown->len; i++)
        if (fib_scene_selects (scene, ((const FibFibre *) shown->pdata[i])->id))
            draw_selected (cr, shown->pdata[i], viewport);
    for (guint i = 0; blend && i < shown->len; i++) {
        if (!carries_id (shown->pdata[i], viewport))
            continue;
        if (!layout)
            layout = new_id_layout (cr, viewport->scale);
        draw_id (cr, layout, shown->pdata[i], viewport);
    }
}
