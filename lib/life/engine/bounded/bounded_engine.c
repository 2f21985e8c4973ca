/* Any bounded grid of a two-state rule. While it is large and mostly empty, it runs on an engine
 * for the plane, in intervals so short that the edges cannot affect the result. Near a dead edge
 * those would last one generation, so there it runs on clipped tiles. Otherwise it is a bitmap. */
#include "life/cells/quadtree.h"
#include "life/engine/bounded/border.h"
#include "life/engine/cycle.h"
#include "life/engine/engine.h"

struct bounded_engine {
    struct engine engine;
    struct engine *bitmap, *plane, *clipped;
    struct engine *running; /* one of those, or NULL between intervals */
    uint64_t interval_end;
    struct cells *now; /* between intervals */
    struct cells *saved;
    struct cycle cycle;
};

struct next_interval {
    bool clipped;
    uint64_t generations;
};

static struct next_interval plan_interval(const struct engine_setup *setup,
                                          const struct cells *cells)
{
    enum { NEAR_EDGE = 16, CLIPPED_GENERATIONS = 128, TILE_BYTES_A_LEAF = 16 << 10 };
    const struct grid *grid = &setup->rule.grid;
    uint64_t distance = life_distance_to_edge(cells, grid);
    if (grid->kind == GRID_PLANE && distance < NEAR_EDGE && setup->on_plane != &life_hash_engine &&
        cells->leaf_count * TILE_BYTES_A_LEAF < setup->memory && !life_tree_shares_much(cells))
        return (struct next_interval){true, CLIPPED_GENERATIONS};
    return (struct next_interval){false, MAX((uint64_t)life_border_width(grid), distance)};
}

/* An interval costs about as much for each leaf as the bitmap does for INTERVAL_COST times that
 * area, and each of its generations a little more than the bitmap. */
static bool suits_bitmap(const struct engine_setup *setup, const struct cells *cells,
                         struct next_interval interval)
{
    enum { INTERVAL_COST = 200, GENERATION_COST = 2, LEAST_LEAVES = 16 };
    const struct grid *grid = &setup->rule.grid;
    if (!grid->width || !grid->height || life_bitmap_bytes(grid) > (double)setup->memory)
        return false;
    double leaves = (double)(cells->leaf_count + LEAST_LEAVES);
    double area = life_bitmap_bytes(grid) / 3 / sizeof(struct leaf);
    return area < leaves * (INTERVAL_COST / (double)interval.generations + GENERATION_COST);
}

static bool start_on(struct bounded_engine *bounded, struct engine **engine,
                     const struct engine_type *type, const struct cells *cells, struct error *error)
{
    bool done = life_engine_load(engine, type, bounded->engine.setup, cells,
                                 bounded->engine.generation, error);
    bounded->running = *engine;
    return done;
}

/* Engines are kept from interval to interval, but together they must not pass the cap. */
static void free_if_large(struct engine **engine)
{
    if (*engine && (*engine)->bytes > (*engine)->setup->memory / 8)
        life_engine_free(engine);
}

static bool start_interval(struct bounded_engine *bounded, struct error *error)
{
    const struct engine_setup *setup = bounded->engine.setup;
    struct next_interval interval = plan_interval(setup, bounded->now);
    if (suits_bitmap(setup, bounded->now, interval)) {
        life_engine_free(&bounded->plane);
        life_engine_free(&bounded->clipped);
        return start_on(bounded, &bounded->bitmap, &life_bitmap_engine, bounded->now, error);
    }
    uint64_t generation = bounded->engine.generation;
    bounded->interval_end = generation + MIN(interval.generations, UINT64_MAX - generation);
    free_if_large(interval.clipped ? &bounded->plane : &bounded->clipped);
    if (interval.clipped)
        return start_on(bounded, &bounded->clipped, &life_clipped_tile_engine, bounded->now, error);
    struct cells *bordered = life_cells_with_border(bounded->now, &setup->rule.grid, error);
    bool done = bordered && start_on(bounded, &bounded->plane, setup->on_plane, bordered, error);
    cells_free(bordered);
    return done;
}

static struct cells *cells(struct engine *engine, struct error *error)
{
    const struct bounded_engine *bounded = (struct bounded_engine *)engine;
    if (!bounded->running)
        return life_cells_copy(bounded->now, error);
    struct cells *all = bounded->running->type->cells(bounded->running, error);
    struct box box = grid_box(&engine->setup->rule.grid);
    if (!all || box_encloses(box, cells_bounds(all)))
        return all;
    struct cells *inside = cells_clipped(all, box, error);
    cells_free(all);
    return inside;
}

/* An interval's length follows from its first state, so the states between intervals repeat if any
 * do. */
static bool end_interval(struct bounded_engine *bounded, struct error *error)
{
    uint64_t generation = bounded->engine.generation;
    if (!life_cells_replace(&bounded->now, cells(&bounded->engine, error)))
        return false;
    bounded->running = NULL;
    if (cycle_may_close(&bounded->cycle, generation) &&
        life_cells_equal(bounded->now, bounded->saved))
        cycle_close(&bounded->cycle, generation);
    return !cycle_wants_state(&bounded->cycle, generation) ||
           life_cells_replace(&bounded->saved, life_cells_copy(bounded->now, error));
}

static bool load(struct engine *engine, const struct cells *start, struct error *error)
{
    struct bounded_engine *bounded = (struct bounded_engine *)engine;
    bounded->running = NULL;
    bounded->cycle = (struct cycle){0};
    life_engine_free(&bounded->bitmap);
    return life_cells_replace(&bounded->now, life_cells_copy(start, error));
}

static bool advance(struct engine *engine, uint64_t goal, struct error *error)
{
    struct bounded_engine *bounded = (struct bounded_engine *)engine;
    if (!bounded->running) {
        engine->generation = cycle_skip(&bounded->cycle, engine->generation, goal);
        if (!start_interval(bounded, error))
            return false;
    }
    struct engine *running = bounded->running;
    uint64_t cost = running->cost;
    bool in_interval = running != bounded->bitmap;
    if (engine->generation < goal &&
        !running->type->advance(running, in_interval ? MIN(goal, bounded->interval_end) : goal,
                                error))
        return false;
    engine->generation = running->generation;
    engine->cost += running->cost - cost;
    return !in_interval || engine->generation < bounded->interval_end ||
           end_interval(bounded, error);
}

static bool population(struct engine *engine, uint128 *count, struct error *error)
{
    struct bounded_engine *bounded = (struct bounded_engine *)engine;
    if (bounded->running && bounded->running == bounded->bitmap)
        return bounded->bitmap->type->population(bounded->bitmap, count, error);
    return life_engine_count_cells(engine, count, error);
}

static void release(struct engine *engine)
{
    struct bounded_engine *bounded = (struct bounded_engine *)engine;
    life_engine_free(&bounded->bitmap);
    life_engine_free(&bounded->plane);
    life_engine_free(&bounded->clipped);
    cells_free(bounded->now);
    cells_free(bounded->saved);
}

const struct engine_type life_bounded_engine = {
    .size = sizeof(struct bounded_engine),
    .load = load,
    .advance = advance,
    .cells = cells,
    .population = population,
    .release = release,
};
