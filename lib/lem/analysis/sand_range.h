/* Bounds where the sand of a map can ever be, so that the reachability analysis stays sound. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_SAND_RANGE_H
#define BOARDTOOLS_LEM_ANALYSIS_SAND_RANGE_H

#include "lem/level/level_internal.h"

/* Fills in a zeroed layer, which the caller must free, with every pixel that a grain could get to.
 * Earth holds sand back unless it `can_be_cut`. */
bool lem_sand_range(struct lem_layer *range, const struct lem_map *map, bool can_be_cut,
                    struct error *error);

/* Whether any of the pixels (x, y + i), for the bits i, is a grain or touches one. */
bool lem_sand_is_near(const struct lem_map *map, int x, int y, uint64_t pixels);

#endif
