/* Finds the periodic pieces of a board that are close enough to interact, or that will be. A ship
 * is taken for a box on a straight course. Pieces without an orbit are ignored. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_COLLISION_H
#define BOARDTOOLS_LIFE_ANALYSIS_COLLISION_H

#include "life/analysis/cache.h"

/* Joins, in a union-find, the pieces that have one velocity and are that close. */
bool life_join_neighbours(const struct life_piece *pieces, size_t count, uint32_t *sets,
                          struct error *error);

/* Gives the generations before two pieces of different velocities come that close, or UINT64_MAX.
 * Unless `colliding` is NULL, it sets the flags of each ship that will, and of its target. */
bool life_find_collisions(const struct life_piece *pieces, size_t count, uint64_t *wait,
                          bool *colliding, struct error *error);

#endif
