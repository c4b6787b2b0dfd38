#include "benchmark/stalls.h"

#include <time.h>

/* A poll function is handed no data. */
static struct {
    FibStalls worst;
    gint64 woken, paint_begun, paint_ended;
    double woken_cpu_ms, paint_cpu_ms, painting_ms;
    gboolean painting;
} meter;

static double
cpu_ms (void)
{
    struct timespec now;

    clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
    return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

void
fib_stalls_excuse (void)
{
    meter.woken = g_get_monotonic_time ();
    meter.woken_cpu_ms = cpu_ms ();
    meter.painting_ms = 0;
}

static void
note_stall (void)
{
    FibStalls *worst = &meter.worst;
    double used_ms = cpu_ms () - meter.woken_cpu_ms;

    worst->wall_ms = MAX (worst->wall_ms, (double) (g_get_monotonic_time () - meter.woken) / 1e3);
    worst->other_ms = MAX (worst->other_ms, used_ms - meter.painting_ms);
    if (used_ms > worst->cpu_ms) {
        worst->cpu_ms = used_ms;
        worst->painting_ms = meter.painting_ms;
    }
}

static int
poll_and_note (GPollFD *fds, guint count, int timeout)
{
    note_stall ();

    int ready = g_poll (fds, count, timeout);
    fib_stalls_excuse ();
    return ready;
}

static gboolean
on_paint (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
    meter.paint_begun = g_get_monotonic_time ();
    meter.paint_cpu_ms = cpu_ms ();
    meter.painting = TRUE;
    return TRUE;
}

static gboolean
on_painted (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
    if (meter.painting) {
        meter.paint_ended = g_get_monotonic_time ();
        meter.painting_ms += cpu_ms () - meter.paint_cpu_ms;
    }
    meter.painting = FALSE;
    return TRUE;
}

void
fib_stalls_watch (void)
{
    g_signal_add_emission_hook (g_signal_lookup ("paint", GDK_TYPE_FRAME_CLOCK), 0, on_paint, NULL, NULL);
    g_signal_add_emission_hook (g_signal_lookup ("after-paint", GDK_TYPE_FRAME_CLOCK), 0, on_painted, NULL,
                                NULL);
    g_main_context_set_poll_func (NULL, poll_and_note);
    fib_stalls_excuse ();
}

FibStalls
fib_stalls_take (void)
{
    note_stall ();

    FibStalls worst = meter.worst;
    meter.worst = (FibStalls){ 0 };
    fib_stalls_excuse ();
    return worst;
}

gint64
fib_stalls_paint_begun (void)
{
    return meter.paint_begun;
}

gint64
fib_stalls_paint_ended (void)
{
    return meter.paint_ended;
}
