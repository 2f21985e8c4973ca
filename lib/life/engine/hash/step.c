#include "life/engine/hash/step.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "life/cells/quadtree.h"
#include "life/engine/hash/tasks.h"

enum {
    LEVELS = 72,
    SMALLEST_ROOT = LEAF_LEVEL + 1,
    MOST_WORKERS = 16, /* A step seldom has ready tasks for more. */
    MOST_TASKS = 1 << 14,
    TASKS_A_BATCHED_TASK = 128,
    LEAST_TASKS = 2 * LEVELS * TASK_PARTS, /* Batches of one go depth first, and need half that. */
    LEAST_TO_SHARE = 8,
    READY_WORTH_THREADS = 64,      /* With fewer tasks, they would only pass data to and fro. */
    WIDE_SLICES_WORTH_THREADS = 3, /* A narrow pattern has the odd wide one. */
};

/* Task 0 has the result in its first part, and the tree in this one during a collection. */
enum { TREE_PART = 1 };

enum { STILL_RUNNING = -1 };

struct hash_step {
    struct node_store *store;
    struct hash_task *tasks;
    size_t capacity, mapped_bytes;
    size_t batch;
    uint64_t generations; /* of the step under way, or 0 */
    int level;            /* of its result */
    size_t worker_count, running_workers;
    size_t wide_slices; /* the last ones in a row, which had many tasks ready */
    uint64_t most_cost; /* for each worker */

    _Alignas(64) atomic_int outcome; /* of the slice */
    atomic_int idle_workers;
    atomic_bool has_offer;

    _Alignas(64) pthread_mutex_t lock; /* for the rest */
    size_t used;                       /* Tasks from here on are free, and on no stack. */
    struct task_stack free, offered;
    struct hash_worker workers[];
};

static void lay_out_stacks(struct hash_step *step)
{
    uint32_t *room = (uint32_t *)(void *)(step->tasks + step->capacity);
    step->free.items = room;
    step->offered.items = room += step->capacity;
    for (size_t i = 0; i < step->worker_count; i++) {
        step->workers[i].free.items = room += step->capacity;
        for (int stage = 0; stage < TASK_STAGES; stage++)
            step->workers[i].ready[stage].items = room += step->capacity;
    }
}

struct hash_step *life_hash_step_new(struct node_store *store, const struct engine_setup *setup,
                                     uint64_t memory, struct error *error)
{
    enum { BYTES_A_WORKER = 1 << 20 };
    size_t workers = MIN(MIN(bt_pool_size(store->pool), MOST_WORKERS), memory / BYTES_A_WORKER + 1);
    size_t task_bytes =
        sizeof(struct hash_task) + (2 + workers * (TASK_STAGES + 1)) * sizeof(uint32_t);
    struct hash_step *step =
        bt_allocate_aligned(1, sizeof *step + workers * sizeof *step->workers, error);
    if (!step)
        return NULL;
    pthread_mutex_init(&step->lock, NULL);
    step->store = store;
    step->worker_count = workers;
    step->capacity = MAX(MIN(memory / task_bytes, MOST_TASKS * workers), LEAST_TASKS);
    step->mapped_bytes = step->capacity * task_bytes;
    step->batch = MIN(step->capacity / workers / TASKS_A_BATCHED_TASK, TASK_BATCH);
    step->used = 1;
    bool done = (step->tasks = bt_pages_allocate(step->mapped_bytes, error));
    for (size_t i = 0; done && i < workers; i++) {
        step->workers[i].store = store;
        step->workers[i].tasks = step->tasks;
        done = life_leaf_kernel_init(&step->workers[i].kernel, setup, error);
    }
    if (!done) {
        life_hash_step_free(step);
        return NULL;
    }
    lay_out_stacks(step);
    return step;
}

void life_hash_step_free(struct hash_step *step)
{
    if (!step)
        return;
    for (size_t i = 0; i < step->worker_count; i++)
        life_leaf_kernel_clear(&step->workers[i].kernel);
    bt_pages_free(step->tasks, step->mapped_bytes);
    pthread_mutex_destroy(&step->lock);
    free(step);
}

/* Moves the oldest tasks, which tend to be the largest. */
static void move_tasks(struct task_stack *from, struct task_stack *to, size_t count)
{
    memcpy(to->items + to->count, from->items, count * sizeof *to->items);
    to->count += count;
    from->count -= count;
    memmove(from->items, from->items + count, from->count * sizeof *to->items);
}

