/* The engine that runs every rule but the two-state ones on tiles, on the plane or any grid. */
#include <stdlib.h>

#include "base/memory.h"
#include "life/engine/cycle.h"
#include "life/engine/engine.h"
#include "life/engine/multi/convert.h"
#include "life/engine/multi/step.h"

/* Costs. */
enum { TILE_COST = 100, WORTH_A_THREAD = 12 * 1000, SLICE = 2 * 1000 * 1000 };

enum { GENERATIONS_A_COMPARISON = 720, MOST_SORTED = 1024, TILES_A_TASK = 64 };

/* Threads get and give their boxes in one array, which passes between cores quickly. */
struct tile_job {
    struct state_tile *tile;
    struct box box; /* the awake cells, and then the changed ones */
};

struct state_engine {
    struct engine engine;
    struct state_rule rule;
    struct state_tiles tiles;
    struct state_window *windows; /* one for each thread */
    size_t window_count;
    struct tile_job *jobs;
    size_t *task_ends; /* among the jobs */
    size_t job_capacity, task_capacity;
    bool just_loaded;
    bool near_limit; /* of the coordinates, so that counting must check the range too */
    struct cycle cycle;
    struct cells *saved;
};

static bool prepare(struct state_engine *self, struct error *error)
{
    const struct engine_setup *setup = self->engine.setup;
    if (!life_state_rule_init(&self->rule, &setup->rule, error))
        return false;
    size_t threads = bt_pool_size(setup->pool), bytes = life_state_window_bytes(&self->rule);
    if (bytes >= setup->memory)
        return bt_fail_over_memory(error, setup->memory);
    if (threads * bytes > setup->memory / 4)
        threads = 1;
    self->tiles =
        (struct state_tiles){.rule = &self->rule, .memory = setup->memory - threads * bytes};
    if (!(self->windows = bt_allocate_aligned(threads, sizeof *self->windows, error)))
        return false;
    for (; self->window_count < threads; self->window_count++)
        if (!life_state_window_init(&self->windows[self->window_count], &self->rule, error)) {
            life_state_window_clear(&self->windows[self->window_count]);
            return false;
        }
    return true;
}

static void release(struct engine *engine)
{
    struct state_engine *self = (struct state_engine *)engine;
    life_state_tiles_clear(&self->tiles);
    for (; self->window_count > 0; self->window_count--)
        life_state_window_clear(&self->windows[self->window_count - 1]);
    free(self->windows);
    free(self->jobs);
    free(self->task_ends);
    life_state_rule_clear(&self->rule);
    cells_free(self->saved);
    *self = (struct state_engine){.engine = *engine};
}

static bool load(struct engine *engine, const struct cells *cells, struct error *error)
{
    struct state_engine *self = (struct state_engine *)engine;
    if (!self->window_count && !prepare(self, error)) {
        release(engine);
        return false;
    }
    if (cells_population(cells) / 4 > engine->setup->memory)
        return bt_fail_over_memory(error, engine->setup->memory);
    life_state_tiles_clear(&self->tiles);
    self->just_loaded = true;
    self->near_limit = life_is_near_limit(cells);
    self->cycle = (struct cycle){0};
    bool done = life_state_tiles_import(&self->tiles, cells, engine->generation, error);
    engine->bytes = life_state_tiles_bytes(&self->tiles);
    return done;
}

static void step_tiles(void *context, size_t task, unsigned worker)
{
    struct state_engine *self = context;
    struct tile_job *first = self->jobs + (task ? self->task_ends[task - 1] : 0),
                    *end = self->jobs + self->task_ends[task];
    for (struct tile_job *job = first; job < end; job++)
        __builtin_prefetch(job, 1);
    for (struct tile_job *job = first; job < end; job++) {
        struct box changed = life_step_state_tile(&self->tiles, job->tile, job->box,
                                                  self->engine.generation, &self->windows[worker]);
        if (!self->just_loaded) /* Until then, the other buffer did not hold a generation. */
            job->box = changed;
    }
}

