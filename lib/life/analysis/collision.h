/* Which periodic pieces of a board are close, or will be. Each is a box on a straight course. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_COLLISION_H
#define BOARDTOOLS_LIFE_ANALYSIS_COLLISION_H

#include "life/analysis/forms.h"

/* Joins the sets of pieces that have one velocity and are close enough to affect each other. */
bool life_join_neighbours(const struct piece *pieces, size_t count, uint32_t *sets,
                          struct error *error);

/* The generations before two pieces of different velocities come that close, or UINT64_MAX. */
bool life_first_collision(const struct piece *pieces, size_t count, uint64_t *wait,
                          struct error *error);

#endif
