#pragma once

/* Compares what the engine finds in synthetic sections with their truth. */

#include "engine/engine.h"
#include "synthetic/section.h"

typedef enum {
    FIB_SCORED_THICKNESS,
    FIB_SCORED_THICKNESS_SD,
    FIB_SCORED_WALL_AREA,
    FIB_SCORED_LUMEN_AREA,
    FIB_SCORED_OUTER_PERIMETER,
    FIB_SCORED_LUMEN_PERIMETER,
    FIB_SCORED_COUNT,
} FibScored;

/* A whole fibre is right when it is included with its true class, and its wall area and mean thickness are
 * within 10 % and 5 % (or 0.4 pixels). */
typedef struct {
    guint fibres, right;
    guint silent; /* wrong, missed or invented, and not marked for review */
    guint marked;
    GArray *errors[FIB_SCORED_COUNT]; /* relative, of the intact fibres that were found as such */
} FibScore;

/* The result for a source, in pixels. With NULL for `recipe`, the default. Any failure is fatal. */
FibResult *fib_test_analyse (FibEngine *engine, FibSource *source, const FibRecipe *recipe);

/* A measure by its id. */
double fib_test_measure (const FibResult *result, const FibFibre *fibre, const char *id);

/* `score` starts zeroed. */
void fib_score_add (FibScore *score, const FibSynthetic *section, const FibResult *result);
void fib_score_clear (FibScore *score);

const char *fib_scored_id (FibScored scored);

/* Both in per cent: the mean error, and the size that 95 % of errors stay under. */
double fib_score_bias (const FibScore *score, FibScored scored);
double fib_score_p95 (const FibScore *score, FibScored scored);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FibScore, fib_score_clear)
