#pragma once

#include "model/path.h"

/* A ring's sides by the rows that they cross, for asking about many points of a long ring. */
typedef struct FibRingIndex FibRingIndex;

/* Borrows the ring. */
FibRingIndex *fib_ring_index_new (const FibPath *ring);
void fib_ring_index_free (FibRingIndex *index);

/* As fib_path_contains(). */
gboolean fib_ring_index_contains (const FibRingIndex *index, FibPoint point);
