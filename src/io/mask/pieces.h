#pragma once

/* The connected parts of a mask, and distances within them. A plane of classes is U16, with 0 for the
 * background; one of ids is U32. */

#include "base/plane.h"

/* Distances are in fifths of a pixel, so that a diagonal step is a whole 7. */
#define FIB_STEP 5
#define FIB_DIAGONAL_STEP 7

typedef struct {
    guint16 class;
    guint area;
    guint at_edge; /* of its pixels, on the image's edge */
    int deepest;
} FibPiece;

/* Objects join wherever they meet, and the background only across sides. */
typedef struct {
    FibPlane *ids;   /* of every pixel, from 1 */
    FibPlane *depth; /* U16: to the nearest pixel of another class */
    FibPiece *at;    /* by id */
    guint count;
} FibPieces;

FibPieces *fib_pieces_new (const FibPlane *classes);
void fib_pieces_free (FibPieces *pieces);

/* The share of a piece that its largest disc would cover: 1 for a disc, and little for a band. */
double fib_piece_compactness (const FibPiece *piece);

/* Classes in which ids up to `count` stay apart. */
FibPlane *fib_classes_from_ids (const FibPlane *ids, guint count);

/* The objects, parted wherever they narrow to a neck. */
FibPlane *fib_pieces_part_at_necks (const FibPieces *pieces);

/* Whether an id may take a free pixel. If so, it has it. */
typedef gboolean (*FibGrowthTest) (gsize pixel, guint32 id, int distance, gpointer data);

/* Grows the plane's ids into the pixels that hold 0, the nearest first. */
void fib_ids_grow (FibPlane *plane, FibGrowthTest test, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FibPieces, fib_pieces_free)
