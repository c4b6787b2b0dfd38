#include "teach/exercise.h"

#include "base/random.h"
#include "learn/augment.h"

/* The shares of crops that lie on a fibre, that are far off in size, and that are given each hint. */
#define ON_FIBRE 0.6
#define FAR_OFF 0.15
#define HINTED 0.25

/* What each output counts for beside the three parts. Contacts are rare, and a missed one joins two fibres.
 */
#define CONTACT_WEIGHT 1.5F
#define MISSED_CONTACT_WEIGHT 2.0F
#define CORE_WEIGHT 2.0F
#define KIND_WEIGHT 0.3F

#define LEAST_CHANCE 1e-9F

static float
surprise (float target, float chance)
{
    return target > 0 ? -target * logf (MAX (chance, LEAST_CHANCE)) : 0;
}

/* Cross-entropy among outputs that exclude each other. Targets that add up to less than 1 count for less. */
static float
choice_loss (const float *chances, const float *targets, int count, float weight, float *slopes)
{
    float known = 0, loss = 0;

    for (int i = 0; i < count; i++)
        known += targets[i];
    for (int i = 0; i < count; i++) {
        slopes[i] = weight * (known * chances[i] - targets[i]);
        loss += surprise (targets[i], chances[i]);
    }
    return weight * loss;
}

static float
switch_loss (float chance, float yes, float no, float *slope)
{
    *slope = (yes + no) * chance - yes;
    return surprise (yes, chance) + surprise (no, 1 - chance);
}

double
fib_exercise_loss (const float *outputs, const float *targets, gsize count, float *slopes)
{
    double loss = 0;

    for (gsize i = 0; i < count;
         i++, outputs += FIB_OUTPUT_COUNT, targets += FIB_OUTPUT_COUNT, slopes += FIB_OUTPUT_COUNT) {
        float weight = targets[FIB_TARGET_WEIGHT] / (float) count, chances[FIB_OUTPUT_COUNT];
        float wall = targets[FIB_OUTPUT_WALL], lumen = targets[FIB_OUTPUT_LUMEN];
        float contact = targets[FIB_OUTPUT_CONTACT], core = targets[FIB_OUTPUT_CORE];

        fib_network_chances (outputs, chances);
        loss += choice_loss (chances, (float[]){ MAX (0, 1 - wall - lumen), wall, lumen }, FIB_OUTPUT_CONTACT,
                             weight, slopes);
        loss += switch_loss (chances[FIB_OUTPUT_CONTACT],
                             weight * CONTACT_WEIGHT * MISSED_CONTACT_WEIGHT * contact,
                             weight * CONTACT_WEIGHT * (1 - contact), slopes + FIB_OUTPUT_CONTACT);
        loss += switch_loss (chances[FIB_OUTPUT_CORE], weight * CORE_WEIGHT * core,
                             weight * CORE_WEIGHT * (1 - core), slopes + FIB_OUTPUT_CORE);
        loss +=
            choice_loss (chances + FIB_OUTPUT_KIND, targets + FIB_OUTPUT_KIND,
                         FIB_OUTPUT_COUNT - FIB_OUTPUT_KIND, weight * KIND_WEIGHT, slopes + FIB_OUTPUT_KIND);
    }
    return loss;
}

static FibPoint
choose_place (const FibLesson *lesson, GRand *random)
{
    if (lesson->fibres->len && (!lesson->places->len || fib_chance (random, ON_FIBRE))) {
        FibRect box = g_array_index (lesson->fibres, FibLessonFibre,
                                     g_rand_int_range (random, 0, (int) lesson->fibres->len))
                          .box;
        return (FibPoint){ box.x + box.width / 2.0, box.y + box.height / 2.0 };
    }
    return lesson->places->len ? g_array_index (lesson->places, FibPoint,
                                                g_rand_int_range (random, 0, (int) lesson->places->len))
                               : (FibPoint){ 0 };
}

static FibPoint
choose_centre (const FibLesson *lesson, double crop_px, GRand *random)
{
    FibPoint centre = choose_place (lesson, random);
    double rim_x = MIN (0.4 * crop_px, lesson->grey->width / 2.0),
           rim_y = MIN (0.4 * crop_px, lesson->grey->height / 2.0);

    centre.x += crop_px * fib_between (random, -0.35, 0.35);
    centre.y += crop_px * fib_between (random, -0.35, 0.35);
    return (FibPoint){ CLAMP (centre.x, rim_x, lesson->grey->width - rim_x),
                       CLAMP (centre.y, rim_y, lesson->grey->height - rim_y) };
}

double
fib_exercise (FibNet *net, const FibLesson *lesson, FibVariety variety, GRand *random)
{
    FibTensor input = fib_net_input (net);
    g_autoptr (FibPlane) crop = fib_plane_new (FIB_PIXEL_F32, input.width, input.height);
    g_autofree float *targets = g_new (float, fib_plane_count (crop) * FIB_OUTPUT_COUNT);
    double most = fib_chance (random, FAR_OFF) ? variety.zoom * variety.zoom : variety.zoom;
    double zoom = FIB_NETWORK_FIBRE_PX / lesson->fibre_px * fib_between_ratios (random, 1 / most, most);
    FibPoint centre = choose_centre (lesson, input.width / zoom, random);
    int sign = fib_chance (random, variety.inverted) ? -1 : 1;
    FibHints hints = { 0 };

    fib_warp_crop (fib_warp_random (centre, zoom, variety.stretch, random), lesson->grey, lesson->targets,
                   FIB_OUTPUT_COUNT, crop, targets);
    for (gsize i = 0; i < fib_plane_count (crop); i++)
        ((float *) crop->pixels)[i] *= (float) sign;
    fib_vary_tone (crop, variety.tone, random);
    if (fib_chance (random, HINTED))
        hints.hollow = lesson->truth.hollow;
    if (fib_chance (random, HINTED))
        hints.bright = sign * lesson->truth.bright;
    fib_network_fill (input, crop, hints);
    return fib_exercise_loss (fib_net_forward (net).values, targets, fib_plane_count (crop),
                              fib_net_output_slope (net).values);
}