/* Keeps enough free tasks for a batch, and returns a surplus: a worker frees others' tasks too. */
static bool stock_tasks(struct hash_step *step, struct hash_worker *worker)
{
    struct task_stack *own = &worker->free;
    size_t needed = batch_tasks(step->batch), ample = needed + needed / 4;
    if (own->count >= needed && (!worker->shared || own->count <= 3 * needed))
        return true;
    pthread_mutex_lock(&step->lock);
    if (own->count > ample)
        move_tasks(own, &step->free, own->count - ample);
    while (own->count < ample && (step->free.count || step->used < step->capacity))
        own->items[own->count++] =
            step->free.count ? step->free.items[--step->free.count] : (uint32_t)step->used++;
    pthread_mutex_unlock(&step->lock);
    return own->count >= needed;
}

static void offer_tasks(struct hash_step *step, struct hash_worker *worker)
{
    struct task_stack *own = &worker->ready[TASK_SPLIT];
    if (own->count < LEAST_TO_SHARE || !step->idle_workers || step->has_offer)
        return;
    pthread_mutex_lock(&step->lock);
    move_tasks(own, &step->offered, own->count / 2);
    step->has_offer = true;
    pthread_mutex_unlock(&step->lock);
}

static void await_tasks(struct hash_step *step, struct hash_worker *worker)
{
    enum { POLLS_A_YIELD = 2000 };
    step->idle_workers++;
    for (unsigned polls = 1; !step->has_offer && step->outcome == STILL_RUNNING; polls++)
        if (polls % POLLS_A_YIELD == 0)
            sched_yield();
    step->idle_workers--;
    pthread_mutex_lock(&step->lock);
    move_tasks(&step->offered, &worker->ready[TASK_SPLIT], step->offered.count);
    step->has_offer = false;
    pthread_mutex_unlock(&step->lock);
}

/* The room that lets every worker run one more batch. */
static size_t room_needed(const struct hash_step *step)
{
    size_t reserved = step->running_workers > 1 ? 2 * IDS_RESERVED : 0;
    return step->running_workers * (batch_items(step->batch) + reserved);
}

static int outcome_so_far(struct hash_step *step, struct hash_worker *worker)
{
    if (worker->ready[TASK_ROOT].count)
        return STEP_DONE;
    if (worker->cost >= step->most_cost)
        return STEP_PAUSED;
    if (!life_store_has_room(step->store, room_needed(step)))
        return STEP_PAUSED;
    return stock_tasks(step, worker) ? STILL_RUNNING : STEP_TOO_MANY_TASKS;
}

static void work(void *context, size_t index, unsigned thread)
{
    (void)thread;
    struct hash_step *step = context;
    struct hash_worker *worker = &step->workers[index];
    while (step->outcome == STILL_RUNNING) {
        int outcome = outcome_so_far(step, worker);
        if (outcome != STILL_RUNNING) {
            step->outcome = outcome;
            return;
        }
        size_t count = life_tasks_run(worker, step->batch);
        for (int stage = 0; stage < TASK_STAGES; stage++)
            worker->tasks_left += worker->ready[stage].count;
        worker->batches += count > 0;
        (count ? offer_tasks : await_tasks)(step, worker);
    }
}

/* Between slices the first worker has all the ready tasks, since only it is sure to run. */
static void gather_tasks(struct hash_step *step)
{
    struct hash_worker *first = step->workers;
    move_tasks(&step->offered, &first->ready[TASK_SPLIT], step->offered.count);
    step->has_offer = false;
    for (struct hash_worker *other = first + 1; other < first + step->running_workers; other++)
        for (int stage = 0; stage < TASK_STAGES; stage++)
            move_tasks(&other->ready[stage], &first->ready[stage], other->ready[stage].count);
}

static enum step_outcome run_slice(struct hash_step *step, struct hash_request request,
                                   uint64_t *cost)
{
    step->outcome = STILL_RUNNING;
    step->most_cost = request.most_cost;
    for (size_t i = 0; i < step->running_workers; i++) {
        step->workers[i].parity = request.parity;
        step->workers[i].shared = step->running_workers > 1;
        step->workers[i].cost = step->workers[i].batches = step->workers[i].tasks_left = 0;
    }
    bt_pool_run(step->store->pool, step->running_workers, work, step);
    size_t tasks_left = 0;
    for (size_t i = 0; i < step->running_workers; i++) {
        life_store_release(step->store, &step->workers[i].reserve);
        step->workers[i].shared = false;
        *cost += step->workers[i].cost;
        tasks_left += step->workers[i].tasks_left;
    }
    bool is_wide = tasks_left >= step->workers->batches * MIN(READY_WORTH_THREADS, step->batch / 2);
    step->wide_slices = is_wide ? step->wide_slices + 1 : 0;
    gather_tasks(step);
    return step->workers->ready[TASK_ROOT].count ? STEP_DONE : (enum step_outcome)step->outcome;
}

