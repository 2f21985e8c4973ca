/* The interface between `struct universe` and the engines that step a pattern. Each engine is a
 * `struct engine_type`; some are built from others. */
#ifndef BOARDTOOLS_LIFE_ENGINE_ENGINE_H
#define BOARDTOOLS_LIFE_ENGINE_ENGINE_H

#include "base/monitor_internal.h"
#include "base/pool.h"
#include "life/cells/cells_internal.h"
#include "life/engine/kernel/compile.h"

struct engine_setup { /* Outlives its engines. */
    struct rule rule;
    struct circuit circuit; /* of a two-state rule; between slices, a faster one may replace it */
    const struct engine_type *tiles;    /* the tile engine for this rule */
    const struct engine_type *on_plane; /* the user's choice */
    struct pool *pool;
    uint64_t memory;
    const struct monitor *monitor;
};

struct engine { /* The first member of each engine's own struct. */
    const struct engine_type *type;
    const struct engine_setup *setup;
    uint64_t generation;
    /* For the choice between engines. The cost is counted, not timed, so that a busy machine does
     * not distort it. Its unit is about a nanosecond. */
    uint64_t cost;  /* since it was loaded */
    uint64_t bytes; /* that it holds */
};

struct engine_type {
    size_t size; /* of its own struct, which starts zeroed */
    /* `generation` is set already. */
    bool (*load)(struct engine *engine, const struct cells *cells, struct error *error);
    /* Does a slice of the work toward the generation `goal`, which lies ahead, and updates
     * `generation`. A slice is short enough for a progress bar, and may complete nothing. */
    bool (*advance)(struct engine *engine, uint64_t goal, struct error *error);
    struct cells *(*cells)(struct engine *engine, struct error *error);
    bool (*population)(struct engine *engine, uint128 *population, struct error *error);
    void (*release)(struct engine *engine); /* what it holds, but not itself */
};

/* For the plane. They ignore the rule's grid. */
extern const struct engine_type life_tile_engine, life_hash_engine, life_auto_engine;
/* Tiles for every other rule than a two-state one, on any grid. */
extern const struct engine_type life_state_engine;
/* For bounded grids of two-state rules: the whole grid as a bitmap; tiles within dead edges; and
 * the choice among all engines. */
extern const struct engine_type life_bitmap_engine, life_clipped_tile_engine, life_bounded_engine;

/* The name of an `enum engine_choice`; NULL past the last. */
const char *life_engine_name(size_t choice);

/* Makes `*engine` first, if it is NULL. */
bool life_engine_load(struct engine **engine, const struct engine_type *type,
                      const struct engine_setup *setup, const struct cells *cells,
                      uint64_t generation, struct error *error);
/* A `population` for an engine that has no quicker way. */
bool life_engine_count_cells(struct engine *engine, uint128 *population, struct error *error);
void life_engine_free(struct engine **engine); /* Leaves it NULL, and accepts that. */

/* Whether tiles could carry one of these cells out of the range of coordinates. */
bool life_is_near_limit(const struct cells *cells);

/* What the bitmap engine would need for a grid. */
double life_bitmap_bytes(const struct grid *grid);

#endif
