/* Wood: files of cells that run down the section, flatten towards a ring's boundary, and have rays between
 * them. */

#include "synthetic/varied/canvas.h"

typedef struct {
    double middle, width;
    guint32 first, last; /* its cells' ids; none if it is a ray */
} File;

typedef struct {
    double wall, late_wall; /* as shares of a usual cell's width */
    double height, ring_px, boundary_px, flattest, unevenness;
} Growth;

/* From 0 in the earlywood to 1 at the ring's boundary. */
static double
lateness (const Growth *growth, double y)
{
    double rings = (y - growth->boundary_px) / growth->ring_px;
    return pow (rings - floor (rings), 3);
}

static void
grow_file (FibCanvas *canvas, const Growth *growth, File *file)
{
    GRand *random = canvas->random;
    double size = canvas->fibre_px, y = -size * fib_between (random, 2, 3);

    file->first = canvas->sprouts->len;
    while (y < canvas->side + 3 * size) {
        double late = lateness (growth, y),
               height = size * growth->height * (1 - late * (1 - growth->flattest));

        height *= exp (growth->unevenness * fib_jitter (random));
        FibSprout cell = { { file->middle, y + height / 2 },
                           height / 2,
                           size * (growth->wall + late * (growth->late_wall - growth->wall)) };
        cell.centre.x += 0.04 * file->width * fib_jitter (random);
        cell.wall_px = MAX (1.2, MIN (cell.wall_px, MIN (height, file->width) / 2 - 1.8));
        file->last = fib_canvas_add (canvas, FIB_CLASS_INTACT, cell);
        y += height;
    }
}

static GArray *
grow_files (FibCanvas *canvas)
{
    GRand *random = canvas->random;
    GArray *files = g_array_new (FALSE, FALSE, sizeof (File));
    Growth growth = { fib_between_ratios (random, 0.035, 0.22) };
    double size = canvas->fibre_px, rays = fib_sometimes (random, 0.75, 0.05, 0.2),
           spread = fib_between (random, 0.05, 0.36);

    growth.late_wall = growth.wall * fib_between (random, 1, 2.2);
    growth.height = fib_between (random, 0.8, 1.25);
    growth.ring_px = size * fib_between (random, 4, 12);
    growth.boundary_px = fib_between (random, 0, canvas->side);
    growth.flattest = fib_chance (random, 0.75) ? fib_between (random, 0.15, 0.55) : 1;
    growth.unevenness = fib_between (random, 0.02, 0.18);

    gboolean ray = TRUE;
    for (double x = -4 * size;
         x < canvas->side + 4 * size;) { /* NOLINT(cert-flp30-c,clang-analyzer-security.FloatLoopCounter) */
        ray = !ray && fib_chance (random, rays);

        File file = { .width = size * (ray ? fib_between (random, 0.12, 0.55)
                                           : 0.88 * exp (spread * fib_jitter (random))) };
        file.middle = x + file.width / 2;
        x += file.width;
        if (!ray)
            grow_file (canvas, &growth, &file);
        g_array_append_val (files, file);
    }
    return files;
}

/* The file's cell at a height, sought from `id`, and how far from its middle that is in half heights. */
static guint32
cell_at (const FibCanvas *canvas, const File *file, guint32 id, double y, double *off)
{
    const FibSprout *cells = fib_canvas_sprout (canvas, 0);

    id = CLAMP (id, file->first, file->last);
    while (id > file->first && y < cells[id].centre.y - cells[id].radius_px)
        id--;
    while (id < file->last && y > cells[id].centre.y + cells[id].radius_px)
        id++;
    *off = fabs (y - cells[id].centre.y) / cells[id].radius_px;
    return id;
}

/* A cell bulges at its middle, by `pointing`, into the joints of the next file: bricks at 0, else hexagons.
 */
static guint32
owner_at (const FibCanvas *canvas, const File *pair, guint32 *recent, FibPoint at, double pointing)
{
    double past = at.x - (pair[0].middle + pair[0].width / 2), offs[2] = { 0 };

    for (int k = 0; k < 2; k++)
        recent[k] = pair[k].first ? cell_at (canvas, &pair[k], recent[k], at.y, &offs[k]) : 0;
    if (!recent[0] || !recent[1])
        return recent[past > 0];

    double reach =
        MIN (MIN (pair[0].width, pair[1].width) / 2, MIN (fib_canvas_sprout (canvas, recent[0])->radius_px,
                                                          fib_canvas_sprout (canvas, recent[1])->radius_px));
    return recent[past > pointing * reach * (offs[1] - offs[0])];
}

/* A shive, or the edge of a block, has resin beyond its last cells. */
static void
break_off (FibCanvas *canvas)
{
    FibPoint middle = fib_canvas_anywhere (canvas);
    double reach = canvas->side * fib_between (canvas->random, 0.3, 0.8);

    for (gsize i = 0; i < canvas->count; i++) {
        FibPoint at = canvas->ids[i] ? fib_canvas_sprout (canvas, canvas->ids[i])->centre
                                     : (FibPoint){ (int) (i % canvas->side), (int) (i / canvas->side) };

        if (fib_point_distance (at, middle) > reach) {
            canvas->ids[i] = 0;
            ((float *) canvas->strays->pixels)[i] = 0;
        }
    }
}

void
fib_canvas_honeycomb (FibCanvas *canvas)
{
    GRand *random = canvas->random;
    g_autoptr (GArray) all = grow_files (canvas);
    const File *files = &g_array_index (all, File, 0);
    g_autofree guint32 *recent = g_new0 (guint32, all->len);
    g_autofree float *across = fib_canvas_noise (canvas, 3 * canvas->fibre_px),
                     *down = fib_canvas_noise (canvas, 1.3 * canvas->fibre_px);
    double sway = fib_between (random, 0, 0.16) * canvas->fibre_px,
           heave = fib_between (random, 0, 0.14) * canvas->fibre_px;
    double pointing = fib_between (random, 0, 0.5), shear = fib_sometimes (random, 0.5, -0.35, 0.35),
           ray_level = fib_between (random, 0.15, 1.1);
    g_autofree float *contents = fib_canvas_noise (canvas, canvas->fibre_px * fib_between (random, 0.1, 0.6));
    double mottling = fib_between (random, 0, 0.45);
    float *strays = canvas->strays->pixels;

    for (int y = 0, i = 0; y < canvas->side; y++) {
        guint file = 0;

        for (int x = 0; x < canvas->side; x++, i++) {
            FibPoint at = { x + sway * across[i], y + heave * down[i] + shear * (x - canvas->side / 2.0) };

            while (file + 2 < all->len && at.x > files[file + 1].middle)
                file++;
            canvas->ids[i] = owner_at (canvas, files + file, recent + file, at, pointing);
            strays[i] = canvas->ids[i] ? 0 : (float) CLAMP (ray_level + mottling * contents[i], 0, 1.4);
        }
    }
    if (fib_chance (random, 0.3))
        break_off (canvas);
}