static uint64_t cost_of_tile(const struct state_engine *self, size_t index)
{
    return TILE_COST + (uint64_t)self->tiles.awake.items[index]->awake.height * self->rule.row_cost;
}

/* Cuts the list into tasks of equal cost. A short list is in reading order and has a task for each
 * thread, which thus finds the same tiles in its cache every time. Returns how many, or 0. */
static size_t plan_tasks(struct state_engine *self, uint64_t cost, struct error *error)
{
    size_t count = self->tiles.awake.count,
           tasks = MAX(MIN(cost / WORTH_A_THREAD, self->window_count), 1);
    if (tasks > 1 && count > MOST_SORTED)
        tasks = MAX(tasks, count / TILES_A_TASK);
    else if (tasks > 1)
        life_state_tiles_sort(&self->tiles);
    if (!RESERVE(self->task_ends, self->task_capacity, tasks, error))
        return 0;
    uint64_t done = 0;
    for (size_t task = 0, end = 0; task + 1 < tasks; self->task_ends[task++] = end)
        while (end < count && done + cost_of_tile(self, end) / 2 < cost / tasks * (task + 1))
            done += cost_of_tile(self, end++);
    self->task_ends[tasks - 1] = count;
    return tasks;
}

static bool step_once(struct state_engine *self, struct error *error)
{
    struct state_tiles *tiles = &self->tiles;
    uint64_t cost = 0;
    for (size_t i = 0; i < tiles->awake.count; i++)
        cost += cost_of_tile(self, i);
    size_t tasks = plan_tasks(self, cost, error);
    size_t count = tiles->awake.count;
    if (!tasks || !RESERVE(self->jobs, self->job_capacity, count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        struct state_tile *tile = tiles->awake.items[i];
        self->jobs[i] = (struct tile_job){tile, tile->awake};
        tile->awake = (struct box){0};
    }
    bt_pool_run(self->engine.setup->pool, tasks, step_tiles, self);
    self->just_loaded = false;
    self->engine.generation++;
    self->engine.cost += cost;
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&self->jobs[i]);
    for (size_t i = 0; i < count; i++)
        if (!life_state_tiles_wake(tiles, self->jobs[i].tile, self->jobs[i].box, error))
            return false;
    return life_state_tiles_tidy(tiles, error);
}

static struct cells *cells(struct engine *engine, struct error *error)
{
    return life_state_tiles_export(&((struct state_engine *)engine)->tiles, engine->generation,
                                   error);
}

static bool look_for_cycle(struct state_engine *self, struct error *error)
{
    uint64_t generation = self->engine.generation;
    if (!grid_is_bounded(&self->rule.grid) || self->cycle.period ||
        generation % GENERATIONS_A_COMPARISON)
        return true;
    struct cells *now = cells(&self->engine, error);
    if (!now)
        return false;
    if (cycle_may_close(&self->cycle, generation) && life_cells_equal(now, self->saved))
        cycle_close(&self->cycle, generation);
    if (cycle_wants_state(&self->cycle, generation))
        return life_cells_replace(&self->saved, now);
    cells_free(now);
    return true;
}

static bool advance(struct engine *engine, uint64_t goal, struct error *error)
{
    struct state_engine *self = (struct state_engine *)engine;
    engine->generation = cycle_skip(&self->cycle, engine->generation, goal);
    for (uint64_t end = engine->cost + SLICE; engine->generation < goal && engine->cost < end;) {
        if (!self->tiles.awake.count)
            engine->generation = goal;
        else if (!step_once(self, error) || !look_for_cycle(self, error))
            return false;
    }
    engine->bytes = life_state_tiles_bytes(&self->tiles);
    return true;
}

static bool population(struct engine *engine, uint128 *count, struct error *error)
{
    const struct state_engine *self = (struct state_engine *)engine;
    if (self->near_limit)
        return life_engine_count_cells(engine, count, error);
    *count = life_state_tiles_population(&self->tiles, engine->generation);
    return true;
}

const struct engine_type life_state_engine = {
    .size = sizeof(struct state_engine),
    .load = load,
    .advance = advance,
    .cells = cells,
    .population = population,
    .release = release,
};
