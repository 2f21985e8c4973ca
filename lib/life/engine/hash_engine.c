/* HashLife as an engine: how far to leap, and what to do when the forest is full. */
#include "base/memory.h"
#include "life/cells/quadtree.h"
#include "life/engine/engine.h"
#include "life/engine/hash/leap.h"

/* Efforts. */
enum {
    LEAST_SLICE = 200 * 1000,
    MOST_SLICE = 50 * 1000 * 1000,
    SLOW_LEAP = 500 * 1000 * 1000,
    COLLECTING_AN_ENTRY = 20,
};

enum { FIRST_STRIDE = 32 };

/* A batch holds on to much at every level, so with little memory it must be small. */
enum { BYTES_A_BATCHED_SQUARE = 1 << 18 };

struct hash {
    struct engine engine;
    struct forest forest;
    struct tree tree;
    uint64_t loaded_at;
    uint64_t stride;        /* the longest leap for now; a power of two */
    uint64_t effort_landed; /* when the last leap ended */
    struct leap leap;
};

static bool load(struct engine *engine, const struct cells *cells, struct error *error)
{
    struct hash *hash = (struct hash *)engine;
    struct forest *forest = &hash->forest;
    if (!forest->slots && !life_forest_open(forest, engine->setup->memory, error))
        return false;
    hash->leap.forest = forest;
    hash->leap.circuit = &engine->setup->circuit;
    hash->leap.batch = MIN(forest->mapped_bytes / BYTES_A_BATCHED_SQUARE + 1, PATCH_BATCH);
    hash->loaded_at = engine->generation;
    hash->stride = FIRST_STRIDE;
    hash->effort_landed = 0;

    enum planting planting = life_forest_plant(forest, cells, &hash->tree, error);
    if (planting == PLANTING_NO_ROOM) {
        life_forest_collect(forest, NULL, 0, false);
        planting = life_forest_plant(forest, cells, &hash->tree, error);
    }
    engine->bytes = forest->peak_bytes;
    return planting == PLANTING_NO_ROOM ? bt_fail_over_memory(error, engine->setup->memory)
                                        : planting == PLANTED;
}

/* Gives up what it has learnt only if it must. */
static bool collect_garbage(struct hash *hash, struct error *error)
{
    struct forest *forest = &hash->forest;
    struct leap *leap = &hash->leap;
    hash->engine.effort += (uint64_t)forest->entry_count * COLLECTING_AN_ENTRY;
    life_forest_collect(forest, leap->held, leap->held_count, true);
    if (life_forest_fullness(forest) > 0.7)
        life_forest_collect(forest, leap->held, leap->held_count, false);
    hash->tree.root = leap->held[0];
    bool can_go_on =
        life_forest_fullness(forest) < 0.85 && life_forest_make_room(forest, LEAP_LEAST_ROOM);
    return can_go_on || bt_fail_over_memory(error, hash->engine.setup->memory);
}

/* Leaps that double cost no more than one great leap, which would pass through the same squares,
 * and they leave something to show at an interrupt. Slow ones are kept to a part of the way. */
static void plan_next_leap(struct hash *hash)
{
    uint64_t done = hash->engine.generation - hash->loaded_at;
    bool slow = hash->engine.effort - hash->effort_landed > SLOW_LEAP;
    if (hash->stride <= done / (slow ? 8 : 2) && hash->stride >> LONGEST_LEAP_LEVEL == 0)
        hash->stride *= 2;
    hash->effort_landed = hash->engine.effort;
}

/* Leaps end on round generations where they can, so that they meet the same squares whenever the
 * board was loaded. */
static uint64_t length_of_leap(const struct hash *hash, uint64_t goal)
{
    uint64_t now = hash->engine.generation;
    if (hash->leap.parity)
        return 1;
    return goal - now <= hash->stride ? goal - now : hash->stride - now % hash->stride;
}

static bool advance(struct engine *engine, uint64_t goal, struct error *error)
{
    struct hash *hash = (struct hash *)engine;
    struct leap *leap = &hash->leap;
    leap->parity = leap->circuit->alternates && engine->generation % 2;
    leap->effort = 0;
    leap->most_effort = MIN(engine->effort / 4 + LEAST_SLICE, MOST_SLICE);
    uint64_t generations = length_of_leap(hash, goal);
    enum leap_outcome outcome = life_leap_tree(leap, &hash->tree, generations);
    engine->effort += leap->effort;
    engine->bytes = hash->forest.peak_bytes;
    if (outcome == LEAP_DONE) {
        engine->generation += generations;
        plan_next_leap(hash);
    }
    return outcome != LEAP_NO_ROOM || collect_garbage(hash, error);
}

static struct cells *cells(struct engine *engine, struct error *error)
{
    const struct hash *hash = (struct hash *)engine;
    return life_forest_cells(&hash->forest, hash->tree, error);
}

static bool population(struct engine *engine, uint128 *count, struct error *error)
{
    const struct hash *hash = (struct hash *)engine;
    if (hash->tree.level >= TOP_LEVEL) /* A cell may be out of range. */
        return life_engine_count_cells(engine, count, error);
    return life_forest_population(&hash->forest, hash->tree, count, error);
}

static void release(struct engine *engine)
{
    life_forest_close(&((struct hash *)engine)->forest);
}

const struct engine_type life_hash_engine = {
    .size = sizeof(struct hash),
    .load = load,
    .advance = advance,
    .cells = cells,
    .population = population,
    .release = release,
};
