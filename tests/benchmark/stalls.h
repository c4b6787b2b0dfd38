#pragma once

/* Watches the main loop of a window benchmark. A stall is the time from one poll of the loop to the next. */

#include <gtk/gtk.h>

typedef struct {
    double wall_ms;     /* the longest stall */
    double cpu_ms;      /* the most processor time that the main thread took in one */
    double painting_ms; /* the part of that in which GTK painted */
    double other_ms;    /* the most processor time in one, painting apart */
} FibStalls;

/* Once there is a window. */
void fib_stalls_watch (void);

/* Leaves out the time since the last poll, which was the benchmark's own. */
void fib_stalls_excuse (void);

/* The worst since the last call. */
FibStalls fib_stalls_take (void);

/* When a window last began and last finished painting, on the monotonic clock. */
gint64 fib_stalls_paint_begun (void);
gint64 fib_stalls_paint_ended (void);
