#pragma once

#include "teach/lesson.h"

/* How far crops stray from their lesson. */
typedef struct {
    double zoom;     /* fibres are up to this many times larger or smaller than the network likes, and now and
                        then its square */
    double stretch;  /* the most */
    double tone;     /* as fib_vary_tone() takes it */
    double inverted; /* the share of crops */
} FibVariety;

/* Runs a random crop of the lesson through the net, sets the slope of the outputs, and returns the loss. */
double fib_exercise (FibNet *net, const FibLesson *lesson, FibVariety variety, GRand *random);

/* The mean loss of `count` pixels' outputs against their targets, which run from 0 to 1, and its slope. */
double fib_exercise_loss (const float *outputs, const float *targets, gsize count, float *slopes);
