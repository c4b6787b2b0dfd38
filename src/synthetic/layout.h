#pragma once

#include "synthetic/object.h"

/* Finds room for objects in an image. Each keeps a gap to all others, except one that it is set against. */
typedef struct FibLayout FibLayout;

FibLayout *fib_layout_new (int width, int height, double gap_px);
void fib_layout_free (FibLayout *layout);

/* Both move the object to a random free place and keep its address as the name of that place. They return
 * FALSE when they find none. The second sets it side by side with `partner`, in contact. */
gboolean fib_layout_place (FibLayout *layout, FibSyntheticObject *object, GRand *random);
gboolean fib_layout_place_against (FibLayout *layout, FibSyntheticObject *object, FibSyntheticObject *partner,
                                   GRand *random);

/* Whether the point keeps the gap to every object but `owner`. */
gboolean fib_layout_is_free (const FibLayout *layout, FibPoint point, const FibSyntheticObject *owner);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibLayout, fib_layout_free)
