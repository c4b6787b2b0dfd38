#include "app/panel/panel.h"

#include "app/panel/fibre-card.h"
#include "app/panel/histogram-card.h"
#include "app/panel/summary-card.h"
#include "app/panel/table.h"

struct _FibPanel {
    AdwBin parent;

    GtkStack *pages;
    FibSummaryCard *summary;
    FibHistogramCard *histogram;
    FibFibreCard *fibre;
    FibTable *table;

    FibScope *scope;
    gboolean turned; /* to the fibre's page by a selection, not by the user */
};

G_DEFINE_FINAL_TYPE (FibPanel, fib_panel, ADW_TYPE_BIN)

/* The summary gives way to a selected fibre. The histogram stays, as it shows the selection itself. */
static void
follow_selection (FibPanel *self, FibSession *session)
{
    gboolean one = fib_session_get_selected_fibre (session) != NULL;

    if (one && g_str_equal (gtk_stack_get_visible_child_name (self->pages), "summary")) {
        gtk_stack_set_visible_child_name (self->pages, "fibre");
        self->turned = TRUE;
    } else if (!one && self->turned) {
        gtk_stack_set_visible_child_name (self->pages, "summary");
    }
}

static void
on_picture_changed (FibPanel *self, FibSession *session)
{
    if (self->turned)
        follow_selection (self, session);
}

static void
on_page_changed (FibPanel *self)
{
    self->turned = FALSE;
}

static void
on_picked (FibPanel *self)
{
    g_signal_emit_by_name (self, "picked");
}

static void
on_scope_chosen (FibPanel *self, GtkToggleButton *sample)
{
    fib_scope_set_sample (self->scope, gtk_toggle_button_get_active (sample));
}

void
fib_panel_set_workspace (FibPanel *self, FibWorkspace *workspace)
{
    FibSession *session = fib_workspace_get_session (workspace);

    self->scope = fib_scope_new (workspace);
    fib_summary_card_set_scope (self->summary, self->scope);
    fib_histogram_card_set_scope (self->histogram, self->scope);
    fib_fibre_card_set_session (self->fibre, session);
    fib_table_set_scope (self->table, self->scope);
    g_signal_connect_object (session, "selection-changed", G_CALLBACK (follow_selection), self,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (session, "picture-changed", G_CALLBACK (on_picture_changed), self,
                             G_CONNECT_SWAPPED);
}

gboolean
fib_panel_is_current (FibPanel *self)
{
    return fib_scope_is_digested (self->scope) && fib_table_is_current (self->table);
}

static void
fib_panel_finalize (GObject *object)
{
    g_object_unref (FIB_PANEL (object)->scope);
    G_OBJECT_CLASS (fib_panel_parent_class)->finalize (object);
}

static void
fib_panel_class_init (FibPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

    G_OBJECT_CLASS (class)->finalize = fib_panel_finalize;
    g_type_ensure (FIB_TYPE_FIBRE_CARD);
    g_type_ensure (FIB_TYPE_HISTOGRAM_CARD);
    g_type_ensure (FIB_TYPE_SUMMARY_CARD);
    g_type_ensure (FIB_TYPE_TABLE);
    gtk_widget_class_set_template_from_resource (widget_class, "/org/fibresect/Fibresect/panel.ui");
    gtk_widget_class_bind_template_child (widget_class, FibPanel, pages);
    gtk_widget_class_bind_template_child (widget_class, FibPanel, summary);
    gtk_widget_class_bind_template_child (widget_class, FibPanel, histogram);
    gtk_widget_class_bind_template_child (widget_class, FibPanel, fibre);
    gtk_widget_class_bind_template_child (widget_class, FibPanel, table);
    gtk_widget_class_bind_template_callback (widget_class, on_scope_chosen);
    gtk_widget_class_bind_template_callback (widget_class, on_page_changed);
    gtk_widget_class_bind_template_callback (widget_class, on_picked);
    g_signal_new ("picked", FIB_TYPE_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fib_panel_init (FibPanel *self)
{
    gtk_widget_init_template (GTK_WIDGET (self));
}
