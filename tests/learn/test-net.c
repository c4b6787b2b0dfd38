/* The network against plain C in doubles, and its gradient against finite differences of that. */

#include "base/random.h"
#include "learn/predict.h"
#include "learn/trainer.h"

#include <string.h>

/* Odd widths, so that no layer fills the processor's vectors. */
static const FibNetShape small = { 2, 3, 3, { 5, 7, 18 } };

typedef struct {
    int width, height, channels;
    double *values;
} Plain;

static Plain
plain_new (GPtrArray *owner, int width, int height, int channels)
{
    Plain plain = { width, height, channels, g_new0 (double, (gsize) width *height *channels) };
    g_ptr_array_add (owner, plain.values);
    return plain;
}

static double *
cell (Plain plain, int x, int y, int channel)
{
    return &plain.values[(y * plain.width + x) * plain.channels + channel];
}

static Plain
plain_conv (GPtrArray *owner, Plain in, int outputs, int side, gboolean rectified, const double **weights)
{
    Plain out = plain_new (owner, in.width, in.height, outputs);
    int fan_in = side * side * in.channels;

    for (int i = 0; i < in.width * in.height * outputs; i++) {
        int o = i % outputs, x = i / outputs % in.width, y = i / outputs / in.width;
        double sum = (*weights)[outputs * fan_in + o];

        for (int k = 0; k < fan_in; k++) {
            int u = x + k / in.channels % side - side / 2, v = y + k / in.channels / side - side / 2;
            if (u >= 0 && v >= 0 && u < in.width && v < in.height)
                sum += (*weights)[o * fan_in + k] * *cell (in, u, v, k % in.channels);
        }
        out.values[i] = rectified ? MAX (0, sum) : sum;
    }
    *weights += (gsize) outputs * (fan_in + 1);
    return out;
}

static Plain
plain_net (GPtrArray *owner, const FibNetShape *shape, const double *weights, Plain now)
{
    Plain kept[FIB_NET_MOST_LEVELS] = { { 0 } };

    for (int level = 0; level < shape->levels; level++) {
        if (level) {
            Plain pooled = plain_new (owner, now.width / 2, now.height / 2, now.channels);
            for (int i = 0; i < now.width * now.height * now.channels; i++) {
                double *to = cell (pooled, i / now.channels % now.width / 2, i / now.channels / now.width / 2,
                                   i % now.channels);
                *to = MAX (*to, now.values[i]);
            }
            now = pooled;
        }
        now = plain_conv (owner, now, shape->widths[level], 3, TRUE, &weights);
        kept[level] = now = plain_conv (owner, now, shape->widths[level], 3, TRUE, &weights);
    }
    for (int level = shape->levels - 2; level >= 0; level--) {
        Plain coarse = plain_conv (owner, now, shape->widths[level], 1, FALSE, &weights), sum = kept[level];
        for (int i = 0; i < sum.width * sum.height * sum.channels; i++)
            sum.values[i] += *cell (coarse, i / sum.channels % sum.width / 2,
                                    i / sum.channels / sum.width / 2, i % sum.channels);
        now = plain_conv (owner, sum, shape->widths[level], 3, TRUE, &weights);
    }
    return plain_conv (owner, now, shape->outputs, 1, FALSE, &weights);
}

static double *
widen (const float *values, gsize count)
{
    double *wide = g_new0 (double, count);
    for (gsize i = 0; i < count; i++)
        wide[i] = values[i];
    return wide;
}

static void
fill_randomly (float *values, gsize count, GRand *random)
{
    for (gsize i = 0; i < count; i++)
        values[i] = (float) fib_between (random, -1, 1);
}

/* With biases, which fresh weights lack. */
static float *
shaken_weights (const FibNetShape *shape, GRand *random)
{
    float *weights = fib_net_random_weights (shape, g_rand_int (random));

    for (gsize i = 0; i < fib_net_weight_count (shape); i++)
        weights[i] += (float) fib_between (random, -0.05, 0.05);
    return weights;
}

