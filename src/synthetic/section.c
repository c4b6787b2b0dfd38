#include "synthetic/section.h"

#include "synthetic/flaw.h"
#include "synthetic/layout.h"

#include <glib/gi18n.h>

#define EXAMPLE_SEED 7

/* As amounts of matter, of which a wall has 1: a void is darker than resin, and a scratch is shallow. */
#define VOID_MATTER (-0.25)
#define MOST_SCRATCH_MATTER 0.13

/* A long slanting polygon is slow to paint, so a scratch comes in pieces. */
#define SCRATCH_PIECE_PX 32

typedef struct {
    const FibSyntheticStyle *style;
    GRand *random;
    FibLayout *layout;
    FibPlane *matter;
    FibSynthetic *section;
} Drawing;

static double
between (const Drawing *drawing, double least, double most)
{
    return least + (most - least) * g_rand_double (drawing->random);
}

static double
edge_distance (const GArray *outline, int width, int height)
{
    double least = INFINITY;
    for (guint i = 0; i < outline->len; i++) {
        FibPoint p = *fib_polygon_at (outline, i);
        least = fmin (least, fmin (fmin (p.x, width - p.x), fmin (p.y, height - p.y)));
    }
    return least;
}

static void
paint_shifted (const GArray *polygon, FibRect area, double amount, FibPlane *patch)
{
    g_autoptr (GArray) shifted = g_array_copy ((GArray *) polygon);
    fib_polygon_move (shifted, 0, (FibPoint){ -area.x, -area.y });
    fib_polygon_paint (shifted, amount, patch);
}

static void
paint_wall (Drawing *drawing, const FibSyntheticObject *object, guint32 label)
{
    FibRect area = fib_rect_intersect (fib_polygon_bounds (object->outer), fib_plane_rect (drawing->matter));
    double spread = drawing->style->brightness_spread;
    float brightness = (float) between (drawing, 1 - spread, 1 + spread);
    g_autoptr (FibPlane) patch = fib_plane_new (FIB_PIXEL_F32, area.width, area.height);

    paint_shifted (object->outer, area, 1, patch);
    if (object->lumen)
        paint_shifted (object->lumen, area, -1, patch);
    for (int y = 0; y < area.height; y++) {
        const float *cover = fib_plane_row (patch, y);
        float *matter = (float *) fib_plane_row (drawing->matter, area.y + y) + area.x;
        guint32 *labels = (guint32 *) fib_plane_row (drawing->section->labels, area.y + y) + area.x;
        for (int x = 0; x < area.width; x++) {
            matter[x] += brightness * cover[x];
            if (cover[x] > 0.5F)
                labels[x] = label;
        }
    }
}

/* Takes over an object that is in its place. */
static FibSyntheticObject *
keep_object (Drawing *drawing, FibSyntheticObject *object)
{
    GPtrArray *objects = drawing->section->objects;

    object->edge_distance = edge_distance (object->outer, drawing->style->width, drawing->style->height);
    g_ptr_array_add (objects, object);
    paint_wall (drawing, object, objects->len);
    if (object->kind == FIB_CLASS_ARTEFACT)
        fib_polygon_paint (object->lumen, VOID_MATTER, drawing->matter);
    return object;
}

/* Returns NULL if there was no room. */
static FibSyntheticObject *
add_object (Drawing *drawing, FibSyntheticMould mould, FibSyntheticObject *partner)
{
    g_autoptr (FibSyntheticObject) object = fib_synthetic_object_new (mould, drawing->random);

    if (!(partner && fib_layout_place_against (drawing->layout, object, partner, drawing->random)) &&
        !fib_layout_place (drawing->layout, object, drawing->random))
        return NULL;
    return keep_object (drawing, g_steal_pointer (&object));
}

/* Whether the thing numbered `index` is among a share of them. Unlike chance, this keeps the share in a
 * small section too. */
static gboolean
is_due (int index, double share, double phase)
{
    return floor ((index + 1) * share + phase) > floor (index * share + phase);
}

