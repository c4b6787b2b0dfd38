#include "segment/grey/edges.h"

#include "base/sample.h"

/* A slope is taken between the means of three pixels this far to either side. */
#define REACH_PX 2
/* Edges are the steepest tenth of the samples. Where they are rarer than that, the rest of the tenth is
 * noise, and far gentler than the steepest few. */
#define EDGE_QUANTILE 0.9
#define STEEPEST_QUANTILE 0.9995
#define LEAST_OF_STEEPEST 0.3
/* Widths are compared as ratios, so the steps across may grow. */
#define STEP_GROWTH 1.06

static double
grey_at (const FibEdges *edges, FibPoint at)
{
    FibRect region = edges->region;
    return fib_plane_get (edges->grey, region.x + (int) CLAMP (at.x, 0, region.width - 1),
                          region.y + (int) CLAMP (at.y, 0, region.height - 1));
}

/* The mean of three pixels in a line across `way`, at a distance along it. */
static double
grey_ahead (const FibEdges *edges, FibPoint from, FibPoint way, double distance)
{
    FibPoint at = fib_point_step (from, way, distance), across = { -way.y, way.x };

    return (grey_at (edges, at) + grey_at (edges, fib_point_add (at, across)) +
            grey_at (edges, fib_point_sub (at, across))) /
           3;
}

static double
rise (const FibEdges *edges, FibPoint at, FibPoint way)
{
    return grey_ahead (edges, at, way, REACH_PX) - grey_ahead (edges, at, way, -REACH_PX);
}

FibEdges
fib_edges_sample (const FibPlane *grey, FibRect region, const FibPoint *places, guint count)
{
    FibEdges edges = { grey, region, places, g_new0 (FibPoint, count), count };

    for (guint i = 0; i < count; i++)
        edges.slopes[i] = (FibPoint){ rise (&edges, places[i], (FibPoint){ 1, 0 }),
                                      rise (&edges, places[i], (FibPoint){ 0, 1 }) };
    return edges;
}

void
fib_edges_clear (FibEdges *edges)
{
    g_clear_pointer (&edges->slopes, g_free);
}

double
fib_edges_peakedness (const FibEdges *edges)
{
    double squares = 0, fourths = 0;

    for (guint i = 0; i < edges->count; i++) {
        double square = fib_point_dot (edges->slopes[i], edges->slopes[i]);
        squares += square;
        fourths += square * square;
    }
    return squares > 0 ? fourths * edges->count / (squares * squares) : 0;
}

/* How far it is from an edge until the grey is back at `level`; `sign` is 1 on the bright side, else -1. */
static double
width_beyond (const FibEdges *edges, FibPoint from, FibPoint uphill, double level, int sign)
{
    double distance = REACH_PX, most = MAX (edges->region.width, edges->region.height);

    while (distance < most && sign * (grey_ahead (edges, from, uphill, sign * distance) - level) > 0)
        distance = MAX (distance + 1, distance * STEP_GROWTH);
    return distance;
}

/* 1 if the tangent of an edge runs into the dark within `reach_px`, so that the bright side is convex. */
static int
bend (const FibEdges *edges, FibPoint at, FibPoint uphill, double reach_px)
{
    FibPoint along = { -uphill.y, uphill.x };
    double sag = 2 * grey_ahead (edges, at, along, 0) - grey_ahead (edges, at, along, reach_px) -
                 grey_ahead (edges, at, along, -reach_px);

    return (sag > 0) - (sag < 0);
}

static double
unevenness (const double *widths, guint count)
{
    return log (fib_quantile (widths, count, 0.75) / fib_quantile (widths, count, 0.25));
}

FibBrightSide
fib_edges_compare_sides (const FibEdges *edges)
{
    g_autofree double *steepness = g_new0 (double, edges->count);
    g_autofree double *bright = g_new0 (double, edges->count), *dark = g_new0 (double, edges->count);
    guint count = 0;
    double bends = 0;

    for (guint i = 0; i < edges->count; i++)
        steepness[i] = hypot (edges->slopes[i].x, edges->slopes[i].y);

    double least = MAX (fib_quantile (steepness, edges->count, EDGE_QUANTILE),
                        LEAST_OF_STEEPEST * fib_quantile (steepness, edges->count, STEEPEST_QUANTILE));
    for (guint i = 0; i < edges->count; i++) {
        if (steepness[i] < least || steepness[i] == 0)
            continue;

        FibPoint at = edges->places[i], uphill = fib_point_unit (edges->slopes[i]);
        double level =
            (grey_ahead (edges, at, uphill, REACH_PX) + grey_ahead (edges, at, uphill, -REACH_PX)) / 2;
        bright[count] = width_beyond (edges, at, uphill, level, 1);
        dark[count] = width_beyond (edges, at, uphill, level, -1);
        bends += bend (edges, at, uphill, MAX (REACH_PX, MIN (bright[count], dark[count]) / 2));
        count++;
    }
    if (count == 0)
        return (FibBrightSide){ 0 };
    return (FibBrightSide){ log (fib_median_of (dark, count) / fib_median_of (bright, count)),
                            unevenness (dark, count) - unevenness (bright, count), bends / count };
}
