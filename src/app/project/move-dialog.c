#include "app/project/move-dialog.h"

#include "app/accessible.h"

#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct {
    FibWorkspace *workspace; /* the parent keeps it */
    const FibStoredSource *image;
    AdwMessageDialog *dialog;
    AdwComboRow *sample; /* the last stands for a new one */
    GtkEditable *name;
} Form;

static gboolean
wants_new (const Form *form)
{
    return adw_combo_row_get_selected (form->sample) + 1 ==
           g_list_model_get_n_items (adw_combo_row_get_model (form->sample));
}

static void
on_move (const Form *form)
{
    fib_workspace_move (form->workspace, form->image,
                        wants_new (form)
                            ? gtk_editable_get_text (form->name)
                            : gtk_string_object_get_string (adw_combo_row_get_selected_item (form->sample)));
}

static void
update (const Form *form)
{
    gtk_widget_set_sensitive (GTK_WIDGET (form->name), wants_new (form));
    adw_message_dialog_set_response_enabled (form->dialog, "move",
                                             !wants_new (form) || *gtk_editable_get_text (form->name));
}

static GtkStringList *
list_targets (const FibProject *project, const FibStoredSource *image)
{
    GtkStringList *names = gtk_string_list_new (NULL);

    for (guint s = 0; s < project->samples->len; s++) {
        const FibProjectSample *sample = project->samples->pdata[s];
        if (sample != fib_project_sample_of (project, image))
            gtk_string_list_append (names, sample->info.text[FIB_SAMPLE_NAME]);
    }
    gtk_string_list_append (names, _ ("New Sample"));
    return names;
}

void
fib_move_dialog_show (GtkWindow *parent, FibWorkspace *workspace)
{
    const FibStoredSource *image = fib_workspace_get_live (workspace);
    g_autoptr (GtkStringList) names = list_targets (fib_workspace_get_project (workspace), image);
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, _ ("Move to Sample"), image->about.name));
    AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP (adw_preferences_group_new ());
    Form *form = g_new (Form, 1);

    *form = (Form){ workspace, image, dialog,
                    g_object_new (ADW_TYPE_COMBO_ROW, "title", _ ("Sample"), "model", names, NULL),
                    g_object_new (ADW_TYPE_ENTRY_ROW, "title", _ ("Name of the new sample"),
                                  "activates-default", TRUE, NULL) };
    fib_set_accessible_name (form->name, _ ("Name of the new sample"));
    adw_preferences_group_add (group, GTK_WIDGET (form->sample));
    adw_preferences_group_add (group, GTK_WIDGET (form->name));
    adw_message_dialog_set_extra_child (dialog, GTK_WIDGET (group));
    adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "move", _ ("_Move"), NULL);
    adw_message_dialog_set_response_appearance (dialog, "move", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response (dialog, "move");
    g_object_set_data_full (G_OBJECT (dialog), "form", form, g_free);
    g_signal_connect_swapped (dialog, "response::move", G_CALLBACK (on_move), form);
    g_signal_connect_swapped (form->sample, "notify::selected", G_CALLBACK (update), form);
    g_signal_connect_swapped (form->name, "changed", G_CALLBACK (update), form);
    update (form);
    gtk_window_present (GTK_WINDOW (dialog));
    if (wants_new (form))
        gtk_widget_grab_focus (GTK_WIDGET (form->name));
}
