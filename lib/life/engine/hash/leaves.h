/* HashLife's leaves, and the base case of its recursion: from four leaves, the leaf in their middle
 * some generations later. A leaf is always 32 bytes. Those are 16x16 cells of two states, in the
 * order of kernel.h. With more states they are 4x4 bytes in reading order, and zeros. Larger leaves
 * would be slower, since each cell is looked up alone. */
#ifndef BOARDTOOLS_LIFE_ENGINE_HASH_LEAVES_H
#define BOARDTOOLS_LIFE_ENGINE_HASH_LEAVES_H

#include "life/engine/engine.h"
#include "life/engine/hash/store.h"
#include "life/engine/multi/cache.h"

enum { STATE_LEAF_LEVEL = 2, STATE_LEAF_SIZE = 1 << STATE_LEAF_LEVEL };

int life_leaf_level(const struct rule *rule);

/* For more states: from and to a byte for each cell, with `stride` of them to a row. */
void life_leaf_pack(const uint8_t *states, ptrdiff_t stride, struct hash_leaf *leaf);
void life_leaf_unpack(const struct hash_leaf *leaf, uint8_t *states, ptrdiff_t stride);
unsigned life_leaf_population(int level, const struct hash_leaf *leaf);

struct leaf_kernel { /* for one thread */
    int level;
    const struct circuit *circuit;       /* for two states */
    struct transition_cache transitions; /* for more */
};

bool life_leaf_kernel_init(struct leaf_kernel *kernel, const struct engine_setup *setup,
                           struct error *error);
void life_leaf_kernel_clear(struct leaf_kernel *kernel); /* Accepts a zeroed one. */

/* Steps up to LEAF_BATCH nodes of four leaves each, for up to half a leaf's side in generations.
 * Returns the cost. */
uint64_t life_step_leaves(struct leaf_kernel *kernel, unsigned parity, int generations,
                          const struct hash_leaf *const *quarters, size_t count,
                          struct hash_leaf *middles);

#endif
