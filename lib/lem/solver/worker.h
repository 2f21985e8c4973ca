/* What one thread of the search does: it expands a plan into a batch of evaluated children. The
 * parent is played once, with snapshots on the way, and each child goes on from the last
 * snapshot before it differs. The latest go first, as a snapshot can only take the terrain back
 * in time. */
#ifndef BOARDTOOLS_LEM_SOLVER_WORKER_H
#define BOARDTOOLS_LEM_SOLVER_WORKER_H

#include "lem/solver/problem.h"

enum { BATCH_SIZE = 24 };

enum lem_expansion_kind {
    EXPAND_EVALUATE, /* Only evaluate the first child, as it is. */
    EXPAND_MUTATE,
    EXPAND_SIMPLIFY, /* Mutate, but first try the parent without some assignments. */
};

struct lem_expansion {
    enum lem_expansion_kind kind;
    struct lem_candidate parent; /* Its plan is borrowed from the archive for the round. */
    struct plan donor;           /* for crossover */
    uint64_t seed;
    int count; /* how many children are wanted, then how many there are */
    struct lem_candidate children[BATCH_SIZE];
    uint32_t hashes[BATCH_SIZE]; /* for `tried` */
};

struct lem_worker;

struct lem_worker *lem_worker_new(const struct lem_problem *problem,
                                  struct error *error); /* NULL on failure */
bool lem_worker_run(struct lem_worker *worker, struct lem_expansion *expansion,
                    struct error *error);
void lem_worker_free(struct lem_worker *worker); /* Accepts NULL. */

#endif
