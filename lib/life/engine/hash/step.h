/* One step of a whole HashLife tree, run in slices on one thread or several. Between slices the
 * tasks of tasks.h stay as they are, also through a garbage collection. */
#ifndef BOARDTOOLS_LIFE_ENGINE_HASH_STEP_H
#define BOARDTOOLS_LIFE_ENGINE_HASH_STEP_H

#include "life/engine/hash/leaves.h"

enum { LONGEST_STEP_LEVEL = 60 };

struct hash_step;

struct hash_request {
    uint64_t generations; /* at most 2^LONGEST_STEP_LEVEL */
    unsigned parity;      /* of the first generation; it must be 0 for a step of more than one */
    uint64_t most_cost;   /* of this slice */
    bool threads;         /* whether to use the store's pool */
};

enum step_outcome {
    STEP_DONE,
    STEP_PAUSED,
    STEP_STORE_FULL,
    STEP_TOO_MANY_TASKS, /* even for batches of one */
};

/* Borrows the store and the setup. Its tasks take about `memory` bytes at most. */
struct hash_step *life_hash_step_new(struct node_store *store, const struct engine_setup *setup,
                                     uint64_t memory, struct error *error);
void life_hash_step_free(struct hash_step *step); /* Accepts NULL. */

/* Works on the step for one slice, and adds to `cost`. The tree changes only when it is done. A
 * call with the same generations goes on where the last one stopped. */
enum step_outcome life_hash_step_run(struct hash_step *step, struct hash_tree *tree,
                                     struct hash_request request, uint64_t *cost);
/* Drops a step that is not done. Call it before running another tree. */
void life_hash_step_cancel(struct hash_step *step);
/* Frees what neither the tree nor the tasks need. Returns whether the step can then go on. */
bool life_hash_step_collect(struct hash_step *step, struct hash_tree *tree);

#endif
