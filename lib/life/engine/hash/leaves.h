/* HashLife's leaves, and the base case of its recursion: from four leaves, the leaf in their middle
 * some generations later. A leaf is always 32 bytes. Those are 16x16 cells of two states, in the
 * order of kernel.h. With up to 16 states they are 8x8 cells of four bits, and with more 4x4 bytes,
 * both in reading order. */
#ifndef BOARDTOOLS_LIFE_ENGINE_HASH_LEAVES_H
#define BOARDTOOLS_LIFE_ENGINE_HASH_LEAVES_H

#include "life/engine/engine.h"
#include "life/engine/hash/store.h"
#include "life/engine/multi/cache.h"

enum { BYTE_LEAF_LEVEL = 2, NIBBLE_LEAF_LEVEL = 3 };

int life_leaf_level(const struct rule *rule);

/* For the two levels above: from and to a byte for each cell, with `stride` of them to a row. */
void life_leaf_pack(int level, const uint8_t *states, ptrdiff_t stride, struct hash_leaf *leaf);
void life_leaf_unpack(int level, const struct hash_leaf *leaf, uint8_t *states, ptrdiff_t stride);
unsigned life_leaf_population(int level, const struct hash_leaf *leaf); /* at any level */

struct leaf_kernel { /* for one thread */
    int level;
    const struct circuit *circuit;       /* for two states */
    struct transition_cache transitions; /* for more */
};

bool life_leaf_kernel_init(struct leaf_kernel *kernel, const struct engine_setup *setup,
                           struct error *error);
void life_leaf_kernel_clear(struct leaf_kernel *kernel); /* Accepts a zeroed one. */

/* Takes up to LEAF_BATCH fours, and up to half a leaf's side in generations. Returns the cost. */
uint64_t life_step_leaves(struct leaf_kernel *kernel, unsigned parity, int generations,
                          const struct hash_leaf *const *quarters, size_t count,
                          struct hash_leaf *middles);

#endif