static void
test_forward (void)
{
    const FibNetShape shapes[] = { small, { 1, 1, 1, { 4 } }, { 3, 9, 5, { 16, 32, 3, 17, 8 } } };
    g_autoptr (GRand) random = g_rand_new_with_seed (1);

    for (gsize n = 0; n < 2 * G_N_ELEMENTS (shapes); n++) {
        const FibNetShape *shape = &shapes[n / 2];
        g_autoptr (FibNet) net = fib_net_new (shape, 32, 16, n % 2);
        g_autoptr (GPtrArray) owner = g_ptr_array_new_with_free_func (g_free);
        g_autofree float *weights = shaken_weights (shape, random);
        FibTensor input = fib_net_input (net);

        fill_randomly (input.values, fib_tensor_count (input), random);
        g_autofree double *wide = widen (weights, fib_net_weight_count (shape)),
                          *given = widen (input.values, fib_tensor_count (input));
        Plain want = plain_net (owner, shape, wide, (Plain){ 32, 16, shape->inputs, given });

        fib_net_load (net, weights);
        FibTensor got = fib_net_forward (net);
        for (gsize i = 0; i < fib_tensor_count (got); i++)
            g_assert_cmpfloat_with_epsilon (got.values[i], want.values[i], 1e-4);
    }
}

static double
plain_loss (const double *weights, Plain input, FibTensor slope)
{
    g_autoptr (GPtrArray) owner = g_ptr_array_new_with_free_func (g_free);
    Plain output = plain_net (owner, &small, weights, input);
    double loss = 0;

    for (gsize i = 0; i < fib_tensor_count (slope); i++)
        loss += slope.values[i] * output.values[i];
    return loss;
}

static void
test_gradient (void)
{
    g_autoptr (GRand) random = g_rand_new_with_seed (2);
    g_autoptr (FibNet) net = fib_net_new (&small, 12, 8, TRUE);
    gsize count = fib_net_weight_count (&small);
    g_autofree float *weights = shaken_weights (&small, random), *gradient = g_new0 (float, count);
    FibTensor input = fib_net_input (net), slope = fib_net_output_slope (net);
    g_autofree float *wanted = g_new0 (float, fib_tensor_count (slope));
    FibNetLayer layers[FIB_NET_MOST_LAYERS];

    fill_randomly (input.values, fib_tensor_count (input), random);
    fill_randomly (wanted, fib_tensor_count (slope), random);
    fib_net_load (net, weights);
    /* Twice, as gradients add up. */
    for (int round = 0; round < 2; round++) {
        fib_net_forward (net);
        memcpy (slope.values, wanted, fib_tensor_count (slope) * sizeof (float));
        fib_net_backward (net, gradient);
    }

    g_autofree double *wide = widen (weights, count), *given = widen (input.values, fib_tensor_count (input));
    Plain plain = { 12, 8, small.inputs, given };
    slope.values = wanted;

    double base = plain_loss (wide, plain, slope);
    for (int layer = fib_net_layers (&small, layers) - 1; layer >= 0; layer--) {
        int own = (int) fib_conv_weight_count (layers[layer].conv), outputs = layers[layer].conv.outputs;
        double size = 0;

        for (int trial = 0; trial < 16; trial++) {
            gsize i = layers[layer].first + g_rand_int_range (random, trial < 4 ? own - outputs : 0, own);

            wide[i] += 1e-7;
            double want = (plain_loss (wide, plain, slope) - base) / 1e-7;
            wide[i] = weights[i];
            g_assert_cmpfloat_with_epsilon (gradient[i] / 2, want, 1e-4 * (1 + fabs (want)));
            size += fabs (want);
        }
        g_assert_cmpfloat (size, >, 0.01);
    }
}

/* The first output is to be the input three pixels to the left, which no single layer can reach. */
static double
copy_from_the_left (FibNet *net, GRand *random, gpointer unused)
{
    FibTensor input = fib_net_input (net), slope = fib_net_output_slope (net);
    double loss = 0;

    fill_randomly (input.values, fib_tensor_count (input), random);
    FibTensor output = fib_net_forward (net);
    for (int y = 0; y < input.height; y++) {
        for (int x = 0; x < input.width; x++) {
            float off = *fib_tensor_at (output, x, y) - (x < 3 ? 0 : *fib_tensor_at (input, x - 3, y));
            *fib_tensor_at (slope, x, y) = off;
            loss += off * off / (float) (input.width * input.height);
        }
    }
    return loss;
}

