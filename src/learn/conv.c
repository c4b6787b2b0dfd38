/* The interface of oneDNN changed in version 3; both are served here. */

#include "learn/conv.h"

#include <dnnl.h>
#include <dnnl_debug.h>

#if DNNL_VERSION_MAJOR >= 3
typedef dnnl_memory_desc_t Layout;
typedef const_dnnl_memory_desc_t LayoutRef;
#define LAYOUT_REF(layout) (layout)
#define LAYOUT_INIT dnnl_memory_desc_create_with_tag
#define LAYOUT_CLEAR(layout) dnnl_memory_desc_destroy (layout)
#else
typedef dnnl_memory_desc_t Layout;
typedef const dnnl_memory_desc_t *LayoutRef;
#define LAYOUT_REF(layout) (&(layout))
#define LAYOUT_INIT dnnl_memory_desc_init_by_tag
#define LAYOUT_CLEAR(layout) ((void) 0)
#endif

#if DNNL_CPU_THREADING_RUNTIME == DNNL_RUNTIME_OMP
void omp_set_num_threads (int count);
#define KEEP_TO_THIS_THREAD() omp_set_num_threads (1)
#else
#define KEEP_TO_THIS_THREAD() ((void) 0)
#endif

typedef enum {
    FORWARD,
    BACK_TO_INPUT,
    BACK_TO_WEIGHTS,
    DIRECTIONS,
} Direction;

/* One direction, with the weights or their gradient in the order that it likes best. */
typedef struct {
    dnnl_primitive_t primitive, reorder;
    dnnl_memory_t weights, scratch;
} Pass;

struct FibConv {
    FibConvShape shape;
    dnnl_stream_t stream;
    Pass passes[DIRECTIONS];
    dnnl_memory_t input, output, weights, biases; /* views of the caller's memory */
    const float *loaded_biases;
    float *gradient; /* of one call */
};

/* Shapes are the program's own, so only a lack of memory can fail, and GLib ends the program for that too. */
static void
must (dnnl_status_t status)
{
    if (status != dnnl_success)
        g_error ("oneDNN failed: %s", dnnl_status2str (status));
}

/* One for the life of the program, as oneDNN's cache of compiled kernels goes by it. */
static dnnl_engine_t
processor (void)
{
    static dnnl_engine_t engine;

    if (g_once_init_enter (&engine)) {
        dnnl_engine_t made = NULL;
        must (dnnl_engine_create (&made, dnnl_cpu, 0));
        g_once_init_leave (&engine, made);
    }
    return engine;
}

typedef struct {
    Layout input, output, weights, any_weights, biases;
    dnnl_dims_t strides, padding;
} Layouts;

static void
init_layouts (Layouts *all, FibConvShape shape, int width, int height)
{
    dnnl_dims_t kernel = { shape.outputs, shape.inputs, shape.side, shape.side };

    *all = (Layouts){ .strides = { 1, 1 }, .padding = { shape.side / 2, shape.side / 2 } };
    must (LAYOUT_INIT (&all->input, 4, (dnnl_dims_t){ 1, shape.inputs, height, width }, dnnl_f32, dnnl_nhwc));
    must (
        LAYOUT_INIT (&all->output, 4, (dnnl_dims_t){ 1, shape.outputs, height, width }, dnnl_f32, dnnl_nhwc));
    must (LAYOUT_INIT (&all->weights, 4, kernel, dnnl_f32, dnnl_ohwi));
    must (LAYOUT_INIT (&all->any_weights, 4, kernel, dnnl_f32, dnnl_format_tag_any));
    must (LAYOUT_INIT (&all->biases, 1, (dnnl_dims_t){ shape.outputs }, dnnl_f32, dnnl_x));
}

static void
clear_layouts (Layouts *all)
{
    LAYOUT_CLEAR (all->input);
    LAYOUT_CLEAR (all->output);
    LAYOUT_CLEAR (all->weights);
    LAYOUT_CLEAR (all->any_weights);
    LAYOUT_CLEAR (all->biases);
}

static dnnl_primitive_attr_t
new_attributes (gboolean rectified)
{
    dnnl_primitive_attr_t attributes = NULL;
    dnnl_post_ops_t after = NULL;

    must (dnnl_primitive_attr_create (&attributes));
    /* The library's own scratch memory belongs to the thread that made the primitive. */
    must (dnnl_primitive_attr_set_scratchpad_mode (attributes, dnnl_scratchpad_mode_user));
    if (rectified) {
        must (dnnl_post_ops_create (&after));
#if DNNL_VERSION_MAJOR >= 3
        must (dnnl_post_ops_append_eltwise (after, dnnl_eltwise_relu, 0, 0));
#else
        must (dnnl_post_ops_append_eltwise (after, 1, dnnl_eltwise_relu, 0, 0));
#endif
        must (dnnl_primitive_attr_set_post_ops (attributes, after));
        dnnl_post_ops_destroy (after);
    }
    return attributes;
}