static void
add_fibres (Drawing *drawing)
{
    const FibSyntheticStyle *style = drawing->style;
    double damaged = style->collapsed + style->split;
    FibSyntheticObject *previous = NULL;

    for (int i = 0, damaged_count = 0; i < style->fibres; i++) {
        FibClass kind = FIB_CLASS_INTACT;
        if (is_due (i, damaged, 0.5))
            kind =
                is_due (damaged_count++, style->split / damaged, 0.5) ? FIB_CLASS_SPLIT : FIB_CLASS_COLLAPSED;

        /* Thin walls are the commoner, and the ones that collapse. */
        double heaviness = pow (g_rand_double (drawing->random), kind == FIB_CLASS_INTACT ? 1.3 : 2.5);
        double wall = style->least_wall_px + heaviness * (style->most_wall_px - style->least_wall_px);
        double width = between (drawing, style->least_width_px, style->most_width_px);
        FibSyntheticMould fibre = { kind, width, wall, style->roughness,
                                    kind == FIB_CLASS_INTACT &&
                                        is_due (i - damaged_count, style->pinched, 0.7) };
        previous = add_object (drawing, fibre, is_due (i, style->touching, 0.2) ? previous : NULL);
    }
}

static void
add_lodger (Drawing *drawing, const FibSyntheticObject *host, FibSyntheticMould mould)
{
    g_autoptr (FibSyntheticObject) lodger = fib_synthetic_object_new (mould, drawing->random);

    if (host->edge_distance > 0 && fib_flaw_lodge (lodger, host, drawing->style->gap_px / 2, drawing->random))
        keep_object (drawing, g_steal_pointer (&lodger));
}

static void
add_flaws (Drawing *drawing)
{
    const FibSyntheticStyle *style = drawing->style;
    guint fibres = drawing->section->objects->len;
    double width = style->least_width_px, wall = style->least_wall_px;

    for (int i = 0, n = 0; i < (int) fibres; i++) {
        const FibSyntheticObject *fibre = drawing->section->objects->pdata[i];
        if (fibre->kind != FIB_CLASS_INTACT)
            continue;
        if (is_due (n, style->porous, 0.1))
            fib_flaw_paint_pore (fibre, drawing->matter, drawing->random);
        if (is_due (n, style->cracked, 0.4))
            fib_flaw_paint_crack (fibre, drawing->matter, drawing->random);
        if (is_due (n, style->hosting, 0.6))
            add_lodger (drawing, fibre, (FibSyntheticMould){ FIB_CLASS_INTACT, 0.5 * width, wall });
        else if (is_due (n, style->littered, 0.9))
            add_lodger (drawing, fibre, (FibSyntheticMould){ FIB_CLASS_FINES, 0.2 * width, 0.8 * wall });
        n++;
    }
}

/* It peels off the outer face at a slant, and ends before it meets anything. */
static void
add_fibril (Drawing *drawing, const FibSyntheticObject *fibre)
{
    guint root = g_rand_int_range (drawing->random, 0, (gint32) fibre->outer->len);
    FibPoint start = *fib_polygon_at (fibre->outer, root);
    FibPoint along = fib_point_sub (*fib_polygon_at (fibre->outer, root + 1), start);
    double heading = atan2 (along.y, along.x) - between (drawing, 0.6, G_PI - 0.6);
    int length = (int) between (drawing, 14, 48);
    double width = between (drawing, 1.4, 2.4);
    g_autoptr (GArray) line = fib_synthetic_strand_new (start, heading, length, drawing->random);
    g_autoptr (GArray) widths = g_array_new (FALSE, FALSE, sizeof (double));

    for (guint i = 0; i < line->len; i++) {
        FibPoint point = *fib_polygon_at (line, i);
        double tapered = width * (1 - 0.5 * i / length);
        if (!fib_layout_is_free (drawing->layout, point, fibre) ||
            (i > 1 && fib_synthetic_object_at (drawing->section, point)))
            break;
        g_array_append_val (widths, tapered);
    }
    if (widths->len > 2) {
        g_autoptr (GArray) band = fib_polygon_new_band (g_array_set_size (line, widths->len), widths);
        fib_polygon_paint (band, 1, drawing->matter);
    }
}

static void
add_fibrils (Drawing *drawing)
{
    const GPtrArray *objects = drawing->section->objects;

    for (guint i = 0; i < objects->len; i++) {
        const FibSyntheticObject *object = objects->pdata[i];
        if (!fib_class_is_fibre (object->kind))
            continue;
        for (long n = lround (between (drawing, 0, 2 * drawing->style->fibrils)); n > 0; n--)
            add_fibril (drawing, object);
    }
}

