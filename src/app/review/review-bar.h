#pragma once

#include "app/canvas/canvas.h"

#include <adwaita.h>

/* Leads through the doubtful objects, below the canvas. The one under review is the selected one, and all
 * tools work meanwhile. */
#define FIB_TYPE_REVIEW_BAR (fib_review_bar_get_type ())
G_DECLARE_FINAL_TYPE (FibReviewBar, fib_review_bar, FIB, REVIEW_BAR, AdwBin)

void fib_review_bar_attach (FibReviewBar *self, FibSession *session, FibCanvas *canvas);

/* To the next object or the previous; the first step starts the review, at the worst. */
void fib_review_bar_step (FibReviewBar *self, int direction);

/* FALSE if there was no review to end. */
gboolean fib_review_bar_stop (FibReviewBar *self);

/* Accepts, excludes or deletes the selected objects, and in a review goes on to the next. */
void fib_review_bar_decide (FibReviewBar *self, FibEditKind kind);

/* Of the selected object. The review stays there, to show the outcome. */
void fib_review_bar_take_alternative (FibReviewBar *self);
