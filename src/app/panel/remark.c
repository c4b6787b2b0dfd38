#include "app/panel/remark.h"

#include <glib/gi18n.h>

static char *
join (const char *const *parts, gsize count)
{
    GString *text = g_string_new (NULL);

    for (gsize i = 0; i < count; i++)
        if (parts[i] && *parts[i])
            g_string_append_printf (text, "%s%s", text->len ? "; " : "", parts[i]);
    return g_string_free (text, text->len == 0);
}

const char *
fib_remark_left_out (const FibFibre *fibre)
{
    if (fibre->included)
        return NULL;
    if (fibre->marks.verdict == FIB_VERDICT_EXCLUDE)
        return _ ("Left out by hand");
    return fibre->at_edge ? _ ("Left out: at the edge") : _ ("Left out");
}

char *
fib_remark_by_hand (const FibFibre *fibre)
{
    const char *parts[4] = { NULL };

    if (fibre->marks.reshaped)
        parts[0] = _ ("Reshaped by hand");
    if (fibre->marks.class_given)
        parts[1] = _ ("Class set by hand");
    if (fibre->marks.verdict == FIB_VERDICT_INCLUDE)
        parts[2] = _ ("Included by hand");
    if (fibre->marks.accepted)
        parts[3] = _ ("Reviewed");
    return join (parts, G_N_ELEMENTS (parts));
}

char *
fib_remark_in_full (const FibFibre *fibre)
{
    g_autofree char *doubts = fib_doubts_describe (fibre->doubts, TRUE);
    g_autofree char *by_hand = fib_remark_by_hand (fibre);
    const char *const parts[] = { fibre->marks.note, fib_remark_left_out (fibre), doubts, by_hand };

    return join (parts, G_N_ELEMENTS (parts));
}
