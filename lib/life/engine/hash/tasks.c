#include "life/engine/hash/tasks.h"

#include <string.h>

#include "life/cells/quadtree.h"

enum { SQUARE_COST = 280 }; /* in the unit of engine.h */

/* A link is NO_SQUARE, plus a task's index times this, plus one of its parts. UNKNOWN ends a list.
 */
enum { LINKS_A_TASK = 16 };

static void push(struct task_stack *stack, uint32_t task)
{
    stack->items[stack->count++] = task;
}

/* For a condition that is too hard to predict for a branch. */
static void push_if(bool condition, struct task_stack *stack, uint32_t task)
{
    stack->items[stack->count] = task;
    stack->count += condition;
}

static struct id_reserve *reserve_of(struct hash_worker *worker)
{
    return worker->shared ? &worker->reserve : NULL;
}

struct node_key life_middle_of(const struct node_store *store, square_id square)
{
    struct node_key middle;
    for (int i = NW; i <= SE; i++)
        middle.of[i] = store_quarters(store, store_quarters(store, square)[i])[SE - i];
    return middle;
}

static ALWAYS_INLINE void start_task(struct hash_worker *worker, square_id node, int level,
                                     uint64_t generations)
{
    const struct node_store *store = worker->store;
    uint32_t index = worker->free.items[--worker->free.count];
    struct hash_task *task = &worker->tasks[index];
    square_id square = generations < full_step(level) ? store_quarters(store, node)[0] : node;
    const square_id *quarters = store_quarters(store, square);
    task->node = node;
    task->parts[0] = square;
    task->level = (uint8_t)level;
    task->generations = generations;
    if (level == worker->kernel.level + 1) {
#pragma GCC unroll 4
        for (int i = NW; i <= SE; i++)
            __builtin_prefetch(store_leaf(store, quarters[i]));
        push(&worker->ready[TASK_LEAVES], index);
    } else if (generations) {
#pragma GCC unroll 4
        for (int i = NW; i <= SE; i++)
            prefetch_node(store, quarters[i]);
        push(&worker->ready[TASK_SPLIT], index);
    } else {
        memcpy(task->parts, life_middle_of(store, square).of, sizeof(struct node_key));
        push(&worker->ready[TASK_FINISH], index);
    }
}

/* Gives a result to the place that `link` names, and returns the link that was there. */
static ALWAYS_INLINE uint32_t deliver(struct hash_worker *worker, uint32_t link, square_id result)
{
    uint32_t index = (link - NO_SQUARE) / LINKS_A_TASK;
    struct hash_task *task = &worker->tasks[index];
    uint32_t next = task->parts[link % LINKS_A_TASK];
    task->parts[link % LINKS_A_TASK] = result;
    struct task_stack *stack = &worker->ready[task->stage];
    bool is_contended = worker->shared && __atomic_load_n(&task->missing, __ATOMIC_ACQUIRE) > 1;
    uint32_t missing =
        is_contended ? __atomic_sub_fetch(&task->missing, 1, __ATOMIC_ACQ_REL) : --task->missing;
    push_if(!missing, stack, index);
    return next;
}

/* Puts a part of a task on a node's list. Returns whether it is the first to wait there. */
static ALWAYS_INLINE bool wait_for(struct hash_worker *worker, uint32_t index, int part,
                                   square_id node)
{
    square_id *result = &worker->store->nodes[node].result;
    uint32_t *place = &worker->tasks[index].parts[part];
    uint32_t link = NO_SQUARE + index * LINKS_A_TASK + (uint32_t)part;
    uint32_t head = __atomic_load_n(result, __ATOMIC_ACQUIRE);
    if (!worker->shared) {
        *place = head;
        *result = link;
        return head == UNKNOWN;
    }
    while (head >= NO_SQUARE) {
        *place = head;
        if (__atomic_compare_exchange_n(result, &head, link, false, __ATOMIC_ACQ_REL,
                                        __ATOMIC_ACQUIRE))
            return head == UNKNOWN;
    }
    deliver(worker, link, head);
    return false;
}

/* Replaces each square with the node that keeps its result for a short step. */
static void find_short_steps(struct hash_worker *worker, uint64_t generations, square_id *squares,
                             int count)
{
    struct node_key keys[TASK_PARTS];
    struct node_key step = {
        {0, (uint32_t)generations, (uint32_t)(generations >> 32), SHORT_STEP + worker->parity}};
    for (int i = 0; i < count; i++) {
        step.of[0] = squares[i];
        keys[i] = squares[i] ? step : (struct node_key){{0}};
    }
    life_store_find_nodes(worker->store, reserve_of(worker), keys, (size_t)count, squares);
}

