#include "synthetic/section.h"

static int
count_for (int width, int height, double per_megapixel)
{
    return (int) lround (per_megapixel * width * height / 1e6);
}

/* Softwood tracheids, 18 to 38 µm wide with walls of 1.8 to 4.5 µm. */
FibSyntheticStyle
fib_synthetic_style_clean (int width, int height)
{
    return (FibSyntheticStyle){
        .width = width,
        .height = height,
        .pixel_size_um = 0.25,
        .fibres = MAX (count_for (width, height, 34), 1),
        .least_width_px = 72,
        .most_width_px = 150,
        .least_wall_px = 7,
        .most_wall_px = 18,
        .gap_px = 8,
        .imaging = { .type = FIB_PIXEL_U8, .background = 55, .contrast = 125, .blur_px = 1, .noise = 5 },
    };
}

FibSyntheticStyle
fib_synthetic_style_typical (int width, int height)
{
    FibSyntheticStyle style = fib_synthetic_style_clean (width, height);

    style.fibres = MAX (count_for (width, height, 40), 1);
    style.collapsed = 0.16;
    style.split = 0.08;
    style.touching = 0.14;
    style.brightness_spread = 0.08;
    style.pinched = 0.04;
    style.porous = style.cracked = style.littered = 0.05;
    style.hosting = 0.03;
    style.roughness = 0.06;
    style.fibrils = 0.5;
    style.fines = count_for (width, height, 16);
    style.bubbles = count_for (width, height, 0.6);
    style.scratches = count_for (width, height, 1.2);
    style.imaging.contrast = 115;
    style.imaging.blur_px = 1.1;
    style.imaging.noise = 11;
    style.imaging.speckle = 0.0005;
    style.imaging.shading = 0.14;
    style.imaging.edge_glow = 0.15;
    style.imaging.texture = 0.04;
    return style;
}
