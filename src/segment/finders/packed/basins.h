#pragma once

#include "segment/finders/packed/cell.h"
#include "segment/finders/section.h"

/* A FibCell for each dark patch of the section that is like a lumen, at each of many grey levels; so most
 * lumens are there several times. The best come first. */
GPtrArray *fib_basins_find (const FibSection *section, const FibScene *scene);
