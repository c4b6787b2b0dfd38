#pragma once

#include <glib.h>

/* Makes the main thread's heap quick for planes and for a software renderer's textures, in which page faults
 * would otherwise take a fifth of an analysis. Freed memory is then kept for reuse. Call it before there are
 * other threads. Does nothing where the C library or the kernel offers no means. */
void fib_heap_suit_images (void);

/* The same for a block too large for the heap, before it is first used. */
void fib_heap_suit_block (void *block, gsize size);

/* Has another thread take the page faults of a large block that will be filled bit by bit; or of so much of
 * that heap as is about to be needed. */
void fib_heap_ready_block (void *block, gsize size);
void fib_heap_ready (gsize size);
