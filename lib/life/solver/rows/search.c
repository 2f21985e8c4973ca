#include "life/solver/rows/search.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/pool.h"
#include "life/cells/cells_internal.h"

enum {
    NODES_PER_SHARD = 256, /* Subtrees differ vastly in size, so a fair share takes many. */
    EXPANSION_BATCH = 1024,
    NODE_OVERHEAD = 80,    /* bytes, in the list and in malloc */
    BYTES_PER_STATE = 108, /* in the map, while it doubles */

    /* A breadth-first step costs about a period of depth-first ones, and a search is some tens of
     * periods deep. So the frontier grows only as fast as the work pays for. */
    WORK_PER_NODE = 1600, /* times the square of the period */
    LEAST_NODES = 64,
    AMPLE_NODES = 1 << 17,

    /* On work, so that the threads finish a round together, and a round ends within seconds. */
    DIVE_BUDGET = 1 << 15,
    LEAST_DIVE_BUDGET = 1 << 12,
    ROUND_BUDGET = 1 << 29,
};

struct worker {
    _Alignas(64) struct life_row_dfs *dfs;
    life_row *longest; /* its longest partial ship of this round */
    size_t longest_capacity, longest_node;
    int longest_length;
    uint64_t work;
    size_t paused_count;
    bool failed;
    struct error error;
};

struct life_row_search {
    struct life_row_problem problem;
    struct life_row_order order;
    struct life_successors successors;
    struct life_row_states states;
    struct life_row_progress progress;
    uint64_t node_memory;
    size_t least_nodes; /* on the frontier, before a round */
    struct pool *pool;
    struct worker *workers;

    /* For the pool's tasks. */
    const struct life_row_limits *limits;
    uint64_t budget;
    atomic_size_t first_ship; /* the index of its node */
    size_t head;              /* of the frontier as a queue */
    uint64_t *children;       /* a set of rows for each node of a batch */
};

void life_row_progress_clear(struct life_row_progress *progress)
{
    life_row_nodes_clear(&progress->frontier);
    life_row_nodes_clear(&progress->longest);
    *progress = (struct life_row_progress){0};
}

struct life_row_progress *life_row_search_progress(struct life_row_search *search)
{
    return &search->progress;
}

/* What the tables and the threads leave goes to the nodes and, in a fifth part, to the states. */
static void share_memory(struct life_row_search *search, unsigned *threads, uint64_t memory)
{
    int width = search->problem.strip.width, columns = MAX(width, 6);
    uint64_t tables = life_successors_bytes(width) +
                      EXPANSION_BATCH * life_row_set_words(columns) * sizeof(uint64_t);
    uint64_t thread = life_row_dfs_bytes(&search->order, columns);
    uint64_t for_threads = MAX(thread, memory / 4);
    *threads = (unsigned)MIN(*threads, for_threads / thread);
    uint64_t left = memory > tables + for_threads ? memory - tables - for_threads : 0;
    search->states.limit = left / 5 / BYTES_PER_STATE;
    search->node_memory = left - left / 5;
}

static bool start_workers(struct life_row_search *search, unsigned threads, struct error *error)
{
    if (!(search->pool = bt_pool_new(threads, error)) ||
        !(search->workers =
              bt_allocate_aligned(bt_pool_size(search->pool), sizeof *search->workers, error)) ||
        !life_successors_init(&search->successors, &search->problem.strip, error))
        return false;
    for (unsigned i = 0; i < bt_pool_size(search->pool); i++)
        if (!(search->workers[i].dfs =
                  life_row_dfs_new(&search->order, &search->successors, error)))
            return false;
    size_t words = life_row_set_words(search->successors.columns);
    return (search->children = bt_allocate(EXPANSION_BATCH * words, sizeof(uint64_t), error));
}

/* A ship can be put into the phase that makes its first row the first of the sequence. */
static bool add_root(struct life_row_progress *progress, struct error *error)
{
    struct life_row_node *root = life_row_nodes_add(&progress->frontier, 0, 1, error);
    if (root)
        root->rows[0] = 1;
    return root;
}

