/* One generation of one multi-state tile: gather its window, run the kernel, store the result. */
#ifndef BOARDTOOLS_LIFE_ENGINE_MULTI_STEP_H
#define BOARDTOOLS_LIFE_ENGINE_MULTI_STEP_H

#include "life/engine/multi/tiles.h"

/* Steps the cells in `awake` from `generation`, and returns the box around those that differ from
 * the generation before that. Threads may step different tiles at once, each with its own window.
 */
struct box life_step_state_tile(const struct state_tiles *tiles, struct state_tile *tile,
                                struct box awake, uint64_t generation, struct state_window *window);

#endif
