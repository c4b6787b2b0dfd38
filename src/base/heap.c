#include "base/heap.h"

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#if defined(__GLIBC__) && defined(MADV_POPULATE_WRITE)
/* The most that glibc allows. Larger blocks are mapped by themselves, and go back when freed. */
#define MOST_BLOCK_BYTES (32 << 20)
/* Addresses only, until they are used; enough for the tiles of a mosaic. */
#define HEAP_BYTES (768 << 20)
#define USUAL_PADDING_BYTES (128 << 10)
/* One huge page at a time, as other threads cannot map memory meanwhile. */
#define POPULATED_BYTES (2 << 20)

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

typedef struct {
    char *start;
    gsize size;
} Span;

/* Populating changes no contents, so it does no harm if the span is in use, or has been freed. */
static gpointer
populate (gpointer data)
{
    g_autofree Span *span = data;

    for (gsize done = 0; done + POPULATED_BYTES <= span->size; done += POPULATED_BYTES)
        if (madvise (span->start + done, POPULATED_BYTES, MADV_POPULATE_WRITE) != 0)
            break;
    return NULL;
}

void
fib_heap_ready_block (void *block, gsize size)
{
    if (size < MOST_BLOCK_BYTES)
        return;

    Span span = { (char *) block - (guintptr) block % (gsize) getpagesize (), size };
    g_thread_unref (g_thread_new ("pages", populate, g_memdup2 (&span, sizeof span)));
}

void
fib_heap_ready (gsize size)
{
    gsize unused = mallinfo2 ().keepcost;
    fib_heap_ready_block ((char *) sbrk (0) - unused, MIN (size, unused));
}
#else
void
fib_heap_ready_block (void *block, gsize size)
{
}

void
fib_heap_ready (gsize size)
{
}

void
fib_heap_suit_block (void *block, gsize size)
{
}

void
fib_heap_suit_images (void)
{
}
#endif
