/* The successors of a node in the search for a relaxed plan: what each skill would do from there.
 * A job is traced through the terrain without changing it. */
#ifndef BOARDTOOLS_LEM_SOLVER_RELAXED_MOVES_H
#define BOARDTOOLS_LEM_SOLVER_RELAXED_MOVES_H

#include "lem/solver/relaxed_walk.h"

enum { BRIDGE_LENGTH = 2 * BRICKS, BRIDGE_OVERHANG = 3 };

/* Tries the moves from a node that take one of `skills`, a bit each. */
void lem_relaxed_expand(struct lem_relaxed_planner *planner, int index, unsigned skills);

/* How many builders it takes to reach so far across. */
static inline int bridges_across(int pixels)
{
    return MAX(pixels - BRIDGE_OVERHANG, 0) / BRIDGE_LENGTH + 1;
}

#endif
