/* A plane of tiles, as an engine. */
#include "base/memory.h"
#include "life/engine/engine.h"
#include "life/engine/plane.h"

enum { VISITS_A_SLICE = 1 << 14, MOST_ROUNDS_A_SLICE = 256, VISITS_LIKE_A_ROUND = 1 };

struct tiles {
    struct engine engine;
    struct plane *plane;
    bool near_limit; /* of the coordinates, so that counting must check the range too */
};

static bool load(struct engine *engine, const struct cells *cells, struct error *error)
{
    struct tiles *tiles = (struct tiles *)engine;
    const struct engine_setup *setup = engine->setup;
    if (!tiles->plane &&
        !(tiles->plane = life_plane_new(&setup->circuit, setup->pool, setup->memory, error)))
        return false;
    if (cells_population(cells) / 4 > setup->memory)
        return bt_fail_over_memory(error, setup->memory);
    /* Tiles would take years to carry a cell across this margin. */
    const int64_t safe = COORDINATE_LIMIT - (INT64_C(1) << 56);
    tiles->near_limit =
        !box_encloses((struct box){-safe, -safe, 2 * safe, 2 * safe}, cells_bounds(cells));
    life_plane_clear(tiles->plane, engine->generation);
    bool done = life_plane_add_cells(tiles->plane, cells, error);
    engine->bytes = life_plane_bytes(tiles->plane);
    return done;
}

static bool load_walled(struct engine *engine, const struct cells *cells, struct error *error)
{
    if (!load(engine, cells, error))
        return false;
    life_plane_set_walls(((struct tiles *)engine)->plane, grid_box(&engine->setup->rule.grid));
    return true;
}

static bool advance(struct engine *engine, uint64_t goal, struct error *error)
{
    struct plane *plane = ((struct tiles *)engine)->plane;
    uint64_t left = goal - engine->generation, awake = life_plane_awake_tiles(plane);
    uint64_t rounds = MIN(VISITS_A_SLICE / (awake + 1) + 1, MOST_ROUNDS_A_SLICE);
    uint64_t generations = life_plane_is_asleep(plane) ? left : MIN(left, rounds * TILE_RIM);
    engine->generation += generations;
    if (!life_plane_step(plane, generations, error))
        return false;
    uint64_t visits = (awake + life_plane_awake_tiles(plane)) / 2 + VISITS_LIKE_A_ROUND;
    engine->effort += visits * MIN(generations, rounds * TILE_RIM) * engine->setup->circuit.effort;
    engine->bytes = life_plane_bytes(plane);
    return true;
}

static struct cells *cells(struct engine *engine, struct error *error)
{
    return life_plane_cells(((struct tiles *)engine)->plane, error);
}

static bool population(struct engine *engine, uint128 *count, struct error *error)
{
    const struct tiles *tiles = (struct tiles *)engine;
    if (tiles->near_limit)
        return life_engine_count_cells(engine, count, error);
    *count = life_plane_population(tiles->plane);
    return true;
}

static void release(struct engine *engine)
{
    life_plane_free(((struct tiles *)engine)->plane);
    if (engine->bytes > engine->setup->memory / 8) /* The next engine needs it to keep the cap. */
        bt_memory_trim();
}

const struct engine_type life_tile_engine = {
    .size = sizeof(struct tiles),
    .load = load,
    .advance = advance,
    .cells = cells,
    .population = population,
    .release = release,
};

const struct engine_type life_walled_tile_engine = {
    .size = sizeof(struct tiles),
    .load = load_walled,
    .advance = advance,
    .cells = cells,
    .population = population,
    .release = release,
};
