#include "life/engine/hash/leaves.h"

#include <string.h>

#include "base/bits.h"

enum { WINDOW_COST = 80, STATES_COST = 50 }; /* in the unit of engine.h */

int life_leaf_level(const struct rule *rule)
{
    return rule->family == LIFE_TWO_STATE ? HASH_LEAF_LEVEL : STATE_LEAF_LEVEL;
}

void life_leaf_pack(const uint8_t *states, ptrdiff_t stride, struct hash_leaf *leaf)
{
    *leaf = (struct hash_leaf){0};
    for (ptrdiff_t y = 0; y < STATE_LEAF_SIZE; y++)
        memcpy((uint8_t *)leaf + y * STATE_LEAF_SIZE, states + y * stride, STATE_LEAF_SIZE);
}

void life_leaf_unpack(const struct hash_leaf *leaf, uint8_t *states, ptrdiff_t stride)
{
    for (ptrdiff_t y = 0; y < STATE_LEAF_SIZE; y++)
        memcpy(states + y * stride, (const uint8_t *)leaf + y * STATE_LEAF_SIZE, STATE_LEAF_SIZE);
}

unsigned life_leaf_population(int level, const struct hash_leaf *leaf)
{
    if (level == HASH_LEAF_LEVEL)
        return count_bits(leaf, sizeof *leaf);
    unsigned count = 0;
    for (size_t i = 0; i < sizeof *leaf; i++)
        count += ((const uint8_t *)leaf)[i] != 0;
    return count;
}

bool life_leaf_kernel_init(struct leaf_kernel *kernel, const struct engine_setup *setup,
                           struct error *error)
{
    *kernel =
        (struct leaf_kernel){.level = life_leaf_level(&setup->rule), .circuit = &setup->circuit};
    return kernel->level == HASH_LEAF_LEVEL ||
           life_transition_cache_init(&kernel->transitions, &setup->rule, false, error);
}

void life_leaf_kernel_clear(struct leaf_kernel *kernel)
{
    life_transition_cache_clear(&kernel->transitions);
}

/* A window of four leaves has a word for each row, with a byte for each cell. One generation gives
 * only the cells that are at least `rim` from its sides. */
static ALWAYS_INLINE void step_rows(const struct transition_cache *cache, uint64_t rows[8], int rim)
{
    uint64_t above = rows[rim - 1];
    for (int y = rim; y < 8 - rim; y++) {
        uint64_t next = 0;
#pragma GCC unroll 6
        for (int x = rim; x < 8 - rim; x++) {
            int west = 8 * (x - 1);
            next |=
                (uint64_t)next_state(cache, (uint32_t)(above >> west), (uint32_t)(rows[y] >> west),
                                     (uint32_t)(rows[y + 1] >> west))
                << 8 * x;
        }
        above = rows[y];
        rows[y] = next;
    }
}

static void step_states(const struct leaf_kernel *kernel, int generations,
                        const struct hash_leaf *const quarters[4], struct hash_leaf *middle)
{
    const struct transition_cache cache = kernel->transitions;
    uint32_t leaves[4][STATE_LEAF_SIZE];
    uint64_t rows[8];
    for (int i = 0; i < 4; i++)
        memcpy(leaves[i], quarters[i], sizeof leaves[i]);
    for (int y = 0; y < 8; y++)
        rows[y] = leaves[y / 4 * 2][y % 4] | (uint64_t)leaves[y / 4 * 2 + 1][y % 4] << 32;
    if (generations == 2)
        step_rows(&cache, rows, 1);
    if (generations > 0)
        step_rows(&cache, rows, 2);
    life_leaf_pack((const uint8_t *)&rows[2] + 2, sizeof *rows, middle);
}

uint64_t life_step_leaves(struct leaf_kernel *kernel, unsigned parity, int generations,
                          const struct hash_leaf *const *quarters, size_t count,
                          struct hash_leaf *middles)
{
    const struct circuit *circuit = kernel->circuit;
    uint64_t cost = count * WINDOW_COST;
    if (kernel->level == HASH_LEAF_LEVEL) {
        circuit->kernel->step_leaves((struct step_parameters){circuit, parity, generations},
                                     quarters, count, middles);
        return cost + count * (uint64_t)generations * circuit->cost;
    }
    for (size_t i = 0; i < count; i++)
        step_states(kernel, generations, quarters + 4 * i, &middles[i]);
    return cost + count * (uint64_t)generations * STATES_COST;
}
