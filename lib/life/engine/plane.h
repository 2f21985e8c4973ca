/* The unbounded plane as tiles of TILE_SIZE cells square. A tile is visited once in four
 * generations, and only if the cells that it sees changed in the last four, so whatever has period
 * 1, 2 or 4 costs nothing. The plane knows no coordinate limit: its user checks that. */
#ifndef BOARDTOOLS_LIFE_ENGINE_PLANE_H
#define BOARDTOOLS_LIFE_ENGINE_PLANE_H

#include "base/pool.h"
#include "life/cells/cells.h"
#include "life/engine/kernel.h"

struct plane;

/* Borrows `circuit`, and `pool`, which may be NULL. It fails rather than outgrow `memory` bytes. */
struct plane *life_plane_new(const struct circuit *circuit, struct pool *pool, uint64_t memory,
                             struct error *error);
void life_plane_free(struct plane *plane); /* Accepts NULL. */
/* Kills every cell, but keeps the memory. Only the parity of `generation` matters. */
void life_plane_clear(struct plane *plane, uint64_t generation);

/* From now on nothing is born outside `box`, at the price of a visit in every generation. */
void life_plane_set_walls(struct plane *plane, struct box box);

bool life_plane_add_cells(struct plane *plane, const struct cells *cells, struct error *error);
struct cells *life_plane_cells(const struct plane *plane, struct error *error);

/* Steps that are not multiples of TILE_RIM wake everything. After a failure, clear the plane. */
bool life_plane_step(struct plane *plane, uint64_t generations, struct error *error);

uint64_t life_plane_population(const struct plane *plane);
/* The tiles that the next step will visit. */
size_t life_plane_awake_tiles(const struct plane *plane);
/* Whether it is known to have a period that divides TILE_RIM. Any step is then quick. */
bool life_plane_is_asleep(const struct plane *plane);
uint64_t life_plane_bytes(const struct plane *plane);

#endif