void life_hash_step_cancel(struct hash_step *step)
{
    if (!step->generations)
        return;
    for (struct hash_task *task = step->tasks; task < step->tasks + step->used; task++) {
        if (task->node)
            step->store->nodes[task->node].result = UNKNOWN;
        *task = (struct hash_task){0};
    }
    for (size_t i = 0; i < step->worker_count; i++) {
        step->workers[i].free.count = 0;
        for (int stage = 0; stage < TASK_STAGES; stage++)
            step->workers[i].ready[stage].count = 0;
    }
    step->free.count = 0;
    step->used = 1;
    step->generations = 0;
}

static struct hash_tree widened(struct node_store *store, struct hash_tree tree)
{
    struct node_key quarters[4] = {{{0}}}, whole;
    for (int i = NW; i <= SE; i++)
        quarters[i].of[SE - i] = store_quarters(store, tree.root)[i];
    life_store_find_nodes(store, NULL, quarters, 4, whole.of);
    return (struct hash_tree){life_store_find_node(store, whole), tree.level + 1};
}

static bool has_empty_rim(const struct node_store *store, square_id square)
{
    for (int i = NW; i <= SE; i++)
        for (int j = NW; j <= SE; j++)
            if (j != SE - i && store_quarters(store, store_quarters(store, square)[i])[j])
                return false;
    return true;
}

static struct hash_tree narrowed(struct node_store *store, struct hash_tree tree)
{
    while (tree.level > SMALLEST_ROOT && has_empty_rim(store, tree.root))
        tree = (struct hash_tree){life_store_find_node(store, life_middle_of(store, tree.root)),
                                  tree.level - 1};
    return tree;
}

/* The result must have room for whatever spreads at the speed of light. */
static void start(struct hash_step *step, struct hash_tree tree, struct hash_request request)
{
    struct hash_tree wide = widened(step->store, widened(step->store, tree));
    while (full_step(wide.level - 1) < request.generations)
        wide = widened(step->store, wide);
    step->generations = request.generations;
    step->level = wide.level - 1;
    step->workers->parity = request.parity;
    stock_tasks(step, step->workers);
    life_tasks_start(step->workers, wide, request.generations);
}

/* Widening takes five nodes a level, and narrowing one. */
static bool make_room(struct hash_step *step)
{
    return life_store_make_room(step->store, room_needed(step) + (size_t)5 * LEVELS);
}

static enum step_outcome finish(struct hash_step *step, struct hash_tree *tree)
{
    if (!make_room(step))
        return STEP_STORE_FULL;
    *tree = narrowed(step->store, (struct hash_tree){step->tasks->parts[0], step->level});
    step->tasks[0] = (struct hash_task){0};
    step->workers->ready[TASK_ROOT].count = 0;
    step->generations = 0;
    return STEP_DONE;
}

/* Smaller batches go deeper first, and so leave fewer tasks waiting. */
static bool use_smaller_batches(struct hash_step *step)
{
    if (step->batch == 1 && step->running_workers == 1)
        return false;
    life_hash_step_cancel(step);
    step->batch = (step->batch + 1) / 2;
    return true;
}

enum step_outcome life_hash_step_run(struct hash_step *step, struct hash_tree *tree,
                                     struct hash_request request, uint64_t *cost)
{
    if (step->generations != request.generations)
        life_hash_step_cancel(step);
    /* One core's cache serves a small store faster than two that share it. */
    bool threads = request.threads && step->wide_slices >= WIDE_SLICES_WORTH_THREADS &&
                   life_store_is_large(step->store);
    step->running_workers = threads && step->batch > 1 ? step->worker_count : 1;
    if (!make_room(step))
        return STEP_STORE_FULL;
    if (!step->generations)
        start(step, *tree, request);
    enum step_outcome outcome = run_slice(step, request, cost);
    if (outcome == STEP_TOO_MANY_TASKS && use_smaller_batches(step))
        return STEP_PAUSED;
    return outcome == STEP_DONE ? finish(step, tree) : outcome;
}

/* Gives up the memoised results only if it must. */
bool life_hash_step_collect(struct hash_step *step, struct hash_tree *tree)
{
    struct gc_roots roots = {step->tasks, step->used, 1 + TASK_PARTS, sizeof *step->tasks};
    step->tasks->parts[TREE_PART] = tree->root;
    life_store_collect(step->store, roots, true);
    if (life_store_fullness(step->store) > 0.7)
        life_store_collect(step->store, roots, false);
    tree->root = step->tasks->parts[TREE_PART];
    if (life_store_fullness(step->store) < 0.85 && make_room(step))
        return true;
    step->running_workers = 1;
    return use_smaller_batches(step);
}
