#pragma once

/* The one table of keys, from which they are both bound and listed. */

#include <gtk/gtk.h>

typedef enum {
    FIB_KEYS_PROJECT,
    FIB_KEYS_WINDOW,
    FIB_KEYS_CAMERA,
    FIB_KEYS_VIEWS,
    FIB_KEYS_TOOLS,
    FIB_KEYS_CHANGES,
    FIB_KEYS_SELECTED,
    FIB_KEYS_REVIEW,
    FIB_KEYS_TABLE,
    FIB_KEYS_CHARTS,
    FIB_KEYS_GROUP_COUNT,
} FibKeyGroup;

/* Its texts last as long as the program. */
typedef struct {
    FibKeyGroup group;
    const char *title;   /* marked for translation */
    const char *keys;    /* accelerators, with spaces between */
    const char *action;  /* detailed name; NULL where a widget handles the keys itself */
    const char *aliases; /* further keys that nobody needs telling of, such as the keypad's; or NULL */
} FibKey;

/* Of FibKey. */
GArray *fib_keys (void);

/* Keys of the project and the window work everywhere. The others yield to a field that is being typed in. */
void fib_keys_bind (GtkWindow *window);
