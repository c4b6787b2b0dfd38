#pragma once

#include "model/model.h"
#include "teach/lesson.h"

#include <gio/gio.h>

typedef enum {
    FIB_COURSE_SPECIAL, /* on the lessons alone, for one kind of specimen */
    FIB_COURSE_GENERAL, /* on them and on endless synthetic sections, as the built-in model is trained */
} FibCourseKind;

typedef struct {
    FibCourseKind kind;
    const GPtrArray *lessons; /* of FibLesson; only a general course may have none */
    const FibModel *from;     /* or NULL for random weights */
    int steps;
    int steps_before; /* of an earlier course that this goes on from */
    guint32 seed;

    /* Called after each step with the weights so far and the recent mean loss; or NULL. */
    void (*report) (int step, double loss, const float *weights, gpointer data);
    gpointer data;
} FibCourse;

/* Returns the weights, which are the same for the same course on the same machine. Fails if it is cancelled
 * or diverges. */
float *fib_course_run (const FibCourse *course, GCancellable *cancellable, GError **error);
