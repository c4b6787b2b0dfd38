#pragma once

#include "io/metadata.h"

#include <tiffio.h>

/* Adds the tags of the current page in which a scale may stand. Its resolution replaces an earlier one. */
void fib_tiff_tags_read (TIFF *tiff, FibMetadata *metadata);