/* `forward` is what this gave for FORWARD, or NULL. */
static dnnl_primitive_desc_t
describe (const Layouts *all, Direction direction, gboolean rectified, const_dnnl_primitive_desc_t forward)
{
    LayoutRef in = LAYOUT_REF (all->input), out = LAYOUT_REF (all->output),
              weights = LAYOUT_REF (all->any_weights), biases = LAYOUT_REF (all->biases);
    const dnnl_dim_t *strides = all->strides, *pad = all->padding;
    dnnl_primitive_attr_t attributes = new_attributes (rectified && direction == FORWARD);
    dnnl_alg_kind_t how = dnnl_convolution_direct;
    dnnl_primitive_desc_t made = NULL;

#if DNNL_VERSION_MAJOR >= 3
    if (direction == FORWARD)
        must (dnnl_convolution_forward_primitive_desc_create (&made, processor (), dnnl_forward_training, how,
                                                              in, weights, biases, out, strides, NULL, pad,
                                                              pad, attributes));
    else if (direction == BACK_TO_INPUT)
        must (dnnl_convolution_backward_data_primitive_desc_create (
            &made, processor (), how, in, weights, out, strides, NULL, pad, pad, forward, attributes));
    else
        must (dnnl_convolution_backward_weights_primitive_desc_create (&made, processor (), how, in, weights,
                                                                       biases, out, strides, NULL, pad, pad,
                                                                       forward, attributes));
#else
    dnnl_convolution_desc_t conv;
    if (direction == FORWARD)
        must (dnnl_convolution_forward_desc_init (&conv, dnnl_forward_training, how, in, weights, biases, out,
                                                  strides, pad, pad));
    else if (direction == BACK_TO_INPUT)
        must (dnnl_convolution_backward_data_desc_init (&conv, how, in, weights, out, strides, pad, pad));
    else
        must (dnnl_convolution_backward_weights_desc_init (&conv, how, in, weights, biases, out, strides, pad,
                                                           pad));
    must (dnnl_primitive_desc_create (&made, &conv, attributes, processor (), forward));
#endif
    dnnl_primitive_attr_destroy (attributes);
    return made;
}

static dnnl_memory_t
new_memory (LayoutRef layout, gboolean allocated)
{
    dnnl_memory_t memory = NULL;
    must (dnnl_memory_create (&memory, layout, processor (),
                              allocated ? DNNL_MEMORY_ALLOCATE : DNNL_MEMORY_NONE));
    return memory;
}

static Pass
open_pass (const_dnnl_primitive_desc_t description, Direction direction, LayoutRef plain)
{
    gboolean out = direction == BACK_TO_WEIGHTS;
    LayoutRef liked = dnnl_primitive_desc_query_md (
        description, out ? dnnl_query_diff_weights_md : dnnl_query_weights_md, 0);
    Pass pass = { .weights = new_memory (liked, TRUE),
                  .scratch = new_memory (
                      dnnl_primitive_desc_query_md (description, dnnl_query_scratchpad_md, 0), TRUE) };
    dnnl_primitive_desc_t reorder = NULL;

    must (dnnl_primitive_create (&pass.primitive, description));
    must (dnnl_reorder_primitive_desc_create (&reorder, out ? liked : plain, processor (),
                                              out ? plain : liked, processor (), NULL));
    must (dnnl_primitive_create (&pass.reorder, reorder));
    dnnl_primitive_desc_destroy (reorder);
    return pass;
}

FibConv *
fib_conv_new (FibConvShape shape, int width, int height, gboolean learning)
{
    FibConv *conv = g_new0 (FibConv, 1);
    dnnl_primitive_desc_t descriptions[DIRECTIONS] = { NULL };
    int count = learning ? DIRECTIONS : 1;
    Layouts all;

    KEEP_TO_THIS_THREAD ();
    init_layouts (&all, shape, width, height);
    conv->shape = shape;
    must (dnnl_stream_create (&conv->stream, processor (), dnnl_stream_default_flags));
    for (int direction = 0; direction < count; direction++) {
        descriptions[direction] = describe (&all, direction, shape.rectified, descriptions[FORWARD]);
        conv->passes[direction] = open_pass (descriptions[direction], direction, LAYOUT_REF (all.weights));
    }
    for (int direction = 0; direction < count; direction++)
        dnnl_primitive_desc_destroy (descriptions[direction]);

    conv->input = new_memory (LAYOUT_REF (all.input), FALSE);
    conv->output = new_memory (LAYOUT_REF (all.output), FALSE);
    conv->weights = new_memory (LAYOUT_REF (all.weights), FALSE);
    conv->biases = new_memory (LAYOUT_REF (all.biases), FALSE);
    conv->gradient = learning ? g_new (float, fib_conv_weight_count (shape)) : NULL;
    clear_layouts (&all);
    return conv;
}

