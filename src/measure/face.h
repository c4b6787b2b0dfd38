#pragma once

/* A face is a ring along one side of a wall, with points about a pixel apart and the wall on its left. */

#include "measure/scene.h"

/* A ring on pixel edges, with its steps smoothed away. */
FibPath *fib_face_from_pixels (const FibPath *ring);

/* The face carried straight over every narrow crack that runs into a wall of about this thickness. */
FibPath *fib_face_close_cracks (const FibPath *face, double wall_px);

/* How far the object reaches behind a point of its face, and the background before it. */
typedef struct {
    double wall_px, gap_px;
} FibRoom;

/* `normal` points out of the wall. Neither is followed past `most_px`. */
FibRoom fib_face_room (const FibScene *scene, guint32 label, FibPoint at, FibPoint normal, double most_px);

/* Moves a face onto the grey edge under it, as the scene says. A stretch without one stays where it is. The
 * wall is taken to end after `most_wall_px`, for a collapsed fibre's labels cover two walls. */
void fib_face_place (FibPath *face, const FibScene *scene, guint32 label, double most_wall_px);
