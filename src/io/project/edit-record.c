#include "io/project/records.h"
#include "io/project/values.h"

#include <float.h>

/* Kind, points, lasso, radius, amount, class, text. */
#define EDITS_TYPE "a(sadbddss)"

/* For each edit, nothing or its likenesses: anchor, outline, wall area, class, enclosing. */
#define LIKENESS_TYPE "((dd)addsb)"
#define LIKENESSES_TYPE "ama" LIKENESS_TYPE

/* Each pass takes time, and a few flatten all there is. */
#define MOST_SUSAN_PASSES 100

FibPart *
fib_edits_pack (const FibEdit *last)
{
    gsize count = last ? last->number : 0;
    g_autofree GVariant **items = g_new (GVariant *, count + 1);

    for (const FibEdit *edit = last; edit; edit = edit->previous) {
        const FibGesture *gesture = &edit->gesture;
        items[edit->number - 1] = g_variant_new (
            "(s@adbdds@s)", fib_edit_kind_key (gesture->kind),
            fib_points_to_value (gesture->points, gesture->count), gesture->lasso, gesture->radius_px,
            gesture->amount, fib_class_to_word (gesture->given_class), fib_text_to_value (gesture->text));
    }
    return fib_part_from_value (
        g_variant_new_array (g_variant_type_element (G_VARIANT_TYPE (EDITS_TYPE)), items, count));
}

static GVariant *
likenesses_to_value (const GArray *likenesses)
{
    g_autoptr (GVariantBuilder) list = g_variant_builder_new (G_VARIANT_TYPE ("a" LIKENESS_TYPE));

    for (guint i = 0; likenesses && i < likenesses->len; i++) {
        const FibLikeness *one = &g_array_index (likenesses, FibLikeness, i);
        g_variant_builder_add (list, "((dd)@addsb)", one->anchor.x, one->anchor.y,
                               fib_points_to_value (one->outline->points, one->outline->count),
                               one->wall_area, fib_class_to_word (one->kind), one->enclosing);
    }
    return g_variant_new_maybe (G_VARIANT_TYPE ("a" LIKENESS_TYPE),
                                likenesses ? g_variant_builder_end (list) : NULL);
}

FibPart *
fib_likenesses_pack (const FibEdit *last)
{
    g_autofree GVariant **items = g_new (GVariant *, last->number);

    for (const FibEdit *edit = last; edit; edit = edit->previous)
        items[edit->number - 1] = likenesses_to_value (edit->gesture.likenesses);
    return fib_part_from_value (g_variant_new_array (NULL, items, last->number));
}

static gboolean
read_likeness (GVariant *list, gsize index, FibRect bounds, GArray *likenesses)
{
    g_autoptr (GVariant) outline = NULL;
    FibLikeness one = { 0 };
    const FibPoint *points = NULL;
    const char *kind = NULL;
    int count = 0;

    g_variant_get_child (list, index, "((dd)@add&sb)", &one.anchor.x, &one.anchor.y, &outline, &one.wall_area,
                         &kind, &one.enclosing);
    if (!fib_point_is_within (one.anchor, bounds) || !fib_class_from_word (kind, &one.kind) ||
        !fib_points_from_value (outline, bounds, &points, &count) || count < 1 ||
        count > FIB_LIKENESS_MOST_POINTS)
        return FALSE;
    one.outline = fib_path_new_from (points, count, TRUE);
    g_array_append_val (likenesses, one);
    return TRUE;
}

/* `*likenesses` stays NULL if the edit has none. */
static gboolean
read_likenesses (GVariant *all, gsize index, FibRect image, GArray **likenesses)
{
    g_autoptr (GVariant) maybe = all ? g_variant_get_child_value (all, index) : NULL;
    g_autoptr (GVariant) list = maybe ? g_variant_get_maybe (maybe) : NULL;

    if (list)
        *likenesses = fib_likenesses_new ();
    for (gsize i = 0; list && i < g_variant_n_children (list); i++)
        if (!read_likeness (list, i, fib_gesture_bounds (image), *likenesses))
            return FALSE;
    return TRUE;
}

static gboolean
kind_from_key (const char *key, FibEditKind *kind)
{
    for (*kind = 0; *kind < FIB_EDIT_KIND_COUNT; (*kind)++)
        if (g_str_equal (key, fib_edit_kind_key (*kind)))
            return TRUE;
    return FALSE;
}

static gboolean
has_sound_numbers (const FibGesture *gesture)
{
    return gesture->count > 0 && gesture->radius_px >= 0 && gesture->radius_px <= FIB_MOST_EDIT_RADIUS_PX &&
           fabs (gesture->amount) <= (gesture->kind == FIB_EDIT_SUSAN ? MOST_SUSAN_PASSES : FLT_MAX);
}

static FibEdit *
read_edit (GVariant *edits, gsize index, FibRect image, GArray *likenesses, FibEdit *previous)
{
    g_autoptr (GVariant) points = NULL;
    const char *kind = NULL, *given_class = NULL;
    FibGesture gesture = { .likenesses = likenesses };

    g_variant_get_child (edits, index, "(&s@adbdd&s&s)", &kind, &points, &gesture.lasso, &gesture.radius_px,
                         &gesture.amount, &given_class, &gesture.text);
    if (!kind_from_key (kind, &gesture.kind) || !fib_class_from_word (given_class, &gesture.given_class) ||
        !fib_points_from_value (points, fib_gesture_bounds (image), &gesture.points, &gesture.count) ||
        !has_sound_numbers (&gesture))
        return NULL;
    if (!*gesture.text)
        gesture.text = NULL;
    return fib_edit_new (previous, &gesture);
}

gboolean
fib_edits_unpack (const FibPart *part, const FibPart *likenesses, FibRect image, guint64 *budget,
                  FibEdit **last, GError **error)
{
    g_autoptr (GVariant) edits = fib_part_to_value (part, EDITS_TYPE, budget, error);
    g_autoptr (GVariant) all =
        edits && likenesses ? fib_part_to_value (likenesses, LIKENESSES_TYPE, budget, error) : NULL;

    *last = NULL;
    if (!edits || (likenesses && !all))
        return FALSE;
    if (all && g_variant_n_children (all) != g_variant_n_children (edits))
        return fib_project_damaged (error, "likenesses");
    for (gsize i = 0; i < g_variant_n_children (edits); i++) {
        g_autoptr (GArray) own = NULL;
        if (!read_likenesses (all, i, image, &own))
            return fib_project_damaged (error, "likenesses");

        g_autoptr (FibEdit) previous = *last;
        *last = read_edit (edits, i, image, own, previous);
        if (!*last)
            return fib_project_damaged (error, "edits");
    }
    return TRUE;
}
