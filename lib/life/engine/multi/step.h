/* One generation of one multi-state tile: gather its window, run the kernel, store the result. */
#ifndef BOARDTOOLS_LIFE_ENGINE_MULTI_STEP_H
#define BOARDTOOLS_LIFE_ENGINE_MULTI_STEP_H

#include "life/engine/multi/tiles.h"

/* Steps the awake cells from `generation`, puts them to sleep and sets the tile's `changed`.
 * Threads may step different tiles at once, each with its own window. */
void life_step_state_tile(const struct state_tiles *tiles, struct state_tile *tile,
                          uint64_t generation, struct state_window *window);

#endif
