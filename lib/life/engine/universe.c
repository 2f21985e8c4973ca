#include "life/engine/universe.h"
#include "life/board_internal.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "life/engine/engine.h"

static const struct {
    const char *name;
    const struct engine_type *type;
} engines[] = {
    [ENGINE_AUTO] = {"auto", &life_auto_engine},
    [ENGINE_TILE] = {"tile", &life_tile_engine},
    [ENGINE_HASH] = {"hash", &life_hash_engine},
};

struct universe {
    struct engine_setup setup;
    struct engine *engine;
    uint64_t loaded_at, aim; /* the span that progress is reported against */
};

const char *life_engine_name(size_t choice)
{
    return choice < COUNT_OF(engines) ? engines[choice].name : NULL;
}

struct universe *universe_new(const struct universe_settings *settings, struct error *error)
{
    struct universe *universe = bt_allocate(1, sizeof *universe, error);
    if (!universe)
        return NULL;
    struct engine_setup *setup = &universe->setup;
    setup->on_plane = engines[settings->engine].type;
    setup->memory = settings->memory ? settings->memory : bt_memory_limit() / 2;
    setup->monitor = settings->monitor;
    if (settings->threads > 1 && !(setup->pool = bt_pool_new(settings->threads, error))) {
        free(universe);
        return NULL;
    }
    return universe;
}

void universe_free(struct universe *universe)
{
    if (!universe)
        return;
    life_engine_free(&universe->engine);
    bt_pool_free(universe->setup.pool);
    free(universe);
}

static bool check_fit(const struct board *board, struct error *error)
{
    struct box grid = grid_box(&board->rule.grid), bounds = cells_bounds(board->cells);
    if (box_encloses(grid, bounds))
        return true;
    return FAIL(error,
                "the pattern, %" PRId64 "x%" PRId64 " at (%" PRId64 ",%" PRId64
                "), has cells outside the grid of %s",
                bounds.width, bounds.height, bounds.x, bounds.y, rule_text(&board->rule).text);
}

bool universe_load(struct universe *universe, const struct board *board, struct error *error)
{
    struct engine_setup *setup = &universe->setup;
    if (!life_rule_require(&board->rule, 1u << LIFE_TWO_STATE, "stepping", error) ||
        !check_fit(board, error))
        return false;
    if (!universe->engine || !life_rule_equal(&setup->rule, &board->rule)) {
        life_engine_free(&universe->engine);
        setup->rule = board->rule;
        life_circuit_compile(&setup->circuit, &board->rule);
    }
    universe->loaded_at = board->generation;
    universe->aim = 0;
    return life_engine_load(&universe->engine,
                            grid_is_bounded(&board->rule.grid) ? &life_bounded_engine
                                                               : setup->on_plane,
                            setup, board->cells, board->generation, error);
}

void universe_aim(struct universe *universe, uint64_t generation)
{
    universe->aim = generation;
}

static void report_progress(const struct universe *universe)
{
    uint64_t now = universe->engine->generation, start = universe->loaded_at;
    double fraction =
        universe->aim > start ? (double)(now - start) / (double)(universe->aim - start) : -1;
    bt_monitor_report(universe->setup.monitor, fraction, "generation %" PRIu64, now);
}

bool universe_step(struct universe *universe, uint64_t generations, struct error *error)
{
    struct engine *engine = universe->engine;
    uint64_t goal;
    if (__builtin_add_overflow(engine->generation, generations, &goal))
        return FAIL(error, "the generation count would pass 2^64 - 1");
    while (engine->generation < goal && !monitor_stopped(universe->setup.monitor)) {
        if (!engine->type->advance(engine, goal, error))
            return false;
        report_progress(universe);
    }
    return true;
}

uint64_t universe_generation(const struct universe *universe)
{
    return universe->engine->generation;
}

bool universe_population(struct universe *universe, uint128 *population, struct error *error)
{
    return universe->engine->type->population(universe->engine, population, error);
}

bool universe_store(struct universe *universe, struct board *board, struct error *error)
{
    if (!life_cells_replace(&board->cells, universe->engine->type->cells(universe->engine, error)))
        return false;
    board->generation = universe->engine->generation;
    return true;
}

bool board_step(struct board *board, uint64_t generations, struct error *error)
{
    struct universe *universe = universe_new(&(struct universe_settings){0}, error);
    bool done = universe && universe_load(universe, board, error) &&
                universe_step(universe, generations, error) &&
                universe_store(universe, board, error);
    universe_free(universe);
    return done;
}
