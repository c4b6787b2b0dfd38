/* Prints the tables of the manual's page on accuracy, from synthetic sections with known truth. */

#include "support/score.h"

#include <string.h>

#define SEEDS 3

typedef struct {
    const char *name;
    gsize field; /* a double of the clean style */
    double value;
} Condition;

#define WITH(name, field, value)                                                                             \
    {                                                                                                        \
        name, offsetof (FibSyntheticStyle, field), value                                                     \
    }

static const Condition conditions[] = {
    WITH ("Clean", roughness, 0),
    WITH ("Shading of 40 %", imaging.shading, 0.4),
    WITH ("Walls that differ by 25 % in brightness", brightness_spread, 0.25),
    WITH ("Noise of 20 % of the contrast", imaging.noise, 25),
    WITH ("Blur of 2 px", imaging.blur_px, 2),
    WITH ("Edge glow of 30 %", imaging.edge_glow, 0.3),
    WITH ("Edge glow of 80 %", imaging.edge_glow, 0.8),
    WITH ("Rough walls", roughness, 0.2),
    WITH ("Pinched lumens", pinched, 1),
    WITH ("A pore in each wall", porous, 1),
    WITH ("A crack in each wall", cracked, 1),
    WITH ("Debris in each lumen", littered, 1),
};

static FibScore
score_style (FibEngine *engine, const FibSyntheticStyle *style)
{
    FibScore score = { 0 };

    for (guint32 seed = 101; seed < 101 + SEEDS; seed++) {
        g_autoptr (FibSynthetic) section = fib_synthetic_new (style, seed);
        g_autoptr (FibResult) result = fib_test_analyse (engine, section->source, NULL);
        fib_score_add (&score, section, result);
    }
    return score;
}

static void
print_errors (FibEngine *engine, const char *only)
{
    g_print ("| Section | Fibres |");
    for (FibScored scored = 0; scored < FIB_SCORED_COUNT; scored++)
        g_print (" %s |", fib_scored_id (scored));
    g_print ("\n|---|---|---|---|---|---|---|---|\n");

    for (gsize i = 0; i < G_N_ELEMENTS (conditions); i++) {
        if (!strstr (conditions[i].name, only))
            continue;

        FibSyntheticStyle style = fib_synthetic_style_clean (2560, 1920);
        G_STRUCT_MEMBER (double, &style, conditions[i].field) = conditions[i].value;
        g_auto (FibScore) score = score_style (engine, &style);

        g_print ("| %s | %u of %u |", conditions[i].name, score.errors[0]->len, score.fibres);
        for (FibScored scored = 0; scored < FIB_SCORED_COUNT; scored++)
            g_print (" %+.2f (%.2f) |", fib_score_bias (&score, scored), fib_score_p95 (&score, scored));
        g_print ("\n");
    }
}

static void
print_outcome (FibEngine *engine, const char *only, const char *name, const FibSyntheticStyle *style)
{
    if (!strstr (name, only))
        return;

    g_auto (FibScore) score = score_style (engine, style);

    g_print ("| %s | %u | %.1f | %.1f | %.1f |\n", name, score.fibres, 100.0 * score.right / score.fibres,
             100.0 * score.silent / score.fibres, 100.0 * score.marked / score.fibres);
}

static void
print_outcomes (FibEngine *engine, const char *only)
{
    FibSyntheticStyle typical = fib_synthetic_style_typical (2560, 1920), crowded = typical, faint = typical,
                      large = typical;

    crowded.fibres *= 2;
    crowded.touching = 0.8;
    crowded.roughness = 0.15;
    faint.imaging.contrast = 60;
    faint.imaging.noise = 15;
    faint.imaging.shading = 0.3;
    large.fibres /= 4;
    large.least_width_px *= 2;
    large.most_width_px *= 2;
    large.least_wall_px *= 2;
    large.most_wall_px *= 2;

    g_print ("\n| Section | Whole fibres | Right, %% | Wrong and not marked, %% | Marked, %% "
             "|\n|---|---|---|---|---|\n");
    print_outcome (engine, only, "Typical", &typical);
    print_outcome (engine, only, "Twice as many, most touching, rough", &crowded);
    print_outcome (engine, only, "Noise of 25 % of the contrast", &faint);
    print_outcome (engine, only, "Twice the size", &large);
}

/* With an argument, prints only the rows whose names hold it. */
int
main (int argc, char **argv)
{
    g_autoptr (GError) error = NULL;
    g_autoptr (FibEngine) engine = fib_engine_new (&error);

    g_assert_no_error (error);
    print_errors (engine, argc > 1 ? argv[1] : "");
    print_outcomes (engine, argc > 1 ? argv[1] : "");
    return 0;
}