struct life_row_search *life_row_search_new(const struct life_row_problem *problem,
                                            unsigned threads, uint64_t memory, struct error *error)
{
    struct life_row_search *search = bt_allocate(1, sizeof *search, error);
    if (!search)
        return NULL;
    search->problem = *problem;
    search->least_nodes = LEAST_NODES;
    life_row_order_init(&search->order, problem->period, problem->shift);
    const struct life_strip *strip = &problem->strip;
    bool mirrors =
        strip->axis == LIFE_AXIS_NONE && life_rule_symmetries(&strip->rule) >> ORIENT_NEGATE_X & 1;
    search->states =
        (struct life_row_states){&search->order, .mirror_width = mirrors ? strip->width : 0};
    share_memory(search, &threads, memory);
    if (!search->node_memory || start_workers(search, threads, error))
        return search;
    life_row_search_free(search);
    return NULL;
}

void life_row_search_free(struct life_row_search *search)
{
    if (!search)
        return;
    for (unsigned i = 0; search->workers && i < bt_pool_size(search->pool); i++) {
        life_row_dfs_free(search->workers[i].dfs);
        free(search->workers[i].longest);
    }
    free(search->workers);
    bt_pool_free(search->pool);
    free(search->children);
    life_successors_clear(&search->successors);
    bt_map_clear(&search->states.seen);
    life_row_progress_clear(&search->progress);
    free(search);
}

static bool must_stop(const struct life_row_search *search)
{
    return monitor_stopped(search->limits->monitor) ||
           bt_clock_seconds() >= search->limits->deadline;
}

static int longest_length(const struct life_row_search *search)
{
    return search->progress.longest.count ? search->progress.longest.at->length : 0;
}

static bool keep_longest(struct life_row_search *search, const life_row *rows, int length,
                         struct error *error)
{
    struct life_row_nodes longest = {0};
    if (!life_row_nodes_add(&longest, length, length, error)) {
        life_row_nodes_clear(&longest);
        return false;
    }
    memcpy(longest.at->rows, rows, (size_t)length * sizeof *rows);
    life_row_nodes_clear(&search->progress.longest);
    search->progress.longest = longest;
    return true;
}

static bool check_workers(struct life_row_search *search, struct error *error)
{
    for (unsigned i = 0; i < bt_pool_size(search->pool); i++)
        if (search->workers[i].failed) {
            *error = search->workers[i].error;
            return false;
        }
    return true;
}

/* How many nodes fit, each with an extension to the next target. */
static size_t node_room(const struct life_row_search *search)
{
    size_t rows = (size_t)search->progress.target + 2 * (size_t)search->order.window;
    return search->node_memory / (NODE_OVERHEAD + rows * sizeof(life_row));
}

static void find_children(void *context, size_t index, unsigned number)
{
    struct life_row_search *search = context;
    struct worker *worker = &search->workers[number];
    uint64_t *children = search->children + index * life_row_set_words(search->successors.columns);
    worker->failed |= !life_row_dfs_children(
        worker->dfs, &search->progress.frontier.at[search->head + index], children, &worker->error);
}

static size_t queue_length(const struct life_row_search *search)
{
    return search->progress.frontier.count - search->head;
}

/* Replaces the node at the head of the queue by its children, at the tail. */
static bool expand_head(struct life_row_search *search, const uint64_t *children,
                        struct error *error)
{
    struct life_row_nodes *frontier = &search->progress.frontier;
    struct life_row_node parent = frontier->at[search->head];
    size_t count = frontier->count;
    size_t words = life_row_set_words(search->successors.columns);
    bool is_ship;
    if (!life_row_expand(&search->states, &parent, children, words, frontier, &is_ship, error))
        return false;
    const struct life_row_node *last = &frontier->at[frontier->count - 1];
    if (frontier->count > count && (is_ship || last->depth > longest_length(search)) &&
        !keep_longest(search, last->rows, last->depth, error))
        return false;
    search->progress.has_ship = is_ship;
    free(parent.rows);
    frontier->at[search->head++].rows = NULL;
    return true;
}

