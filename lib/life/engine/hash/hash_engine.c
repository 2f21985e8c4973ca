/* HashLife as an engine: how long its steps are, and what happens when the store is full. */
#include "base/memory.h"
#include "life/cells/quadtree.h"
#include "life/engine/engine.h"
#include "life/engine/hash/convert.h"
#include "life/engine/hash/step.h"

/* Costs. */
enum {
    LEAST_SLICE = 200 * 1000,
    MOST_SLICE = 50 * 1000 * 1000,
    WORTH_THREADS = 500 * 1000, /* of a step */
    SLOW_STEP = 500 * 1000 * 1000,
    COLLECTING_A_NODE = 20,
};

enum { FIRST_STEP = 32, TASKS_SHARE = 16 /* of the memory, as a divisor */ };

struct hash_engine {
    struct engine engine;
    struct node_store store;
    struct hash_step *step;
    struct hash_tree tree;
    int leaf_level;
    uint64_t loaded_at;
    uint64_t step_size; /* the longest step for now; a power of two */
    uint64_t cost_at_last_step;
};

static bool open_store(struct hash_engine *hash, struct error *error)
{
    const struct engine_setup *setup = hash->engine.setup;
    uint64_t for_tasks = setup->memory / TASKS_SHARE;
    return (hash->store.slots ||
            life_store_open(&hash->store, setup->memory - for_tasks, setup->pool, error)) &&
           (hash->step || (hash->step = life_hash_step_new(&hash->store, setup, for_tasks, error)));
}

static bool load(struct engine *engine, const struct cells *cells, struct error *error)
{
    struct hash_engine *hash = (struct hash_engine *)engine;
    struct node_store *store = &hash->store;
    if (!open_store(hash, error))
        return false;
    life_hash_step_cancel(hash->step);
    hash->leaf_level = life_leaf_level(&engine->setup->rule);
    hash->loaded_at = engine->generation;
    hash->step_size = FIRST_STEP;
    hash->cost_at_last_step = 0;

    enum import_result import =
        life_store_import(store, hash->leaf_level, cells, &hash->tree, error);
    if (import == IMPORT_NO_ROOM) {
        life_store_collect(store, (struct gc_roots){0}, false);
        import = life_store_import(store, hash->leaf_level, cells, &hash->tree, error);
    }
    engine->bytes = store->peak_bytes;
    return import == IMPORT_NO_ROOM ? bt_fail_over_memory(error, engine->setup->memory)
                                    : import == IMPORTED;
}

/* Steps that double cost no more than one long step, which would pass through the same squares,
 * and they leave something to show at an interrupt. Slow ones are kept to a part of the way. */
static void plan_next_step(struct hash_engine *hash)
{
    uint64_t done = hash->engine.generation - hash->loaded_at;
    bool slow = hash->engine.cost - hash->cost_at_last_step > SLOW_STEP;
    if (hash->step_size <= done / (slow ? 8 : 2) && hash->step_size >> LONGEST_STEP_LEVEL == 0)
        hash->step_size *= 2;
    hash->cost_at_last_step = hash->engine.cost;
}

/* Steps end on round generations where they can, so that they meet the same squares whenever the
 * board was loaded. */
static uint64_t length_of_step(const struct hash_engine *hash, uint64_t goal)
{
    uint64_t now = hash->engine.generation;
    return goal - now <= hash->step_size ? goal - now : hash->step_size - now % hash->step_size;
}

static bool advance(struct engine *engine, uint64_t goal, struct error *error)
{
    struct hash_engine *hash = (struct hash_engine *)engine;
    unsigned parity = engine->setup->circuit.alternates && engine->generation % 2;
    bool is_large = engine->cost - hash->cost_at_last_step >= WORTH_THREADS;
    struct hash_request request = {
        .generations = parity ? 1 : length_of_step(hash, goal),
        .parity = parity,
        .most_cost = MIN(engine->cost / 4 + LEAST_SLICE, is_large ? MOST_SLICE : WORTH_THREADS),
        .threads = is_large,
    };
    enum step_outcome outcome = life_hash_step_run(hash->step, &hash->tree, request, &engine->cost);
    engine->bytes = hash->store.peak_bytes;
    if (outcome == STEP_DONE) {
        engine->generation += request.generations;
        plan_next_step(hash);
    } else if (outcome == STEP_STORE_FULL) {
        engine->cost += (uint64_t)hash->store.node_count * COLLECTING_A_NODE;
        if (life_hash_step_collect(hash->step, &hash->tree))
            return true;
    }
    return outcome <= STEP_PAUSED || bt_fail_over_memory(error, engine->setup->memory);
}

static struct cells *cells(struct engine *engine, struct error *error)
{
    const struct hash_engine *hash = (struct hash_engine *)engine;
    return life_store_export(&hash->store, hash->leaf_level, hash->tree, error);
}

static bool population(struct engine *engine, uint128 *count, struct error *error)
{
    const struct hash_engine *hash = (struct hash_engine *)engine;
    if (hash->tree.level >= TOP_LEVEL) /* A cell may be out of range. */
        return life_engine_count_cells(engine, count, error);
    return life_store_population(&hash->store, hash->leaf_level, hash->tree, count, error);
}

static void release(struct engine *engine)
{
    struct hash_engine *hash = (struct hash_engine *)engine;
    life_hash_step_free(hash->step);
    life_store_close(&hash->store);
}

const struct engine_type life_hash_engine = {
    .size = sizeof(struct hash_engine),
    .load = load,
    .advance = advance,
    .cells = cells,
    .population = population,
    .release = release,
};
