/* The symmetry groups that a pattern can have, by name and as sets of isometries. */
#ifndef BOARDTOOLS_LIFE_CELLS_SYMMETRY_H
#define BOARDTOOLS_LIFE_CELLS_SYMMETRY_H

#include "life/cells/cells_internal.h"

/* Both give NULL past the last. The square grid's groups come first; the second function goes on
 * to those that only the hexagonal grid has. */
const char *life_symmetry_name(size_t index);
const char *life_any_symmetry_name(size_t index);

/* Bit n for the isometry n of isometry.h, other than the identity. */
unsigned life_symmetry_orientations(size_t index);
bool life_symmetry_swaps_axes(size_t index);

/* Finds those of some `isometries` that take one set to another, but for a shift. */
bool life_find_congruences(const struct cells *from, const struct cells *to, unsigned isometries,
                           unsigned *found, struct error *error);
/* Finds the largest group, within a grid's `isometries`, that the cells have about their centre. */
bool life_symmetry_find(const struct cells *cells, unsigned isometries, size_t *index,
                        struct error *error);

#endif
