#pragma once

#include "io/metadata.h"

/* Adds the text files that instruments put beside the image at `path`, whatever the letter case of their
 * names: for a.tif, these are a-tif.hdr, a.tif.hdr, a.hdr, a.tif.txt and a.txt. */
void fib_sidecars_read (const char *path, FibMetadata *metadata);
