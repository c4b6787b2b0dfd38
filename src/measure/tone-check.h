#pragma once

#include "measure/scene.h"

/* Whether the faces of the fibres, or the noise beside them, betray a tone curve other than the gamma
 * `stated`. `file` is the image as it was read, of which the scene covers `region`. The fibres are in the
 * whole image's coordinates. */
gboolean fib_tone_is_unstated (const FibScene *scene, const FibPlane *file, FibRect region,
                               const GPtrArray *fibres, double stated);
