/* The symmetries of a pattern, as sets of orientations: bit n for the orientation n of cells.h. */
#ifndef BOARDTOOLS_LIFE_SYMMETRY_H
#define BOARDTOOLS_LIFE_SYMMETRY_H

#include "life/cells/cells.h"

const char *symmetry_name(size_t index);      /* NULL past the last */
unsigned symmetry_orientations(size_t index); /* other than the identity */
bool symmetry_swaps_axes(size_t index);

/* Finds the index of the most symmetry that the cells have about their own centre. */
bool symmetry_find(const struct cells *cells, size_t *index, struct error *error);

#endif