static void
add_debris (Drawing *drawing, FibClass kind, int count)
{
    double width = drawing->style->least_width_px, wall = drawing->style->least_wall_px;

    for (int i = 0; i < count; i++) {
        gboolean fines = kind == FIB_CLASS_FINES;
        double length = width * (fines ? between (drawing, 0.08, 0.55) : between (drawing, 0.4, 0.8));
        double thickness = fines ? fmin (wall * between (drawing, 0.35, 0.8), 0.6 * length) : 0.05 * length;
        add_object (drawing, (FibSyntheticMould){ kind, length, thickness }, NULL);
    }
}

/* A straight groove from the polishing, with one lit flank, which fades towards its ends. */
static void
add_scratch (Drawing *drawing, double heading)
{
    FibPoint direction = { cos (heading), sin (heading) },
             start = { between (drawing, 0, drawing->style->width) };
    start.y = between (drawing, 0, drawing->style->height);
    int pieces = (int) between (drawing, 12, 50);
    double depth = MOST_SCRATCH_MATTER * between (drawing, 0.5, 1), width = between (drawing, 1.5, 3);

    for (int i = 0; i < pieces; i++) {
        FibPoint corners[] = { { 0, 0 }, { SCRATCH_PIECE_PX, 0 }, { SCRATCH_PIECE_PX, width }, { 0, width } };
        g_autoptr (GArray) piece = g_array_append_vals (fib_polygon_new (), corners, G_N_ELEMENTS (corners));
        double amount = depth * sqrt (sin (G_PI * (i + 0.5) / pieces));

        fib_polygon_move (piece, heading,
                          fib_point_step (start, direction, SCRATCH_PIECE_PX * (i - pieces / 2.0)));
        fib_polygon_paint (piece, -amount, drawing->matter);
        fib_polygon_move (piece, 0, (FibPoint){ -width * direction.y, width * direction.x });
        fib_polygon_paint (piece, amount, drawing->matter);
    }
}

FibSynthetic *
fib_synthetic_new (const FibSyntheticStyle *style, guint32 seed)
{
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (FibLayout) layout = fib_layout_new (style->width, style->height, style->gap_px);
    g_autoptr (FibPlane) matter = fib_plane_new (FIB_PIXEL_F32, style->width, style->height);
    FibSynthetic *section = g_new0 (FibSynthetic, 1);
    Drawing drawing = { style, random, layout, matter, section };
    double polishing_heading = between (&drawing, 0, G_PI);

    section->objects = g_ptr_array_new_with_free_func ((GDestroyNotify) fib_synthetic_object_free);
    section->labels = fib_plane_new (FIB_PIXEL_U32, style->width, style->height);
    add_fibres (&drawing);
    add_flaws (&drawing);
    add_debris (&drawing, FIB_CLASS_ARTEFACT, style->bubbles);
    add_debris (&drawing, FIB_CLASS_FINES, style->fines);
    add_fibrils (&drawing);
    for (int i = 0; i < style->scratches; i++)
        add_scratch (&drawing, polishing_heading + between (&drawing, -0.3, 0.3));

    section->source =
        fib_source_new ("Synthetic example.tif", fib_imaging_capture (&style->imaging, matter, seed));
    section->source->pixel_size_um = style->pixel_size_um;
    if (style->pixel_size_um > 0)
        section->source->pixel_size_source = g_strdup (N_ ("the synthetic section’s own scale"));
    return section;
}

void
fib_synthetic_free (FibSynthetic *section)
{
    fib_source_unref (section->source);
    g_ptr_array_unref (section->objects);
    fib_plane_unref (section->labels);
    g_free (section);
}

const FibSyntheticObject *
fib_synthetic_object_at (const FibSynthetic *section, FibPoint point)
{
    int x = (int) floor (point.x), y = (int) floor (point.y);

    if (!fib_rect_contains (fib_plane_rect (section->labels), x, y))
        return NULL;
    guint label = (guint) fib_plane_get (section->labels, x, y);
    return label > 0 ? section->objects->pdata[label - 1] : NULL;
}

FibSource *
fib_synthetic_example (void)
{
    FibSyntheticStyle style = fib_synthetic_style_typical (2560, 1920);
    g_autoptr (FibSynthetic) section = fib_synthetic_new (&style, EXAMPLE_SEED);
    return fib_source_ref (section->source);
}
