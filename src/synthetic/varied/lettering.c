#include "synthetic/varied/canvas.h"

#include <cairo.h>

static const char *const families[] = { "sans-serif", "serif", "monospace" };
static const char *const words[] = { "100 µm", "50 µm", "20um",   "800 nm", "10.0 kV", "x600",
                                     "BSE",    "SED",   "WD 8.9", "Q0680",  "Mag",     "pab 2006" };

static void
draw_caption (const FibCanvas *canvas, cairo_t *pen, FibPoint at, double size_px)
{
    GRand *random = canvas->random;
    const char *family = families[g_rand_int_range (random, 0, G_N_ELEMENTS (families))];

    cairo_select_font_face (pen, family, CAIRO_FONT_SLANT_NORMAL,
                            fib_chance (random, 0.6) ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size (pen, size_px);
    cairo_move_to (pen, at.x, at.y);
    for (int i = g_rand_int_range (random, 1, 5); i > 0; i--) {
        cairo_show_text (pen, words[g_rand_int_range (random, 0, G_N_ELEMENTS (words))]);
        cairo_show_text (pen, " ");
    }
}

void
fib_canvas_letter (FibCanvas *canvas)
{
    GRand *random = canvas->random;
    cairo_surface_t *ink = cairo_image_surface_create (CAIRO_FORMAT_A8, canvas->side, canvas->side);
    cairo_t *pen = cairo_create (ink);
    FibPoint at = fib_canvas_anywhere (canvas);
    double size_px = canvas->fibre_px * fib_between_ratios (random, 0.3, 1.4),
           chequer = fib_sometimes (random, 0.4, 0.1, 0.6);
    double block = canvas->fibre_px * fib_between (random, 0.4, 1.2);
    float level = (float) fib_between (random, 1, 2.2);
    FibRect bar = { (int) (at.x / 2), (int) (at.y + 0.4 * size_px) };

    level *= fib_chance (random, 0.8) ? 1 : -1;
    bar.width = (int) (canvas->fibre_px * fib_between (random, 1.5, 6));
    bar.height = 2 + (int) (canvas->fibre_px * fib_between (random, 0, 0.4));
    draw_caption (canvas, pen, (FibPoint){ bar.x, at.y }, size_px);
    cairo_destroy (pen);
    cairo_surface_flush (ink);
    for (int y = 0; y < canvas->side; y++) {
        const guint8 *cover =
            cairo_image_surface_get_data (ink) + (gsize) y * cairo_image_surface_get_stride (ink);
        float *grey = fib_plane_row (canvas->example->grey, y);

        for (int x = 0; x < canvas->side; x++) {
            grey[x] += (float) cover[x] / G_MAXUINT8 * (level - grey[x]);
            if (fib_rect_contains (bar, x, y))
                grey[x] = level * (float) (1 - chequer * ((int) ((x - bar.x) / block) % 2));
        }
    }
    cairo_surface_destroy (ink);
}
