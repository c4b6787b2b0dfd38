#pragma once

#include "edit/board.h"
#include "segment/grey.h"
#include "segment/objects.h"
#include "view/picture.h"

typedef enum {
    FIB_STAGE_LEVEL,
    FIB_STAGE_ARTEFACTS,
    FIB_STAGE_FILTER,
    FIB_STAGE_THRESHOLD,
    FIB_STAGE_SEGMENT,
    FIB_STAGE_LABEL,
    FIB_STAGE_MEASURE,
    FIB_STAGE_EDIT,
    FIB_STAGE_DRAW, /* needed only for a picture */
    FIB_STAGE_COUNT,
} FibStageId;

/* What the stages have made of one document, in their order. Each replaces only its own part. Images cover
 * the analysed region; fibres are in the whole image's coordinates. */
typedef struct {
    FibGpu *gpu;
    GCancellable *cancellable;
    FibDocument *document;

    FibSurvey survey;
    FibPlane *field; /* NULL without a blank margin */
    FibImage *levelled;

    FibImage *mended;
    GPtrArray *bubbles; /* of FibPath */
    FibPlane *measuring_grey;

    FibImage *filtered;
    guint32 histogram[FIB_HISTOGRAM_BINS];

    int threshold;
    FibImage *mask;

    FibSegmentation *segmentation; /* these two are NULL when the document has a checkpoint */

    FibObjects *objects;

    FibBoard *board;
    FibLevels levels;

    FibEdit *replayed; /* the last edit that the board shows, be it by its checkpoint; or NULL */

    FibTexture *channels; /* NULL until the board is first drawn; then good outside its dirty part */
    FibImage *labels;
    FibImage *original; /* made with the channels, but good as long as `levelled` */
} FibWork;

typedef struct {
    const char *label; /* marked for translation */
    /* Whether the two agree in all that this stage reads, apart from the earlier stages' output. */
    gboolean (*same) (const FibDocument *a, const FibDocument *b);
    void (*run) (FibWork *work);
} FibStage;

const FibStage *fib_stage (FibStageId id);

/* Brings the board to the document's edits, undoing those that it has beyond what the two share. */
void fib_work_replay (FibWork *work);

/* Brings the textures up to the board. Those that a picture has are left as they are. */
void fib_work_draw (FibWork *work);

/* Releases all but the context. */
void fib_work_clear (FibWork *work);
