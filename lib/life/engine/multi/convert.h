/* Cells into and out of multi-state tiles, in the buffer of a given generation. */
#ifndef BOARDTOOLS_LIFE_ENGINE_MULTI_CONVERT_H
#define BOARDTOOLS_LIFE_ENGINE_MULTI_CONVERT_H

#include "life/cells/states.h"
#include "life/engine/multi/tiles.h"

/* The tiles are empty. It wakes all that sees a cell. */
bool life_state_tiles_import(struct state_tiles *tiles, const struct cells *cells,
                             uint64_t generation, struct error *error);
struct cells *life_state_tiles_export(const struct state_tiles *tiles, uint64_t generation,
                                      struct error *error);
/* Unlike life_state_tiles_export, it does not check the range of coordinates. */
uint64_t life_state_tiles_population(const struct state_tiles *tiles, uint64_t generation);

#endif
