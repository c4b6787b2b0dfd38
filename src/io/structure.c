#include "io/structure.h"

#define PLANES FIB_STRUCTURE_MOST_PLANES

/* Levels are compared between blocks this large and this far apart. */
#define BLOCK_PX 4
#define LAG_PX 12
#define SAMPLES_A_SIDE 64

/* Noise counts as at least this share of the signal's variance, so that drawings compare too. */
#define LEAST_NOISE_SHARE 1e-4

#define POWER_ROUNDS 50

/* The change from one block to another, for the black and for the white squares of a chessboard. The two have
 * the signal in common, but not the noise. */
static void
change_between (const FibPlane *plane, int x, int y, int step_x, int step_y, double halves[2])
{
    halves[0] = halves[1] = 0;
    for (int v = y; v < y + BLOCK_PX; v++)
        for (int u = x; u < x + BLOCK_PX; u++)
            halves[(u + v) % 2] +=
                fib_plane_get (plane, u + step_x, v + step_y) - fib_plane_get (plane, u, v);
}

static void
add_change (FibStructure *structure, double changes[PLANES][2])
{
    for (int a = 0; a < PLANES; a++) {
        for (int b = 0; b < PLANES; b++) {
            structure->signal[a][b] += (changes[a][0] * changes[b][1] + changes[a][1] * changes[b][0]) / 2;
            structure->noise[a][b] += (changes[a][0] - changes[a][1]) * (changes[b][0] - changes[b][1]) / 2;
        }
    }
}

FibStructure
fib_structure_of (FibPlane *const *planes, int count)
{
    FibStructure structure = { 0 };
    int width = planes[0]->width - LAG_PX - BLOCK_PX, height = planes[0]->height - LAG_PX - BLOCK_PX;

    for (int y = 0; y < height; y += fib_div_up (height, SAMPLES_A_SIDE)) {
        for (int x = 0; x < width; x += fib_div_up (width, SAMPLES_A_SIDE)) {
            for (int down = 0; down <= 1; down++) {
                double changes[PLANES][2] = { 0 };
                for (int i = 0; i < count; i++)
                    change_between (planes[i], x, y, down ? 0 : LAG_PX, down ? LAG_PX : 0, changes[i]);
                add_change (&structure, changes);
            }
        }
    }
    return structure;
}

static double
variance (const double covariances[PLANES][PLANES], const double *weights)
{
    double sum = 0;

    for (int a = 0; a < PLANES; a++)
        for (int b = 0; b < PLANES; b++)
            sum += weights[a] * covariances[a][b] * weights[b];
    return MAX (sum, 0);
}

double
fib_structure_signal (const FibStructure *structure, const double *weights)
{
    return variance (structure->signal, weights);
}

double
fib_structure_clarity (const FibStructure *structure, const double *weights)
{
    double signal = variance (structure->signal, weights), noise = variance (structure->noise, weights);
    return signal > 0 ? sqrt (signal / MAX (noise, LEAST_NOISE_SHARE * signal)) : 0;
}

void
fib_structure_best_mixture (const FibStructure *structure, double *weights)
{
    int strongest = 0;

    for (int a = 0; a < PLANES; a++)
        if (structure->signal[a][a] > structure->signal[strongest][strongest])
            strongest = a;
    for (int a = 0; a < PLANES; a++)
        weights[a] = a == strongest;
    for (int round = 0; round < POWER_ROUNDS; round++) {
        double next[PLANES] = { 0 }, size = 0;

        for (int a = 0; a < PLANES; a++) {
            for (int b = 0; b < PLANES; b++)
                next[a] += structure->signal[a][b] * weights[b];
            size += fabs (next[a]);
        }
        for (int a = 0; a < PLANES; a++)
            weights[a] = size > 0 ? next[a] / size : 0;
    }
}
