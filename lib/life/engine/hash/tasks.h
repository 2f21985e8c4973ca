/* HashLife's recursion, as a graph of tasks. A node has nine overlapping subnodes of half its
 * width. Their results form four more nodes, whose results are the quarters of its own. For a full
 * step, each of these two stages takes half the generations. A shorter one gives the first stage
 * half a full step or none, and the second the rest, so any count takes one pass.
 *
 * Each node whose result is unknown gets a task, which waits for the results that it needs. Tasks
 * that are ready run in groups, whatever their level. So their cache misses overlap, and threads
 * can share them out. While a node is being worked on, its result field heads a linked list of the
 * places in other tasks that wait for it. */
#ifndef BOARDTOOLS_LIFE_ENGINE_HASH_TASKS_H
#define BOARDTOOLS_LIFE_ENGINE_HASH_TASKS_H

#include "life/engine/hash/leaves.h"

enum { TASK_BATCH = 128, GROUP_TASKS = LEAF_BATCH, TASK_PARTS = 9 };

/* What a task does next. */
enum task_stage {
    TASK_SPLIT,  /* ask for the results of the 3x3 */
    TASK_JOIN,   /* ask for the results of the 2x2 */
    TASK_FINISH, /* make its result of those */
    TASK_LEAVES, /* run the kernel on its four leaves */
    TASK_ROOT,   /* nothing: task 0 stands for the caller */
    TASK_STAGES,
};

struct hash_task {
    _Alignas(64) square_id node; /* that gets the result; 0 if the task is free */
    square_id parts[TASK_PARTS]; /* first its square; then results, or links while it waits */
    uint32_t missing;            /* the results that it waits for */
    uint8_t level, stage;
    uint64_t generations;
};

struct task_stack { /* with room for all the tasks */
    uint32_t *items;
    size_t count;
};

/* Tasks at the same stage, which share a look-up. */
struct task_group {
    enum task_stage stage;
    size_t count;
    uint32_t tasks[GROUP_TASKS];
    union {
        struct node_key keys[STORE_BATCH];
        struct hash_leaf middles[GROUP_TASKS];
    };
    square_id ids[STORE_BATCH];
    struct store_lookup lookup;
};

struct hash_worker {
    _Alignas(64) struct node_store *store;
    struct hash_task *tasks;
    struct leaf_kernel kernel;
    unsigned parity; /* of the first generation; it must be 0 for a step of more than one */
    bool shared;     /* Other workers are running. */
    struct id_reserve reserve;
    struct task_stack ready[TASK_STAGES], free;
    uint64_t cost;
    size_t batches, tasks_left;  /* in this slice; the tasks still ready after each batch, summed */
    struct task_group groups[3]; /* empty between batches */
};

static inline uint64_t full_step(int level)
{
    unsigned shift = (unsigned)level - 2;
    return shift < 64 ? UINT64_C(1) << shift : UINT64_MAX;
}

/* The most items that a batch of `size` tasks adds to the store, and the most tasks it starts. */
static inline size_t batch_items(size_t size)
{
    return (5 + TASK_PARTS) * size;
}

static inline size_t batch_tasks(size_t size)
{
    return TASK_PARTS * size;
}

struct node_key life_middle_of(const struct node_store *store, square_id square);

/* Has task 0 wait for the result of `tree`. It becomes ready with that in its first part. */
void life_tasks_start(struct hash_worker *worker, struct hash_tree tree, uint64_t generations);
/* Runs a batch of up to `size` tasks, as they become ready, and returns how many. */
size_t life_tasks_run(struct hash_worker *worker, size_t size);

#endif
