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

static void start_task(struct hash_worker *worker, square_id node, int level, uint64_t generations)
{
    const struct node_store *store = worker->store;
    uint32_t index = worker->free.items[--worker->free.count];
    struct hash_task *task = &worker->tasks[index];
    square_id square = generations < full_step(level) ? store_quarters(store, node)[0] : node;
    const square_id *quarters = store_quarters(store, square);
    *task = (struct hash_task){node, {square}, .level = (uint8_t)level, .generations = generations};
    if (level == worker->kernel.level + 1) {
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
    for (int i = 0; i < count; i++) {
        square_id result = __atomic_load_n(&nodes[squares[i]].result, __ATOMIC_ACQUIRE);
        task->parts[i] = result;
        missing |= (unsigned)(result >= NO_SQUARE) << i;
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

/* The five of a square's 3x3 that are not its quarters, in reading order. */
static void split_keys(const struct node_store *store, square_id square, struct node_key keys[5])
{
    const square_id *of = store_quarters(store, square);
    const square_id *nw = store_quarters(store, of[NW]), *ne = store_quarters(store, of[NE]);
    const square_id *sw = store_quarters(store, of[SW]), *se = store_quarters(store, of[SE]);
    keys[0] = (struct node_key){{nw[NE], ne[NW], nw[SE], ne[SW]}};
    keys[1] = (struct node_key){{nw[SW], nw[SE], sw[NW], sw[NE]}};
    keys[2] = (struct node_key){{nw[SE], ne[SW], sw[NE], se[NW]}};
    keys[3] = (struct node_key){{ne[SW], ne[SE], se[NW], se[NE]}};
    keys[4] = (struct node_key){{sw[NE], se[NW], sw[SE], se[SW]}};
}

/* The 2x2 overlapping squares that a 3x3 makes up. */
static void join_keys(const square_id nine[9], struct node_key keys[4])
{
    keys[NW] = (struct node_key){{nine[0], nine[1], nine[3], nine[4]}};
    keys[NE] = (struct node_key){{nine[1], nine[2], nine[4], nine[5]}};
    keys[SW] = (struct node_key){{nine[3], nine[4], nine[6], nine[7]}};
    keys[SE] = (struct node_key){{nine[4], nine[5], nine[7], nine[8]}};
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

/* A call of the kernel takes tasks of one length only. */
static size_t run_leaves(struct hash_worker *worker, size_t most)
{
    struct task_stack *stack = &worker->ready[TASK_LEAVES];
    const struct hash_leaf *quarters[4 * LEAF_BATCH];
    struct hash_leaf middles[LEAF_BATCH];
    uint32_t batch[LEAF_BATCH];
    square_id results[LEAF_BATCH];
    uint64_t generations = worker->tasks[stack->items[stack->count - 1]].generations;
    size_t count = 0;
    for (; count < MIN(most, LEAF_BATCH) && stack->count; count++, stack->count--) {
        const struct hash_task *task = &worker->tasks[stack->items[stack->count - 1]];
        if (task->generations != generations)
            break;
        batch[count] = stack->items[stack->count - 1];
        for (int i = NW; i <= SE; i++)
            quarters[4 * count + (size_t)i] =
                store_leaf(worker->store, store_quarters(worker->store, task->parts[0])[i]);
    }
    worker->cost += life_step_leaves(&worker->kernel, worker->parity, (int)generations, quarters,
                                     count, middles);
    life_store_find_leaves(worker->store, reserve_of(worker), middles, count, results);
    for (size_t i = 0; i < count; i++)
        finish(worker, batch[i], results[i]);
    return count;
}

/* Later stages go first, and the newest tasks of each, which keeps the graph small. */
size_t life_tasks_run(struct hash_worker *worker, size_t size)
{
    uint32_t batch[TASK_BATCH];
    struct node_key keys[STORE_BATCH], *key = keys;
    square_id ids[STORE_BATCH], *id = ids;
    size_t leaves = 0;
    while (leaves < size && worker->ready[TASK_LEAVES].count)
        leaves += run_leaves(worker, size - leaves);
    size -= leaves;
    struct task_stack *ready = worker->ready;
    size_t joins = MIN(size, ready[TASK_FINISH].count);
    size_t splits = MIN(size, joins + ready[TASK_JOIN].count);
    size_t end = MIN(size, splits + ready[TASK_SPLIT].count);

    for (size_t i = 0; i < joins; i++, key++)
        memcpy(key, worker->tasks[batch[i] = pop(&ready[TASK_FINISH])].parts, sizeof *key);
    for (size_t i = joins; i < splits; i++, key += 4)
        join_keys(worker->tasks[batch[i] = pop(&ready[TASK_JOIN])].parts, key);
    for (size_t i = splits; i < end; i++, key += 5)
        split_keys(worker->store, worker->tasks[batch[i] = pop(&ready[TASK_SPLIT])].parts[0], key);
    life_store_find_nodes(worker->store, reserve_of(worker), keys, (size_t)(key - keys), ids);

    for (size_t i = 0; i < joins; i++, id++)
        finish(worker, batch[i], *id);
    for (size_t i = joins; i < splits; i++, id += 4)
        join(worker, batch[i], id);
    for (size_t i = splits; i < end; i++, id += 5)
        split(worker, batch[i], id);
    worker->cost += (end - splits) * SQUARE_COST;
    return leaves + end;
}
