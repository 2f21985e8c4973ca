/* HashLife as an engine: how far to step, and what to do when the store is full. */
#include "base/memory.h"
#include "life/cells/quadtree.h"
#include "life/engine/engine.h"
#include "life/engine/hash/step.h"

/* Costs. */
enum {
    LEAST_SLICE = 200 * 1000,
    MOST_SLICE = 50 * 1000 * 1000,
    SLOW_STEP = 500 * 1000 * 1000,
    COLLECTING_AN_ENTRY = 20,
};

enum { FIRST_STEP = 32 };

/* A batch holds on to much at every level, so with little memory it must be small. */
enum { BYTES_A_BATCHED_SQUARE = 1 << 18 };

struct life_hash_engine {
    struct engine engine;
    struct node_store store;
    struct hash_tree tree;
    uint64_t loaded_at;
    uint64_t step_size;         /* the longest step for now; a power of two */
    uint64_t cost_at_last_step; /* when the last step ended */
    struct hash_step step;
};

static bool load(struct engine *engine, const struct cells *cells, struct error *error)
{
    struct life_hash_engine *hash = (struct life_hash_engine *)engine;
    struct node_store *store = &hash->store;
    if (!store->slots && !life_store_open(store, engine->setup->memory, error))
        return false;
    hash->step.store = store;
    hash->step.circuit = &engine->setup->circuit;
    hash->step.batch = MIN(store->mapped_bytes / BYTES_A_BATCHED_SQUARE + 1, LEAF_BATCH);
    hash->loaded_at = engine->generation;
    hash->step_size = FIRST_STEP;
    hash->cost_at_last_step = 0;

    enum import import = life_store_import(store, cells, &hash->tree, error);
    if (import == IMPORT_NO_ROOM) {
        life_store_collect(store, NULL, 0, false);
        import = life_store_import(store, cells, &hash->tree, error);
    }
    engine->bytes = store->peak_bytes;
    return import == IMPORT_NO_ROOM ? bt_fail_over_memory(error, engine->setup->memory)
                                    : import == IMPORTED;
}

/* Gives up what it has learnt only if it must. */
static bool collect_garbage(struct life_hash_engine *hash, struct error *error)
{
    struct node_store *store = &hash->store;
    struct hash_step *step = &hash->step;
    hash->engine.cost += (uint64_t)store->node_count * COLLECTING_AN_ENTRY;
    life_store_collect(store, step->held, step->held_count, true);
    if (life_store_fullness(store) > 0.7)
        life_store_collect(store, step->held, step->held_count, false);
    hash->tree.root = step->held[0];
    bool can_go_on =
        life_store_fullness(store) < 0.85 && life_store_make_room(store, STEP_LEAST_ROOM);
    return can_go_on || bt_fail_over_memory(error, hash->engine.setup->memory);
}

/* Steps that double cost no more than one great step, which would pass through the same squares,
 * and they leave something to show at an interrupt. Slow ones are kept to a part of the way. */
static void plan_next_step(struct life_hash_engine *hash)
{
    uint64_t done = hash->engine.generation - hash->loaded_at;
    bool slow = hash->engine.cost - hash->cost_at_last_step > SLOW_STEP;
    if (hash->step_size <= done / (slow ? 8 : 2) && hash->step_size >> LONGEST_STEP_LEVEL == 0)
        hash->step_size *= 2;
    hash->cost_at_last_step = hash->engine.cost;
}

/* Steps end on round generations where they can, so that they meet the same squares whenever the
 * board was loaded. */
static uint64_t length_of_step(const struct life_hash_engine *hash, uint64_t goal)
{
    uint64_t now = hash->engine.generation;
    if (hash->step.parity)
        return 1;
    return goal - now <= hash->step_size ? goal - now : hash->step_size - now % hash->step_size;
}

static bool advance(struct engine *engine, uint64_t goal, struct error *error)
{
    struct life_hash_engine *hash = (struct life_hash_engine *)engine;
    struct hash_step *step = &hash->step;
    step->parity = step->circuit->alternates && engine->generation % 2;
    step->cost = 0;
    step->most_cost = MIN(engine->cost / 4 + LEAST_SLICE, MOST_SLICE);
    uint64_t generations = length_of_step(hash, goal);
    enum step_outcome outcome = life_hash_step(step, &hash->tree, generations);
    engine->cost += step->cost;
    engine->bytes = hash->store.peak_bytes;
    if (outcome == STEP_DONE) {
        engine->generation += generations;
        plan_next_step(hash);
    }
    return outcome != STEP_NO_ROOM || collect_garbage(hash, error);
}

static struct cells *cells(struct engine *engine, struct error *error)
{
    const struct life_hash_engine *hash = (struct life_hash_engine *)engine;
    return life_store_export(&hash->store, hash->tree, error);
}

static bool population(struct engine *engine, uint128 *count, struct error *error)
{
    const struct life_hash_engine *hash = (struct life_hash_engine *)engine;
    if (hash->tree.level >= TOP_LEVEL) /* A cell may be out of range. */
        return life_engine_count_cells(engine, count, error);
    return life_store_population(&hash->store, hash->tree, count, error);
}

static void release(struct engine *engine)
{
    life_store_close(&((struct life_hash_engine *)engine)->store);
}

const struct engine_type life_hash_engine = {
    .size = sizeof(struct life_hash_engine),
    .load = load,
    .advance = advance,
    .cells = cells,
    .population = population,
    .release = release,
};
