/* The test by which a run is given up as an explosion. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_EXPLOSION_H
#define BOARDTOOLS_LIFE_ANALYSIS_EXPLOSION_H

#include "base/macros.h"
#include "base/number_internal.h"

/* From the populations at the start, at half the time (0 if that is not known) and now. */
static inline bool life_is_explosion(uint128 first, uint128 halfway, uint128 now)
{
    enum { LEAST_CELLS = 1 << 16, TIMES_THE_FIRST = 256 };
    return halfway && now >= 3 * halfway && now >= MAX(LEAST_CELLS, TIMES_THE_FIRST * first);
}

#endif
