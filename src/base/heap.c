#include "base/heap.h"

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

/* The most that glibc allows. Larger blocks are mapped by themselves, and go back when freed. */
#define MOST_BLOCK_BYTES (32 << 20)
/* Addresses only, until they are used; enough for the tiles of a mosaic. */
#define HEAP_BYTES (768 << 20)
#define USUAL_PADDING_BYTES (128 << 10)

void
fib_heap_suit_images (void)
{
    mallopt (M_MMAP_THRESHOLD, MOST_BLOCK_BYTES);
    mallopt (M_TRIM_THRESHOLD, 2 * HEAP_BYTES);

    /* One block makes the heap grow by its padding, all of which can then be given huge pages. */
    char *start = sbrk (0);
    mallopt (M_TOP_PAD, HEAP_BYTES);
    g_free (g_malloc (MOST_BLOCK_BYTES / 2));
    mallopt (M_TOP_PAD, USUAL_PADDING_BYTES);
    (void) madvise (start, (char *) sbrk (0) - start, MADV_HUGEPAGE);
}

void
fib_heap_suit_block (void *block, gsize size)
{
    gsize lead = (guintptr) block % (gsize) getpagesize ();

    if (size >= MOST_BLOCK_BYTES)
        (void) madvise ((char *) block - lead, size + lead, MADV_HUGEPAGE);
}
#else
void
fib_heap_suit_block (void *block, gsize size)
{
}

void
fib_heap_suit_images (void)
{
}
#endif
