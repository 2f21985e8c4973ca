/* The engine that runs the plane on a tiling. */
#include "base/memory.h"
#include "life/engine/engine.h"
#include "life/engine/tile/tiling.h"

enum { WINDOWS_A_SLICE = 1 << 14, MOST_ROUNDS_A_SLICE = 256, WINDOWS_LIKE_A_ROUND = 1 };

struct tile_engine {
    struct engine engine;
    struct tiling *tiling;
    bool near_limit; /* of the coordinates, so that counting must check the range too */
};

static bool load(struct engine *engine, const struct cells *cells, struct error *error)
{
    struct tile_engine *tiles = (struct tile_engine *)engine;
    const struct engine_setup *setup = engine->setup;
    if (!tiles->tiling &&
        !(tiles->tiling = life_tiling_new(&setup->circuit, setup->pool, setup->memory, error)))
        return false;
    if (cells_population(cells) / 4 > setup->memory)
        return bt_fail_over_memory(error, setup->memory);
    tiles->near_limit = life_is_near_limit(cells);
    life_tiling_clear(tiles->tiling, engine->generation);
    bool done = life_tiling_add_cells(tiles->tiling, cells, error);
    engine->bytes = life_tiling_bytes(tiles->tiling);
    return done;
}

static bool load_clipped(struct engine *engine, const struct cells *cells, struct error *error)
{
    if (!load(engine, cells, error))
        return false;
    life_tiling_clip(((struct tile_engine *)engine)->tiling, grid_box(&engine->setup->rule.grid));
    return true;
}

static bool advance(struct engine *engine, uint64_t goal, struct error *error)
{
    struct tiling *tiling = ((struct tile_engine *)engine)->tiling;
    uint64_t left = goal - engine->generation, windows = life_tiling_load(tiling);
    uint64_t rounds = MIN(WINDOWS_A_SLICE / (windows + 1) + 1, MOST_ROUNDS_A_SLICE);
    uint64_t generations = life_tiling_is_asleep(tiling) ? left : MIN(left, rounds * TILE_HALO);
    engine->generation += generations;
    if (!life_tiling_step(tiling, generations, error))
        return false;
    uint64_t mean = (windows + life_tiling_load(tiling)) / 2 + WINDOWS_LIKE_A_ROUND;
    engine->cost += mean * MIN(generations, rounds * TILE_HALO) * engine->setup->circuit.cost;
    engine->bytes = life_tiling_bytes(tiling);
    return true;
}

static struct cells *cells(struct engine *engine, struct error *error)
{
    return life_tiling_cells(((struct tile_engine *)engine)->tiling, error);
}

static bool population(struct engine *engine, uint128 *count, struct error *error)
{
    const struct tile_engine *tiles = (struct tile_engine *)engine;
    if (tiles->near_limit)
        return life_engine_count_cells(engine, count, error);
    *count = life_tiling_population(tiles->tiling);
    return true;
}

static void release(struct engine *engine)
{
    life_tiling_free(((struct tile_engine *)engine)->tiling);
    if (engine->bytes > engine->setup->memory / 8) /* The next engine needs it to keep the cap. */
        bt_memory_trim();
}

const struct engine_type life_tile_engine = {
    .size = sizeof(struct tile_engine),
    .load = load,
    .advance = advance,
    .cells = cells,
    .population = population,
    .release = release,
};

const struct engine_type life_clipped_tile_engine = {
    .size = sizeof(struct tile_engine),
    .load = load_clipped,
    .advance = advance,
    .cells = cells,
    .population = population,
    .release = release,
};
