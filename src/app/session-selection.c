/* What is selected and pointed at in a session. */

#include "app/session-private.h"

/* Finding more objects by their places would hold the window up. */
#define MOST_FOLLOWED 2000

/* With this many objects for each selected one, looking those up beats a pass over all. */
#define SPARSE 50

static int
compare_ids (gconstpointer first, gconstpointer second)
{
    guint a = (*(FibFibre *const *) first)->id, b = (*(FibFibre *const *) second)->id;
    return (a > b) - (a < b);
}

GPtrArray *
fib_session_list_selected (FibSession *self)
{
    GPtrArray *selected = g_ptr_array_new ();
    if (!self->picture)
        return selected;

    const FibResult *result = self->picture->result;
    if (g_hash_table_size (self->selection) > result->fibres->len / SPARSE) {
        for (guint i = 0; i < result->fibres->len; i++)
            if (g_hash_table_contains (self->selection,
                                       GUINT_TO_POINTER (((const FibFibre *) result->fibres->pdata[i])->id)))
                g_ptr_array_add (selected, result->fibres->pdata[i]);
        return selected;
    }

    g_autoptr (GList) ids = g_hash_table_get_keys (self->selection);
    for (const GList *each = ids; each; each = each->next) {
        FibFibre *fibre = fib_result_find (result, GPOINTER_TO_UINT (each->data));
        if (fibre)
            g_ptr_array_add (selected, fibre);
    }
    g_ptr_array_sort (selected, compare_ids);
    return selected;
}

static void
add_objects_at (GHashTable *selection, const FibResult *result, const GArray *places)
{
    g_autofree FibFibre **found = g_new (FibFibre *, places->len);

    fib_result_find_each_at (result, (const FibPoint *) (void *) places->data, places->len, found);
    for (guint i = 0; i < places->len; i++)
        if (found[i])
            g_hash_table_add (selection, GUINT_TO_POINTER (found[i]->id));
}

/* A new recipe numbers the objects afresh, and so may an edit those that it touches. Then the selection
 * follows their places. */
void
fib_session_carry_selection (FibSession *self, const FibResult *to, gboolean ids_hold)
{
    g_autoptr (GPtrArray) selected = fib_session_list_selected (self);
    g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (FibPoint));
    guint next = 0;

    g_hash_table_unref (self->selection);
    self->selection = g_hash_table_new (NULL, NULL);
    if (!to)
        return;
    for (guint i = 0; i < selected->len; i++) {
        const FibFibre *old = selected->pdata[i], *now = NULL;

        while (ids_hold && next < to->fibres->len && (now = to->fibres->pdata[next])->id < old->id)
            next++;
        if (now && now->id == old->id && !fib_rect_is_empty (fib_rect_intersect (now->box, old->box)))
            g_hash_table_add (self->selection, GUINT_TO_POINTER (now->id));
        else
            g_array_append_val (places, old->anchor);
    }
    if (places->len <= MOST_FOLLOWED)
        add_objects_at (self->selection, to, places);
}

static void
replace_selection (FibSession *self, GHashTable *selection)
{
    g_hash_table_unref (self->selection);
    self->selection = selection;
    g_signal_emit_by_name (self, "selection-changed");
}

void
fib_session_select (FibSession *self, const guint *ids, guint count)
{
    GHashTable *selection = g_hash_table_new (NULL, NULL);

    for (guint i = 0; i < count; i++)
        g_hash_table_add (selection, GUINT_TO_POINTER (ids[i]));
    replace_selection (self, selection);
}

void
fib_session_toggle_selected (FibSession *self, guint id)
{
    GHashTable *selection = g_hash_table_new (NULL, NULL);
    g_autoptr (GList) ids = g_hash_table_get_keys (self->selection);

    for (const GList *each = ids; each; each = each->next)
        g_hash_table_add (selection, each->data);
    if (!g_hash_table_remove (selection, GUINT_TO_POINTER (id)))
        g_hash_table_add (selection, GUINT_TO_POINTER (id));
    replace_selection (self, selection);
}

const FibFibre *
fib_session_get_selected_fibre (FibSession *self)
{
    GHashTableIter iter;
    gpointer id = NULL;

    g_hash_table_iter_init (&iter, self->selection);
    if (g_hash_table_size (self->selection) != 1 || !g_hash_table_iter_next (&iter, &id, NULL))
        return NULL;
    return fib_result_find (self->picture->result, GPOINTER_TO_UINT (id));
}

GHashTable *
fib_session_get_selection (FibSession *self)
{
    return self->selection;
}

const FibRung *
fib_session_get_pointed (FibSession *self)
{
    return self->pointing ? &self->pointed : NULL;
}

void
fib_session_point_at (FibSession *self, const FibRung *rung)
{
    self->pointing = rung != NULL;
    if (rung)
        self->pointed = *rung;
    g_signal_emit_by_name (self, "pointed-changed");
}
