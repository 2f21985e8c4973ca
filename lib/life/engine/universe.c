#include "life/engine/universe.h"
#include "life/board_internal.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "life/cells/states.h"
#include "life/engine/engine.h"

static const char *const engine_names[] = {
    [ENGINE_AUTO] = "auto", [ENGINE_TILE] = "tile", [ENGINE_HASH] = "hash"};

/* A rule's circuit is optimised with one attempt for each COST_AN_ATTEMPT that its runs have cost,
 * and anew each time that this has grown eightfold. So the search takes a small part of the time.
 */
enum { COST_AN_ATTEMPT = 2 * 1000 * 1000, LEAST_ATTEMPTS = 4, MOST_ATTEMPTS = 256 };

struct universe {
    struct engine_setup setup;
    enum engine_choice choice;
    struct engine *engine;
    uint64_t rule_cost; /* of all the runs under this rule */
    uint128 first_population;
    unsigned attempts;       /* in the last optimisation */
    uint64_t loaded_at, aim; /* the span that progress is reported against */
};

const char *life_engine_name(size_t choice)
{
    return choice < COUNT_OF(engine_names) ? engine_names[choice] : NULL;
}

struct universe *universe_new(const struct universe_settings *settings, struct error *error)
{
    struct universe *universe = bt_allocate(1, sizeof *universe, error);
    if (!universe)
        return NULL;
    struct engine_setup *setup = &universe->setup;
    universe->choice = settings->engine;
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
    life_circuit_clear(&universe->setup.circuit);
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

static bool check_states(const struct board *board, struct error *error)
{
    unsigned highest;
    if (!life_cells_highest_state(board->cells, &highest, error))
        return false;
    return highest < life_rule_states(&board->rule) ||
           FAIL(error, "the pattern has state %u, but %s has only %u states", highest,
                rule_text(&board->rule).text, life_rule_states(&board->rule));
}

/* HashLife needs a range of 1. */
static void set_rule(struct universe *universe, const struct rule *rule)
{
    struct engine_setup *setup = &universe->setup;
    life_engine_free(&universe->engine);
    life_circuit_clear(&setup->circuit);
    setup->rule = *rule;
    setup->circuit = (struct circuit){0};
    if (rule->family == LIFE_TWO_STATE)
        life_circuit_compile(&setup->circuit, rule);
    setup->tiles = rule->family == LIFE_TWO_STATE ? &life_tile_engine : &life_state_engine;
    setup->on_plane = universe->choice == ENGINE_TILE || rule->family == LIFE_LARGER_THAN_LIFE
                          ? setup->tiles
                      : universe->choice == ENGINE_HASH ? &life_hash_engine
                                                        : &life_auto_engine;
    universe->rule_cost = universe->attempts = 0;
}

static const struct engine_type *engine_for(const struct engine_setup *setup)
{
    if (!grid_is_bounded(&setup->rule.grid))
        return setup->on_plane;
    return setup->rule.family == LIFE_TWO_STATE ? &life_bounded_engine : setup->tiles;
}

bool universe_load(struct universe *universe, const struct board *board, struct error *error)
{
    struct engine_setup *setup = &universe->setup;
    if (!check_fit(board, error) || !check_states(board, error))
        return false;
    if (!universe->engine || !life_rule_equal(&setup->rule, &board->rule))
        set_rule(universe, &board->rule);
    universe->loaded_at = board->generation;
    universe->first_population = cells_population(board->cells);
    universe->aim = 0;
    return life_engine_load(&universe->engine, engine_for(setup), setup, board->cells,
                            board->generation, error);
}

/* A large board need not run first to show that it will be costly. */
static void optimise_if_due(struct universe *universe, uint64_t generations)
{
    enum { GENERATIONS_FORESEEN = 64 };
    uint128 cost = MAX(universe->rule_cost, MIN(universe->first_population, 1 << 20) *
                                                MIN(generations, GENERATIONS_FORESEEN));
    unsigned attempts = universe->attempts ? 8 * universe->attempts : LEAST_ATTEMPTS;
    if (universe->setup.rule.family != LIFE_TWO_STATE || attempts > MOST_ATTEMPTS ||
        cost < (uint64_t)attempts * COST_AN_ATTEMPT)
        return;
    life_circuit_optimise(&universe->setup.circuit, &universe->setup.rule, attempts);
    universe->attempts = attempts;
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
        uint64_t cost = engine->cost;
        optimise_if_due(universe, goal - engine->generation);
        if (!engine->type->advance(engine, goal, error))
            return false;
        universe->rule_cost += engine->cost - cost;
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