static void
test_learns (void)
{
    const FibNetShape tiny = { 1, 1, 2, { 8, 8 } };
    g_autofree float *start = fib_net_random_weights (&tiny, 3);
    g_autoptr (FibTrainer) first = fib_trainer_new (&tiny, start, 16, 3, 7),
                           second = fib_trainer_new (&tiny, start, 16, 3, 7);
    double loss = 0;

    for (int step = 0; step < 300; step++) {
        loss = fib_trainer_step (first, 0.04 * (300 - step) / 300, copy_from_the_left, NULL);
        g_assert_cmpfloat (fib_trainer_step (second, 0.04 * (300 - step) / 300, copy_from_the_left, NULL), ==,
                           loss);
    }
    /* Guessing 0 loses 0.27. */
    g_assert_cmpfloat (loss, <, 0.01);
    g_assert_cmpmem (fib_trainer_weights (first), fib_net_weight_count (&tiny) * sizeof (float),
                     fib_trainer_weights (second), fib_net_weight_count (&tiny) * sizeof (float));
    g_assert_false (isfinite (fib_trainer_step (first, INFINITY, copy_from_the_left, NULL)));
}

typedef struct {
    FibTensor image, outputs;
} Whole;

static void
read_window (FibRect window, FibTensor input, gpointer data)
{
    const Whole *whole = data;

    for (int y = 0; y < window.height; y++)
        memcpy (fib_tensor_at (input, 0, y), fib_tensor_at (whole->image, window.x, window.y + y),
                sizeof (float) * window.width * input.channels);
}

static void
write_core (FibRect core, FibTensor output, int left, int top, double share, gpointer data)
{
    const Whole *whole = data;

    for (int y = 0; y < core.height; y++)
        for (int i = 0; i < core.width * output.channels; i++)
            fib_tensor_at (whole->outputs, core.x, core.y + y)[i] += fib_tensor_at (output, left, top + y)[i];
}

static float *
predict (const FibNetShape *shape, const float *weights, FibTensor image, int tile_side)
{
    Whole whole = { image, { image.width, image.height, shape->outputs } };

    whole.outputs.values = g_new0 (float, fib_tensor_count (whole.outputs));
    fib_predict (&(FibPrediction){ shape, weights, image.width, image.height, tile_side, read_window,
                                   write_core, &whole },
                 NULL);
    return whole.outputs.values;
}

static void
test_tiles (void)
{
    const FibNetShape deep = { 1, 2, 5, { 4, 4, 4, 4, 4 } };
    const int sizes[][3] = { { 1, 1, 16 }, { 333, 270, 48 }, { 401, 37, 100 }, { 30, 257, 128 } };
    g_autoptr (GRand) random = g_rand_new_with_seed (4);

    for (gsize n = 0; n < 2 * G_N_ELEMENTS (sizes); n++) {
        const FibNetShape *shape = n % 2 ? &small : &deep;
        FibTensor image = { sizes[n / 2][0], sizes[n / 2][1], shape->inputs };
        g_autofree float *weights = shaken_weights (shape, random),
                         *pixels = g_new0 (float, fib_tensor_count (image));

        fill_randomly (pixels, fib_tensor_count (image), random);
        image.values = pixels;

        g_autofree float *whole = predict (shape, weights, image, 1000),
                         *tiled = predict (shape, weights, image, sizes[n / 2][2]);
        g_assert_cmpfloat (whole[0], !=, 0);
        for (int i = 0; i < image.width * image.height * shape->outputs; i++)
            g_assert_cmpfloat_with_epsilon (tiled[i], whole[i], 1e-5);
    }
}

int
main (int argc, char **argv)
{
    g_test_init (&argc, &argv, NULL);
    g_test_add_func ("/net/forward-equals-plain-c", test_forward);
    g_test_add_func ("/net/gradient-equals-finite-differences", test_gradient);
    g_test_add_func ("/net/learns-a-tiny-task-repeatably", test_learns);
    g_test_add_func ("/net/tiled-equals-whole", test_tiles);
    return g_test_run ();
}
