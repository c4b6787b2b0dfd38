#pragma once

#include "base/plane.h"

/* A snapshot of a U32 or U8 plane of ids, as the runs of each row. Immutable, and reference counted across
 * threads. */
typedef struct FibIdRuns FibIdRuns;

/* Shares what lies outside `changed` with `before`, an earlier snapshot of the same plane or NULL. */
FibIdRuns *fib_id_runs_new (const FibPlane *ids, const FibIdRuns *before, FibRect changed);
FibIdRuns *fib_id_runs_ref (FibIdRuns *runs);
void fib_id_runs_unref (FibIdRuns *runs);

FibRect fib_id_runs_rect (const FibIdRuns *runs);

/* The plane again. Where it is zero it is never written to, and so may take no memory. */
FibPlane *fib_id_runs_plane (const FibIdRuns *runs);

/* A part of a level, as a pyramid counts them: each pixel has the id in the middle of its square. */
FibPlane *fib_id_runs_crop (const FibIdRuns *runs, int level, FibRect part);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibIdRuns, fib_id_runs_unref)
