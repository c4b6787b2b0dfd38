#include "teach/course.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/random.h"
#include "learn/trainer.h"
#include "synthetic/varied/varied.h"
#include "teach/exercise.h"

#include <glib/gi18n.h>

typedef struct {
    int side, batch;
    double rate, fresh_rate; /* from a model, and from random weights */
    FibVariety variety;
    double synthetic; /* the share of the crops */
} Plan;

static const Plan plans[] = {
    [FIB_COURSE_SPECIAL] = { 96, 4, 0.0012, 0.012, { 1.45, 1.25, 1, 0 }, 0 },
    [FIB_COURSE_GENERAL] = { 112, 8, 0.005, 0.01, { 1.5, 1.3, 1, 0.15 }, 0.72 },
};

/* The rate rises over so many steps, holds, and falls to nothing over this share of them all. */
#define WARMING_STEPS 40
#define COOLING_SHARE 0.6

/* So many synthetic sections are in use at a time, and every few steps the oldest few give way. Each then
 * serves about twenty crops, which cover it twice. */
#define SECTIONS 96
#define RENEWED 4
#define RENEWAL_STEPS 16
#define SECTION_SIDE 400
#define SECTION_FIBRE_PX 44

#define LOSS_MEMORY_STEPS 100

typedef struct {
    const FibCourse *course;
    const Plan *plan;
    FibLesson *sections[SECTIONS];
    guint drawn;
} Class;

static void
draw_section (guint index, gpointer data)
{
    Class *class = data;
    guint32 number = class->drawn + index;
    g_autoptr (GRand) random = g_rand_new_with_seed_array ((guint32[]){ class->course->seed, number }, 2);
    g_autoptr (FibExample) example =
        fib_varied_new (fib_varied_specimen (random), SECTION_SIDE, SECTION_FIBRE_PX, random);
    double fibre_px = fib_example_fibre_px (example);

    g_clear_pointer (&class->sections[number % SECTIONS], fib_lesson_free);
    class->sections[number % SECTIONS] = fib_lesson_new (example, fibre_px > 0 ? fibre_px : SECTION_FIBRE_PX);
}

static void
draw_sections (Class *class, guint count)
{
    fib_parallel_for (count, draw_section, class, NULL);
    class->drawn += count;
}

/* A lesson of a hundred fibres has more to tell than one of four, but not 25 times more. */
static double
worth (const FibLesson *lesson)
{
    return sqrt (1 + lesson->fibres->len);
}

static const FibLesson *
choose_lesson (const GPtrArray *lessons, GRand *random)
{
    double left = 0;
    guint chosen = 0;

    for (guint i = 0; i < lessons->len; i++)
        left += worth (lessons->pdata[i]);
    left *= g_rand_double (random);
    for (; chosen + 1 < lessons->len && left >= worth (lessons->pdata[chosen]); chosen++)
        left -= worth (lessons->pdata[chosen]);
    return lessons->pdata[chosen];
}

static double
exercise (FibNet *net, GRand *random, gpointer data)
{
    const Class *class = data;
    const GPtrArray *lessons = class->course->lessons;
    FibVariety variety = class->plan->variety;

    if (lessons->len > 0 && !fib_chance (random, class->plan->synthetic))
        return fib_exercise (net, choose_lesson (lessons, random), variety, random);
    /* These come in both polarities already, and their shadows must stay dark. */
    variety.inverted = 0;
    return fib_exercise (net, class->sections[g_rand_int_range (random, 0, SECTIONS)], variety, random);
}

static double
rate_at (const Class *class, int step)
{
    const FibCourse *course = class->course;
    double warm = MIN (1, (step + 1.0) / WARMING_STEPS),
           cool = MIN (1, (course->steps - step) / (COOLING_SHARE * course->steps));

    return warm * cool * (course->from ? class->plan->rate : class->plan->fresh_rate);
}

float *
fib_course_run (const FibCourse *course, GCancellable *cancellable, GError **error)
{
    const FibNetShape *shape = fib_network_shape ();
    Class class = { course, &plans[course->kind] };
    g_autofree float *fresh = course->from ? NULL : fib_net_random_weights (shape, course->seed);
    g_autoptr (FibTrainer) trainer =
        fib_trainer_new (shape, course->from ? course->from->weights : fresh, class.plan->side,
                         class.plan->batch, course->seed + course->steps_before);
    double loss = 0;

    for (int step = 0; step < course->steps && isfinite (loss) && !g_cancellable_is_cancelled (cancellable);
         step++) {
        if (class.plan->synthetic > 0 && step % RENEWAL_STEPS == 0)
            draw_sections (&class, step ? RENEWED : SECTIONS);
        loss += (fib_trainer_step (trainer, rate_at (&class, step), exercise, &class) - loss) /
                MIN (step + 1, LOSS_MEMORY_STEPS);
        if (course->report && isfinite (loss))
            course->report (course->steps_before + step + 1, loss, fib_trainer_weights (trainer),
                            course->data);
    }
    for (int i = 0; i < SECTIONS; i++)
        g_clear_pointer (&class.sections[i], fib_lesson_free);
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
    if (!isfinite (loss)) {
        g_set_error_literal (error, FIB_ERROR, FIB_ERROR_LIMIT,
                             _ ("Teaching diverged; try another seed, or another model to start from"));
        return NULL;
    }
    return g_memdup2 (fib_trainer_weights (trainer), fib_net_weight_count (shape) * sizeof (float));
}
