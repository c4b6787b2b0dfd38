#pragma once

#include <glib.h>
#include <math.h>

static inline gboolean
fib_chance (GRand *random, double share)
{
    return g_rand_double (random) < share;
}

static inline double
fib_between (GRand *random, double least, double most)
{
    return least + (most - least) * g_rand_double (random);
}

/* Every doubling is as likely as any other. */
static inline double
fib_between_ratios (GRand *random, double least, double most)
{
    return least * pow (most / least, g_rand_double (random));
}

/* Between the two in that share of the calls, and else 0. */
static inline double
fib_sometimes (GRand *random, double share, double least, double most)
{
    return fib_chance (random, share) ? fib_between (random, least, most) : 0;
}

/* Nearly normal, with a standard deviation of 1, and quick enough for every pixel: a sum of four bytes. */
static inline float
fib_jitter (GRand *random)
{
    guint32 bits = g_rand_int (random);
    return (float) ((int) ((bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255) + (bits >> 24)) - 510) /
           147.8F;
}
