#pragma once

/* Windows on small drawn sections, and gestures in image coordinates that wait for their outcome. */

#include "analysis/fixture.h"
#include "ui/fixture.h"

#define FIB_UI_POINTS(...) (const FibPoint[]){ __VA_ARGS__ }, G_N_ELEMENTS (((FibPoint[]){ __VA_ARGS__ }))

/* Opens the matter in a new window. */
FibUiFixture fib_ui_show (const FibPlane *matter);
void fib_ui_clear (FibUiFixture *f);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FibUiFixture, fib_ui_clear)

void fib_ui_switch_off (const FibUiFixture *f, FibParam param);

/* Presses, moves through the points and releases; one point is a click. It does not wait. */
void fib_ui_stroke (const FibUiFixture *f, const FibPoint *points, gsize count);

/* Clicks there, and waits until that object alone is selected. */
void fib_ui_pick (const FibUiFixture *f, double x, double y);

/* Until the picture holds this many edits. */
void fib_ui_await_edits (const FibUiFixture *f, guint count);

const FibResult *fib_ui_result (const FibUiFixture *f);

/* Fails if there is none. */
const FibFibre *fib_ui_fibre_at (const FibUiFixture *f, double x, double y);

#define fib_ui_assert_thickness(f, x, y, want, share)                                                        \
    fib_assert_measure (fib_ui_result (f), fib_ui_fibre_at (f, x, y), "wall_thickness_mean", want, share)
