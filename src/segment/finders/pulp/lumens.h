#pragma once

#include "segment/finders/pulp/cluster.h"

/* Tells the lumens among a cluster's holes from the gaps that touching fibres enclose, and marks their
 * shores. Returns the thickness of each hole's own wall, by shore. */
double *fib_cluster_find_lumens (FibCluster *cluster);
