#pragma once

#include "model/result.h"

/* A collection with a valid polygon for each object of an image, in pixels from its top left corner, with the
 * lumen as a hole and the class and measures as properties, also under the keys that QuPath reads. */
GBytes *fib_geojson_outlines (const FibResult *result);
