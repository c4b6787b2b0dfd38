/* Before llvmpipe touches a texture or a buffer, it searches the drawing lists of all contexts for it. In
 * Mesa 22.3 nothing stops another thread from rewriting its lists meanwhile, and the search then crashes. So
 * on a software renderer, contexts that share take turns at every call that moves or computes pixels. */

#include "gpu/private.h"

struct FibTurns {
    GMutex turn;
    GMutex next; /* held while waiting for the turn, so that a busy context cannot take it straight back */
};

FibTurns *
fib_turns_new (void)
{
    FibTurns *turns = g_atomic_rc_box_new0 (FibTurns);

    g_mutex_init (&turns->turn);
    g_mutex_init (&turns->next);
    return turns;
}

FibTurns *
fib_turns_ref (FibTurns *turns)
{
    return g_atomic_rc_box_acquire (turns);
}

static void
clear_turns (gpointer data)
{
    FibTurns *turns = data;

    g_mutex_clear (&turns->turn);
    g_mutex_clear (&turns->next);
}

void
fib_turns_unref (FibTurns *turns)
{
    g_atomic_rc_box_release_full (turns, clear_turns);
}

void
fib_gpu_begin_turn (FibGpu *gpu)
{
    if (!gpu->turns || gpu->turn_depth++ > 0)
        return;
    g_mutex_lock (&gpu->turns->next);
    g_mutex_lock (&gpu->turns->turn);
    g_mutex_unlock (&gpu->turns->next);
}

void
fib_gpu_end_turn (FibGpu *gpu)
{
    if (gpu->turns && --gpu->turn_depth == 0)
        g_mutex_unlock (&gpu->turns->turn);
}
