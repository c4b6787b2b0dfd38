#pragma once

#include "segment/grey/artefacts/scratch.h"

/* Fits a scratch's cross-profile, which may be deeper in walls than in resin and fade along the way, and
 * takes it out of `grey`. Returns FALSE, and leaves the grey alone, if the profile could be a straight
 * wall's. */
gboolean fib_groove_remove (FibPlane *grey, const FibSurvey *survey, const FibScratch *scratch);
