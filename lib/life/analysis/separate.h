/* Separates a pseudo-object: divides a periodic pattern into as many objects as would each run just
 * the same alone.
 *
 * Each live cell is joined to the live cells that it came from, in every phase and round the cycle.
 * That gives islands, none of which needs another for a birth or a survival. An island may still
 * need another to prevent a birth, as the halves of an aircraft carrier do. Each dead cell for
 * which this could be so is a constraint, which holds if no part alone would bring the cell to
 * life. Parts are joined until all constraints hold. Mostly there is one way to do that. Where
 * there are more, a branch-and-bound search keeps the one that leaves the most parts. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_SEPARATE_H
#define BOARDTOOLS_LIFE_ANALYSIS_SEPARATE_H

#include "life/analysis/orbit.h"
#include "life/analysis/partition.h"

/* Divides the orbit's first phase, which is at `generation`. `inputs` is from life_rule_inputs. */
bool life_orbit_separate(const struct orbit *orbit, const struct rule *rule, unsigned inputs,
                         uint64_t generation, struct life_partition *parts, struct error *error);

#endif
