/* The unbounded plane of a two-state rule, as tiles of 24x4 cells. A tile is stepped
 * four generations at a time, and only if the cells that it sees changed in the last four, so
 * whatever has period 1, 2 or 4 costs nothing. The caller checks the range of coordinates. */
#ifndef BOARDTOOLS_LIFE_ENGINE_TILE_TILING_H
#define BOARDTOOLS_LIFE_ENGINE_TILE_TILING_H

#include "base/pool.h"
#include "life/cells/cells_internal.h"
#include "life/engine/kernel/kernel.h"

struct tiling;

/* Borrows `circuit`, and `pool`, which may be NULL. It fails rather than outgrow `memory` bytes. */
struct tiling *life_tiling_new(const struct circuit *circuit, struct pool *pool, uint64_t memory,
                               struct error *error);
void life_tiling_free(struct tiling *tiling); /* Accepts NULL. */
/* Kills every cell, but keeps the memory. Only the parity of `generation` matters. */
void life_tiling_clear(struct tiling *tiling, uint64_t generation);

/* From now on nothing is born outside `box`, and tiles are stepped one generation at a time. */
void life_tiling_clip(struct tiling *tiling, struct box box);

bool life_tiling_add_cells(struct tiling *tiling, const struct cells *cells, struct error *error);
struct cells *life_tiling_cells(const struct tiling *tiling, struct error *error);

/* Steps that are not multiples of TILE_HALO wake everything. After a failure, clear the tiling. */
bool life_tiling_step(struct tiling *tiling, uint64_t generations, struct error *error);

uint64_t life_tiling_population(const struct tiling *tiling);
/* The work of the next generation, in windows. */
size_t life_tiling_load(const struct tiling *tiling);
/* Whether it is known to have a period that divides TILE_HALO. Any step is then quick. */
bool life_tiling_is_asleep(const struct tiling *tiling);
uint64_t life_tiling_bytes(const struct tiling *tiling);

#endif