/* Has a task wait for the results of squares one level below it, and then go on with `stage`. */
static ALWAYS_INLINE void request(struct hash_worker *worker, uint32_t index, enum task_stage stage,
                                  uint64_t generations, square_id *squares, int count)
{
    struct hash_task *task = &worker->tasks[index];
    const struct hash_node *nodes = worker->store->nodes;
    int level = task->level - 1;
    if (generations < full_step(level))
        find_short_steps(worker, generations, squares, count);
    unsigned missing = 0, missing_count = 0;
#pragma GCC unroll 9
    for (int i = count - 1; i >= 0; i--) {
        square_id result = __atomic_load_n(&nodes[squares[i]].result, __ATOMIC_ACQUIRE);
        task->parts[i] = result;
        missing = 2 * missing + (result >= NO_SQUARE);
        missing_count += result >= NO_SQUARE;
    }
    task->stage = stage;
    task->missing = missing_count;
    push_if(!missing, &worker->ready[stage], index);
    for (; missing; missing &= missing - 1) {
        int part = __builtin_ctz(missing);
        if (wait_for(worker, index, part, squares[part]))
            start_task(worker, squares[part], level, generations);
    }
}

static ALWAYS_INLINE void finish(struct hash_worker *worker, uint32_t index, square_id result)
{
    struct hash_task *task = &worker->tasks[index];
    square_id *field = &worker->store->nodes[task->node].result;
    uint32_t link;
    if (worker->shared) {
        link = __atomic_exchange_n(field, result, __ATOMIC_ACQ_REL);
    } else {
        link = *field;
        *field = result;
    }
    do
        link = deliver(worker, link, result);
    while (link != UNKNOWN);
    *task = (struct hash_task){0};
    push(&worker->free, index);
}

void life_tasks_start(struct hash_worker *worker, struct hash_tree tree, uint64_t generations)
{
    worker->tasks[0].level = (uint8_t)(tree.level + 1);
    request(worker, 0, TASK_ROOT, generations, &tree.root, 1);
}

/* Keys are made as vectors. A look-up would stall on one that had just been stored in pieces. */
typedef square_id key_vector __attribute__((vector_size(16), aligned(4), may_alias));

static key_vector four_ids(const square_id *first)
{
    return *(const key_vector *)first;
}

/* The five of a square's 3x3 that are not its quarters, in reading order. */
static void split_keys(const struct node_store *store, square_id square, key_vector keys[5])
{
    const square_id *of = store_quarters(store, square);
    key_vector nw = four_ids(store_quarters(store, of[NW])),
               ne = four_ids(store_quarters(store, of[NE]));
    key_vector sw = four_ids(store_quarters(store, of[SW])),
               se = four_ids(store_quarters(store, of[SE]));
    key_vector north = {nw[NE], ne[NW], nw[SE], ne[SW]}, south = {sw[NE], se[NW], sw[SE], se[SW]};
    keys[0] = north;
    keys[1] = (key_vector){nw[SW], nw[SE], sw[NW], sw[NE]};
    keys[2] = (key_vector){north[SW], north[SE], south[NW], south[NE]};
    keys[3] = (key_vector){ne[SW], ne[SE], se[NW], se[NE]};
    keys[4] = south;
}

/* The 2x2 overlapping squares that a 3x3 makes up. */
static void join_keys(const square_id nine[9], key_vector keys[4])
{
    keys[NW] = (key_vector){nine[0], nine[1], nine[3], nine[4]};
    keys[NE] = (key_vector){nine[1], nine[2], nine[4], nine[5]};
    keys[SW] = (key_vector){nine[3], nine[4], nine[6], nine[7]};
    keys[SE] = (key_vector){nine[4], nine[5], nine[7], nine[8]};
}

static uint64_t first_stage_generations(const struct hash_task *task)
{
    uint64_t half = full_step(task->level - 1);
    return task->generations >= half ? half : 0;
}

static void split(struct hash_worker *worker, uint32_t index, const square_id five[5])
{
    const struct hash_task *task = &worker->tasks[index];
    const square_id *of = store_quarters(worker->store, task->parts[0]);
    square_id nine[9] = {of[NW],  five[0], of[NE],  five[1], five[2],
                         five[3], of[SW],  five[4], of[SE]};
    request(worker, index, TASK_JOIN, first_stage_generations(task), nine, 9);
}

static void join(struct hash_worker *worker, uint32_t index, square_id four[4])
{
    const struct hash_task *task = &worker->tasks[index];
    request(worker, index, TASK_FINISH, task->generations - first_stage_generations(task), four, 4);
}

static uint32_t pop(struct task_stack *stack)
{
    return stack->items[--stack->count];
}

