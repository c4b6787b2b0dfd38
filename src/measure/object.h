#pragma once

#include "measure/scene.h"
#include "model/fibre.h"

/* In place of a class: let the object's shape and grey levels decide. */
#define FIB_CLASS_UNKNOWN FIB_CLASS_COUNT

/* Outlines, class, doubts, profile and shape of one object, in the scene's coordinates and without an id.
 * Thread-safe. */
FibFibre *fib_object_measure (const FibScene *scene, const FibTrace *trace, FibClass kind);
