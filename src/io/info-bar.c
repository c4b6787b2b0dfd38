#include "io/info-bar.h"

/* A bar holds a line of lettering at least, and takes up to a fifth of an image. */
#define LEAST_ROWS 8
#define LEAST_WIDTH 64
#define MOST_SHARE 0.34

/* A share of a row is judged from this many places along it. */
#define PLACES 400

/* Lossy compression moves a drawn level by up to this share of the range of levels. */
#define LOSSY_TOLERANCE 0.04

/* It works in blocks of up to this many rows, and those within a bar may come out exact. */
#define LOSSY_BLOCK_ROWS 16

/* In a drawing or a mask, more pixels than this share equal their neighbour. */
#define MOST_PICTURE_FLATNESS 0.85

/* Even a row through the lettering is this flat. */
#define LEAST_BAR_FLATNESS 0.35

/* Zeiss sets its bar a few rows above the bottom: up to this share of the height, and two rows. */
#define MOST_MARGIN_SHARE 0.006

/* Of the bar's first row, which a margin or the ticks of a scale may interrupt, this share has one level. */
#define LEAST_RULED_SHARE 0.8

/* Of the rows just above it, at most this share has that level. The exact test allows for resin that is
 * clipped to black; the lossy one must not take even resin for a line. */
#define MOST_EXACT_SHARE_ABOVE 0.7
#define MOST_LOSSY_SHARE_ABOVE 0.35
#define ROWS_ABOVE 3

/* A picture with this many such lines of its own shows a regular pattern, and one more is no bar. */
#define PATTERN_LINES 3

/* The bar's background covers this share of it. */
#define LEAST_FILL_SHARE 0.4

/* Lettering is several rows in each of which the level steps often by a good share of the bar's range. */
#define LEAST_STEP_SHARE 0.25
#define LEAST_STEPS 6
#define LEAST_LETTERED_ROWS 4

typedef struct {
    const FibPlane *grey;
    double tolerance, most_share_above;
} Search;

static double
level_at (const FibPlane *grey, int place, int y, int offset)
{
    return fib_plane_get (grey, (int) ((gint64) place * (grey->width - 1) / PLACES) + offset, y);
}

static double
flatness (const FibPlane *grey, int y, double tolerance)
{
    int flat = 0;

    for (int place = 0; place < PLACES; place++)
        flat += fabs (level_at (grey, place, y, 0) - level_at (grey, place, y, 1)) <= tolerance;
    return (double) flat / PLACES;
}

static double
range_of_levels (const FibPlane *grey, int top)
{
    double least = INFINITY, most = -INFINITY;

    for (int y = top; y < grey->height; y++) {
        for (int place = 0; place < PLACES; place++) {
            double level = level_at (grey, place, y, 0);
            least = MIN (least, level);
            most = MAX (most, level);
        }
    }
    return most - least;
}

static gboolean
is_drawing (const FibPlane *grey, int rows)
{
    const int rows_tried = 32;
    double sum = 0;

    for (int i = 0; i < rows_tried; i++)
        sum += flatness (grey, (int) ((gint64) i * rows / rows_tried), 0);
    return sum / rows_tried > MOST_PICTURE_FLATNESS;
}

/* The level that most of the rows have, if there is one, by Boyer and Moore's vote. */
static double
commonest_level (const Search *search, int top, int rows)
{
    double leader = 0;
    int lead = 0;

    for (int i = 0; i < rows * PLACES; i++) {
        double level = level_at (search->grey, i % PLACES, top + i / PLACES, 0);
        if (lead == 0)
            leader = level;
        lead += fabs (level - leader) <= search->tolerance ? 1 : -1;
    }
    return leader;
}

static double
share_at_level (const Search *search, int top, int rows, double level)
{
    int count = 0;

    for (int i = 0; i < rows * PLACES; i++)
        count += fabs (level_at (search->grey, i % PLACES, top + i / PLACES, 0) - level) <= search->tolerance;
    return (double) count / (rows * PLACES);
}

static gboolean
starts_with_ruled_line (const Search *search, int y)
{
    if (flatness (search->grey, y, search->tolerance) < LEAST_BAR_FLATNESS)
        return FALSE;

    double level = commonest_level (search, y, 1), share = share_at_level (search, y, 1, level);
    return share >= LEAST_RULED_SHARE &&
           share_at_level (search, y - ROWS_ABOVE, ROWS_ABOVE, level) <= search->most_share_above * share;
}

static gboolean
is_pattern (const Search *search, int rows)
{
    int lines = 0;

    for (int y = ROWS_ABOVE; y < rows && lines < PATTERN_LINES; y++) {
        if (starts_with_ruled_line (search, y)) {
            lines++;
            y += ROWS_ABOVE;
        }
    }
    return lines == PATTERN_LINES;
}

static gboolean
has_lettering (const FibPlane *grey, int top)
{
    double least_step = LEAST_STEP_SHARE * range_of_levels (grey, top);
    int lettered = 0;

    for (int y = top; y < grey->height && lettered < LEAST_LETTERED_ROWS; y++) {
        int steps = 0;
        for (int x = 1; x < grey->width; x++)
            steps += fabs (fib_plane_get (grey, x, y) - fib_plane_get (grey, x - 1, y)) > least_step;
        lettered += steps >= LEAST_STEPS;
    }
    return lettered == LEAST_LETTERED_ROWS;
}

static int
find_rows (const Search *search, int highest)
{
    const FibPlane *grey = search->grey;
    int top = grey->height - 2 - (int) (MOST_MARGIN_SHARE * grey->height);

    while (top > highest && flatness (grey, top - 1, search->tolerance) >= LEAST_BAR_FLATNESS)
        top--;
    while (top <= grey->height - LEAST_ROWS && !starts_with_ruled_line (search, top))
        top++;

    int rows = grey->height - top;
    if (rows < LEAST_ROWS ||
        share_at_level (search, top, rows, commonest_level (search, top, rows)) < LEAST_FILL_SHARE)
        return 0;
    return has_lettering (grey, top) && !is_pattern (search, highest) ? rows : 0;
}

int
fib_info_bar_find (const FibPlane *grey)
{
    int highest = grey->height - (int) (MOST_SHARE * grey->height);

    if (grey->width < LEAST_WIDTH || grey->height - highest < LEAST_ROWS || is_drawing (grey, highest))
        return 0;

    Search tolerant = { grey, LOSSY_TOLERANCE * range_of_levels (grey, highest), MOST_LOSSY_SHARE_ABOVE };
    int exact = find_rows (&(Search){ grey, 0, MOST_EXACT_SHARE_ABOVE }, highest);
    if (exact > 0 && starts_with_ruled_line (&tolerant, grey->height - exact))
        return exact;

    int lossy = find_rows (&tolerant, highest);
    return exact == 0 || lossy <= exact + LOSSY_BLOCK_ROWS ? MAX (exact, lossy) : exact;
}
