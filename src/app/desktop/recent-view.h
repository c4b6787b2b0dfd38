#pragma once

#include "app/window.h"

/* Keeps a menu and a list of the window's filled with the recent files, and adds the action
 * "win.open-recent". `frame` holds the list, and is hidden while that is empty. */
void fib_window_show_recent (FibWindow *window, GMenu *menu, GtkListBox *list, GtkWidget *frame);
