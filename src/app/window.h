#pragma once

#include "app/canvas/viewer.h"
#include "app/project/workspace.h"

/* Owns a session, hands it to the widgets, and shows the page that suits its state. */
#define FIB_TYPE_WINDOW (fib_window_get_type ())
G_DECLARE_FINAL_TYPE (FibWindow, fib_window, FIB, WINDOW, AdwApplicationWindow)

FibWindow *fib_window_new (GtkApplication *application);
FibSession *fib_window_get_session (FibWindow *self);
FibWorkspace *fib_window_get_workspace (FibWindow *self);
FibViewer *fib_window_get_viewer (FibWindow *self);

/* As fib_workspace_open(). */
void fib_window_open (FibWindow *self, GFile *const *files, guint count);

/* Shows the field for it, ready to type in. */
void fib_window_ask_pixel_size (FibWindow *self);

/* A passing note, in plain text. */
void fib_window_tell (FibWindow *self, const char *text);

/* Moves the focus to the picture, which applies what was typed in a field. */
void fib_window_leave_fields (FibWindow *self);

/* The actions of these names, up to NULL. */
void fib_window_enable (FibWindow *self, const char *const *names, gboolean enabled);