/* Searches breadth-first until the frontier has so many nodes. */
static bool advance(struct life_row_search *search, size_t wanted, struct error *error)
{
    struct life_row_nodes *frontier = &search->progress.frontier;
    size_t words = life_row_set_words(search->successors.columns);
    bool ok = true;
    while (ok && !search->progress.has_ship && queue_length(search) &&
           queue_length(search) < wanted && !must_stop(search)) {
        size_t count = MIN(queue_length(search),
                           MIN((wanted - queue_length(search)) / 4 + 1, EXPANSION_BATCH));
        bt_pool_run(search->pool, count, find_children, search);
        ok = check_workers(search, error);
        for (size_t i = 0;
             ok && i < count && !search->progress.has_ship && queue_length(search) < wanted; i++)
            ok = expand_head(search, search->children + i * words, error);
        if (search->head > frontier->count / 2) {
            life_row_nodes_compact(frontier);
            search->head = 0;
        }
    }
    life_row_nodes_compact(frontier);
    search->head = 0;
    return ok;
}

static void report(struct life_row_search *search)
{
    const struct life_row_progress *progress = &search->progress;
    int period = search->order.period;
    bt_monitor_report(search->limits->monitor, -1,
                      "%zu partial results at row %d, the longest %d rows",
                      progress->frontier.count, progress->frontier.at->depth / period + 1,
                      (longest_length(search) + period - 1) / period);
}

static void note_ship(struct life_row_search *search, size_t index)
{
    size_t first = search->first_ship;
    while (index < first && !atomic_compare_exchange_weak(&search->first_ship, &first, index))
        continue;
}

static void deepen_node(void *context, size_t index, unsigned number)
{
    struct life_row_search *search = context;
    struct worker *worker = &search->workers[number];
    struct life_row_node *node = &search->progress.frontier.at[index];
    if (node->length >= search->progress.target || index > search->first_ship || worker->failed ||
        must_stop(search))
        return;
    struct life_row_dive dive = {search->progress.target, search->budget, worker->longest_length,
                                 .longest = worker->longest};
    if ((worker->failed = !life_row_dfs_dive(worker->dfs, node, &dive, &worker->error)))
        return;
    worker->work += dive.work;
    worker->paused_count += dive.end == LIFE_DIVE_PAUSED;
    if (dive.record > worker->longest_length) {
        worker->longest_length = dive.record;
        worker->longest_node = index;
    }
    if (dive.end == LIFE_DIVE_SHIP)
        note_ship(search, index);
    if (dive.end == LIFE_DIVE_EXHAUSTED) {
        free(node->rows);
        node->rows = NULL;
    }
    if (!number)
        report(search);
}

static bool gather(struct life_row_search *search, size_t *paused_count, struct error *error)
{
    const struct worker *best = search->workers;
    for (unsigned i = 0; i < bt_pool_size(search->pool); i++) {
        const struct worker *worker = &search->workers[i];
        search->progress.work += worker->work;
        *paused_count += worker->paused_count;
        if (worker->longest_length > best->longest_length ||
            (worker->longest_length == best->longest_length &&
             worker->longest_node < best->longest_node))
            best = worker;
    }
    if (search->first_ship != SIZE_MAX) {
        const struct life_row_node *ship = &search->progress.frontier.at[search->first_ship];
        return search->progress.has_ship = keep_longest(search, ship->rows, ship->length, error);
    }
    return best->longest_length <= longest_length(search) ||
           keep_longest(search, best->longest, best->longest_length, error);
}

