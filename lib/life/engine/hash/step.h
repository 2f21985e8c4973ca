/* HashLife's recursion. A square holds 3x3 overlapping squares of half its width. Their results
 * make up 2x2 more, whose results are the quarters of its own. For a full step, each of these two
 * stages takes half the generations. A shorter one gives the first stage half a full step or none,
 * and the second the rest, so any count takes one pass.
 *
 * Squares go through the stages in batches, whose cache misses then overlap. A step can be dropped
 * at any point, when its slice of time ends or the store is full. Started again, it soon gets back
 * to that point, by the results that it left. */
#ifndef BOARDTOOLS_LIFE_ENGINE_HASH_STEP_H
#define BOARDTOOLS_LIFE_ENGINE_HASH_STEP_H

#include "life/engine/hash/store.h"

enum { STEP_LEVELS = 72, LONGEST_STEP_LEVEL = 60 };
/* With room for this many items, a step gets further than it got before. */
enum { STEP_LEAST_ROOM = 10 * STEP_LEVELS + 2 * STORE_BATCH };

struct hash_step {
    struct node_store *store;
    const struct circuit *circuit;
    unsigned parity; /* of the first generation; it must be 0 for a step of more than one */
    size_t batch;    /* at most LEAF_BATCH */
    uint64_t cost, most_cost;
    /* The tree, then the nodes that are being worked on: what a collection must keep. */
    square_id held[1 + STEP_LEVELS * (9 + 4) * LEAF_BATCH];
    size_t held_count;
};

enum step_outcome { STEP_DONE, STEP_PAUSED, STEP_NO_ROOM };

/* Advances the tree by at most 2^LONGEST_STEP_LEVEL generations, or else leaves it as it is. */
enum step_outcome life_hash_step(struct hash_step *step, struct hash_tree *tree,
                                 uint64_t generations);

#endif
