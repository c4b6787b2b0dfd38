#pragma once

/* The small values that edits and fibres have in common. */

#include "model/fibre.h"

/* An "ad" of x and y in turn. */
GVariant *fib_points_to_value (const FibPoint *points, int count);

/* Borrowed from the value. FALSE if there are too many, or one is not within `bounds`. */
gboolean fib_points_from_value (GVariant *value, FibRect bounds, const FibPoint **points, int *count);

gboolean fib_point_is_within (FibPoint point, FibRect bounds);

/* Where a gesture's points may lie. */
FibRect fib_gesture_bounds (FibRect image);

/* FIB_CLASS_UNKNOWN is the empty word. */
const char *fib_class_to_word (FibClass kind);
gboolean fib_class_from_word (const char *word, FibClass *kind);

/* An "as" of keys. */
GVariant *fib_doubts_to_value (FibDoubts doubts);
gboolean fib_doubts_from_value (GVariant *value, FibDoubts *doubts);

/* An "s", in which NULL is empty. */
GVariant *fib_text_to_value (const char *text);