static const size_t MOST_IN_GROUP[] = {
    [TASK_SPLIT] = STORE_BATCH / 5,
    [TASK_JOIN] = STORE_BATCH / 4,
    [TASK_FINISH] = GROUP_TASKS,
    [TASK_LEAVES] = GROUP_TASKS,
};

/* A call of the kernel takes tasks of one length only. */
static size_t step_leaves(struct hash_worker *worker, struct task_group *group, size_t most)
{
    struct task_stack *stack = &worker->ready[TASK_LEAVES];
    const struct hash_leaf *quarters[4 * LEAF_BATCH];
    uint64_t generations = worker->tasks[stack->items[stack->count - 1]].generations;
    size_t count = 0;
    for (; count < most; count++) {
        const struct hash_task *task = &worker->tasks[stack->items[stack->count - 1]];
        if (task->generations != generations)
            break;
        group->tasks[count] = pop(stack);
        const square_id *of = store_quarters(worker->store, task->parts[0]);
#pragma GCC unroll 4
        for (size_t i = NW; i <= SE; i++)
            quarters[4 * count + i] = store_leaf(worker->store, of[i]);
    }
    worker->cost += life_step_leaves(&worker->kernel, worker->parity, (int)generations, quarters,
                                     count, group->middles);
    return count;
}

/* The stage with the most ready tasks, since a large group is cheaper for each. Of those that have
 * `plenty`, the latest goes first, and its newest tasks, which keeps the graph small. */
static enum task_stage next_stage(const struct task_stack *ready, size_t plenty)
{
    enum task_stage stage = TASK_SPLIT;
    size_t most = 0;
#pragma GCC unroll 4
    for (enum task_stage each = TASK_SPLIT; each <= TASK_LEAVES; each++) {
        size_t count = MIN(ready[each].count, plenty);
        stage = count >= most ? each : stage;
        most = MAX(most, count);
    }
    return stage;
}

/* Takes up to `most` ready tasks, and begins to look up the squares that they make. */
static void begin_group(struct hash_worker *worker, struct task_group *group, size_t most)
{
    enum task_stage stage = group->stage = next_stage(worker->ready, MIN(most, GROUP_TASKS));
    struct task_stack *stack = &worker->ready[stage];
    const struct hash_task *tasks = worker->tasks;
    size_t count = group->count = MIN(MIN(most, stack->count), MOST_IN_GROUP[stage]);
    if (!count)
        return;
    key_vector *keys = (key_vector *)group->keys, *key = keys;
    if (stage == TASK_SPLIT)
        for (size_t i = 0; i < count; i++, key += 5)
            split_keys(worker->store, tasks[group->tasks[i] = pop(stack)].parts[0], key);
    else if (stage == TASK_JOIN)
        for (size_t i = 0; i < count; i++, key += 4)
            join_keys(tasks[group->tasks[i] = pop(stack)].parts, key);
    else if (stage == TASK_FINISH)
        for (size_t i = 0; i < count; i++, key++)
            *key = four_ids(tasks[group->tasks[i] = pop(stack)].parts);
    else
        key += group->count = step_leaves(worker, group, count);
    group->lookup.kind = stage == TASK_LEAVES ? LEAF_BIT : 0;
    group->lookup.count = (size_t)(key - keys);
    group->lookup.reserve = reserve_of(worker);
    group->lookup.items = group->keys;
    group->lookup.ids = group->ids;
    life_store_fetch_slots(worker->store, &group->lookup);
}

static void end_group(struct hash_worker *worker, struct task_group *group)
{
    life_store_end_lookup(worker->store, &group->lookup);
    size_t count = group->count;
    if (group->stage == TASK_SPLIT) {
        for (size_t i = 0; i < count; i++)
            split(worker, group->tasks[i], group->ids + 5 * i);
        worker->cost += count * SQUARE_COST;
    } else if (group->stage == TASK_JOIN) {
        for (size_t i = 0; i < count; i++)
            join(worker, group->tasks[i], group->ids + 4 * i);
    } else {
        for (size_t i = 0; i < count; i++)
            finish(worker, group->tasks[i], group->ids[i]);
    }
}

/* A software pipeline of three groups: while two wait for memory, the third is worked on. */
size_t life_tasks_run(struct hash_worker *worker, size_t size)
{
    struct task_group *newest = worker->groups, *middle = newest + 1, *oldest = newest + 2;
    size_t begun = 0;
    do {
        begin_group(worker, newest, size - begun);
        begun += newest->count;
        if (middle->count)
            life_store_fetch_items(worker->store, &middle->lookup);
        if (oldest->count)
            end_group(worker, oldest);
        struct task_group *done = oldest;
        oldest = middle;
        middle = newest;
        newest = done;
        /* A group that has just ended may have made more tasks ready. */
    } while (middle->count || oldest->count || newest->count);
    return begun;
}
