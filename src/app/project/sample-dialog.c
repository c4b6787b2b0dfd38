#include "app/project/sample-dialog.h"

#include "app/accessible.h"

#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct {
    FibWorkspace *workspace; /* the parent keeps it */
    const FibStoredSource *image;
    GtkEditable *fields[FIB_SAMPLE_FIELD_COUNT];
} Form;

static void
on_apply (AdwMessageDialog *dialog, const char *response, const Form *form)
{
    g_auto (FibSampleInfo) info = fib_sample_info_new ("");

    for (FibSampleField field = 0; field < FIB_SAMPLE_FIELD_COUNT; field++)
        fib_sample_info_set (&info, field, gtk_editable_get_text (form->fields[field]));
    fib_workspace_describe_sample (form->workspace, form->image, &info);
}

static void
on_name_changed (GtkEditable *name, AdwMessageDialog *dialog)
{
    adw_message_dialog_set_response_enabled (dialog, "apply", *gtk_editable_get_text (name) != '\0');
}

void
fib_sample_dialog_show (GtkWindow *parent, FibWorkspace *workspace, const FibStoredSource *image)
{
    const FibProjectSample *sample = fib_project_sample_of (fib_workspace_get_project (workspace), image);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, _ ("Sample"), NULL));
    GtkWidget *group = adw_preferences_group_new ();
    Form *form = g_new (Form, 1);

    *form = (Form){ workspace, image };
    for (FibSampleField field = 0; field < FIB_SAMPLE_FIELD_COUNT; field++) {
        form->fields[field] =
            g_object_new (ADW_TYPE_ENTRY_ROW, "title", fib_sample_field_label (field), "text",
                          sample->info.text[field], "activates-default", TRUE, NULL);
        fib_set_accessible_name (form->fields[field], fib_sample_field_label (field));
        adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), GTK_WIDGET (form->fields[field]));
    }
    adw_message_dialog_set_extra_child (dialog, group);
    adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "apply", _ ("_Apply"), NULL);
    adw_message_dialog_set_response_appearance (dialog, "apply", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response (dialog, "apply");
    g_object_set_data_full (G_OBJECT (dialog), "form", form, g_free);
    g_signal_connect (dialog, "response::apply", G_CALLBACK (on_apply), form);
    g_signal_connect (form->fields[FIB_SAMPLE_NAME], "changed", G_CALLBACK (on_name_changed), dialog);
    gtk_window_present (GTK_WINDOW (dialog));
    gtk_widget_grab_focus (GTK_WIDGET (form->fields[FIB_SAMPLE_NAME]));
}
