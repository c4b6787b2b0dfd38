#pragma once

#include "segment/finders/pulp/cluster.h"

/* Makes pieces of all that no lumen has claimed: collapsed and split fibres, and scraps. Where two of them
 * touch, they are cut apart between facing cusps. */
void fib_cluster_part_bands (FibCluster *cluster);
