#pragma once

#include "base/plane.h"

/* A TIFF of 32-bit labels that is written a page at a time, and appears whole or not at all. Errors name the
 * file and the cause. */
typedef struct FibStackWriter FibStackWriter;

/* `pixels`, of all pages together, decides whether it is a BigTIFF. */
FibStackWriter *fib_stack_writer_new (const char *path, guint64 pixels, GError **error);

/* Discards what was not committed. */
void fib_stack_writer_free (FibStackWriter *writer);

gboolean fib_stack_writer_add (FibStackWriter *writer, const FibPlane *labels, GError **error);
gboolean fib_stack_writer_commit (FibStackWriter *writer, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibStackWriter, fib_stack_writer_free)