void
fib_conv_free (FibConv *conv)
{
    for (int direction = 0; direction < DIRECTIONS && conv->passes[direction].primitive; direction++) {
        dnnl_primitive_destroy (conv->passes[direction].primitive);
        dnnl_primitive_destroy (conv->passes[direction].reorder);
        dnnl_memory_destroy (conv->passes[direction].weights);
        dnnl_memory_destroy (conv->passes[direction].scratch);
    }
    dnnl_memory_destroy (conv->input);
    dnnl_memory_destroy (conv->output);
    dnnl_memory_destroy (conv->weights);
    dnnl_memory_destroy (conv->biases);
    dnnl_stream_destroy (conv->stream);
    g_free (conv->gradient);
    g_free (conv);
}

static dnnl_exec_arg_t
view (int role, dnnl_memory_t memory, const float *values)
{
    must (dnnl_memory_set_data_handle (memory, (void *) values));
    return (dnnl_exec_arg_t){ role, memory };
}

static void
execute (const FibConv *conv, dnnl_primitive_t primitive, const dnnl_exec_arg_t *arguments, int count)
{
    KEEP_TO_THIS_THREAD ();
    must (dnnl_primitive_execute (primitive, conv->stream, count, arguments));
    must (dnnl_stream_wait (conv->stream));
}

static gsize
first_bias (const FibConv *conv)
{
    return (gsize) conv->shape.outputs * fib_conv_fan_in (conv->shape);
}

void
fib_conv_load (FibConv *conv, const float *weights)
{
    for (int direction = 0; direction < BACK_TO_WEIGHTS && conv->passes[direction].primitive; direction++) {
        const Pass *pass = &conv->passes[direction];
        dnnl_exec_arg_t arguments[] = { view (DNNL_ARG_FROM, conv->weights, weights),
                                        { DNNL_ARG_TO, pass->weights } };
        execute (conv, pass->reorder, arguments, G_N_ELEMENTS (arguments));
    }
    conv->loaded_biases = weights + first_bias (conv);
}

void
fib_conv_forward (FibConv *conv, const float *input, float *output)
{
    const Pass *pass = &conv->passes[FORWARD];
    dnnl_exec_arg_t arguments[] = { view (DNNL_ARG_SRC, conv->input, input),
                                    view (DNNL_ARG_DST, conv->output, output),
                                    view (DNNL_ARG_BIAS, conv->biases, conv->loaded_biases),
                                    { DNNL_ARG_WEIGHTS, pass->weights },
                                    { DNNL_ARG_SCRATCHPAD, pass->scratch } };
    execute (conv, pass->primitive, arguments, G_N_ELEMENTS (arguments));
}

void
fib_conv_backward (FibConv *conv, const float *input, const float *slope, float *gradient, float *input_slope)
{
    const Pass *pass = &conv->passes[BACK_TO_WEIGHTS];
    dnnl_exec_arg_t to_weights[] = { view (DNNL_ARG_SRC, conv->input, input),
                                     view (DNNL_ARG_DIFF_DST, conv->output, slope),
                                     view (DNNL_ARG_DIFF_BIAS, conv->biases,
                                           conv->gradient + first_bias (conv)),
                                     { DNNL_ARG_DIFF_WEIGHTS, pass->weights },
                                     { DNNL_ARG_SCRATCHPAD, pass->scratch } };
    dnnl_exec_arg_t to_plain[] = { { DNNL_ARG_FROM, pass->weights },
                                   view (DNNL_ARG_TO, conv->weights, conv->gradient) };

    execute (conv, pass->primitive, to_weights, G_N_ELEMENTS (to_weights));
    execute (conv, pass->reorder, to_plain, G_N_ELEMENTS (to_plain));
    for (gsize i = 0, count = fib_conv_weight_count (conv->shape); i < count; i++)
        gradient[i] += conv->gradient[i];
    if (!input_slope)
        return;

    pass = &conv->passes[BACK_TO_INPUT];
    dnnl_exec_arg_t to_input[] = { view (DNNL_ARG_DIFF_SRC, conv->input, input_slope),
                                   { DNNL_ARG_DIFF_DST, conv->output },
                                   { DNNL_ARG_WEIGHTS, pass->weights },
                                   { DNNL_ARG_SCRATCHPAD, pass->scratch } };
    execute (conv, pass->primitive, to_input, G_N_ELEMENTS (to_input));
}

void
fib_matrix_multiply (const float *a, const float *b, gboolean b_transposed, int rows, int columns, int depth,
                     float *product)
{
    KEEP_TO_THIS_THREAD ();
    must (dnnl_sgemm ('N', b_transposed ? 'T' : 'N', rows, columns, depth, 1, a, depth, b,
                      b_transposed ? depth : columns, 0, product, columns));
}
