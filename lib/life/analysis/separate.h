/* Takes a periodic pattern apart, into as many objects as would each run just the same alone.
 *
 * A live cell is tied to the live cells that it came from, in every phase and round the cycle. That
 * gives islands, none of which needs another for a birth or a survival. An island may still need
 * another to prevent one, as the halves of an aircraft carrier do. Each dead cell for which this
 * could be so is a knot. A knot is loose if no part, taken alone, would bring it to life; parts are
 * joined until all knots are loose. Mostly there is one way to do that. Where there are more, a
 * search keeps the one that leaves the most parts. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_SEPARATE_H
#define BOARDTOOLS_LIFE_ANALYSIS_SEPARATE_H

#include "life/analysis/groups.h"
#include "life/analysis/orbit.h"

/* Gives the parts of the orbit's first phase, which is at `generation`. */
bool life_orbit_separate(const struct orbit *orbit, const struct rule *rule, uint64_t generation,
                         struct groups *parts, struct error *error);

#endif
