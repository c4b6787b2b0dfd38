#include "io/project/records.h"
#include "io/project/values.h"

#include <float.h>

/* Kind, points, lasso, radius, amount, class, text. */
#define EDITS_TYPE "a(sadbddss)"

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
read_edit (GVariant *edits, gsize index, FibRect image, FibEdit *previous)
{
    g_autoptr (GVariant) points = NULL;
    const char *kind = NULL, *given_class = NULL;
    FibGesture gesture = { 0 };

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
fib_edits_unpack (const FibPart *part, FibRect image, guint64 *budget, FibEdit **last, GError **error)
{
    g_autoptr (GVariant) edits = fib_part_to_value (part, EDITS_TYPE, budget, error);

    *last = NULL;
    if (!edits)
        return FALSE;
    for (gsize i = 0; i < g_variant_n_children (edits); i++) {
        g_autoptr (FibEdit) previous = *last;
        *last = read_edit (edits, i, image, previous);
        if (!*last)
            return fib_project_damaged (error, "edits");
    }
    return TRUE;
}