static bool deepen(struct life_row_search *search, size_t *paused_count, struct error *error)
{
    struct life_row_progress *progress = &search->progress;
    for (unsigned i = 0; i < bt_pool_size(search->pool); i++) {
        struct worker *worker = &search->workers[i];
        if (!RESERVE(worker->longest, worker->longest_capacity,
                     progress->target + search->order.window, error))
            return false;
        worker->longest_length = longest_length(search);
        worker->work = worker->paused_count = 0;
    }
    search->budget =
        MAX(LEAST_DIVE_BUDGET, MIN(DIVE_BUDGET, ROUND_BUDGET / progress->frontier.count));
    search->first_ship = SIZE_MAX;
    bt_pool_run(search->pool, progress->frontier.count, deepen_node, search);
    bool done = gather(search, paused_count, error) && check_workers(search, error);
    life_row_nodes_compact(&progress->frontier);
    return done;
}

static bool is_over(const struct life_row_search *search)
{
    return search->progress.has_ship || !search->progress.frontier.count;
}

/* Every shard takes the same steps up to here, whatever its memory. If they are cut short, they
 * are taken again from the start. */
static bool share_out(struct life_row_search *search, struct error *error)
{
    struct life_row_progress *progress = &search->progress;
    size_t shards = search->problem.shards, limit = search->states.limit;
    size_t wanted = shards > 1 ? shards * NODES_PER_SHARD : 1;
    life_row_progress_clear(progress);
    bt_map_clear(&search->states.seen);
    search->states.limit = SIZE_MAX;
    bool ok = add_root(progress, error) && advance(search, wanted, error);
    search->states.limit = limit;
    if (!ok || (!is_over(search) && progress->frontier.count < wanted))
        return ok;
    for (size_t i = 0; i < progress->frontier.count; i++)
        if (i % shards != search->problem.shard) {
            free(progress->frontier.at[i].rows);
            progress->frontier.at[i].rows = NULL;
        }
    life_row_nodes_compact(&progress->frontier);
    return progress->is_shared_out = true;
}

static size_t wanted_nodes(const struct life_row_search *search)
{
    uint64_t period = (uint64_t)search->order.period;
    uint64_t paid_for = search->progress.work / (WORK_PER_NODE * period * period);
    uint64_t wanted = MAX(search->least_nodes, MIN(paid_for, AMPLE_NODES));
    return MIN(wanted, node_room(search) / 4 + 1); /* The rest is for longer extensions. */
}

static bool run_round(struct life_row_search *search, struct error *error)
{
    struct life_row_progress *progress = &search->progress;
    const struct life_row_nodes *frontier = &progress->frontier;
    int period = search->order.period;
    if (!advance(search, wanted_nodes(search), error))
        return false;
    if (is_over(search))
        return true;
    size_t count = frontier->count, paused_count = 0;
    progress->target = MAX(progress->target, frontier->at[count - 1].depth + period);
    if (!deepen(search, &paused_count, error))
        return false;
    if (paused_count > count / 8 || must_stop(search))
        return true;
    progress->target += period;
    /* Where nearly all nodes can be extended, only the breadth-first search gets anywhere. */
    if (frontier->count > count - count / 8)
        search->least_nodes = MAX(LEAST_NODES, frontier->count + frontier->count / 4);
    return true;
}

bool life_row_search_run(struct life_row_search *search, const struct life_row_limits *limits,
                         enum life_row_outcome *outcome, struct error *error)
{
    const struct life_row_progress *progress = &search->progress;
    search->limits = limits;
    *outcome = LIFE_ROWS_OUT_OF_MEMORY;
    bool may_pause = !progress->is_shared_out;
    if (!progress->is_shared_out) {
        if (node_room(search) < (size_t)search->problem.shards * NODES_PER_SHARD)
            return true;
        if (!share_out(search, error))
            return false;
    }
    for (; !is_over(search); may_pause = true) {
        if (progress->frontier.count > node_room(search))
            return true;
        bool stopped = must_stop(search);
        if (stopped || (may_pause && bt_clock_seconds() >= limits->pause)) {
            *outcome = stopped ? LIFE_ROWS_STOPPED : LIFE_ROWS_PAUSED;
            return true;
        }
        if (!run_round(search, error))
            return false;
    }
    *outcome = progress->has_ship ? LIFE_ROWS_SHIP : LIFE_ROWS_EXHAUSTED;
    return true;
}
