#include "life/engine/hash/leaves.h"

#include "base/bits.h"

enum { WINDOW_COST = 50, CELL_COST = 2 }; /* in the unit of engine.h */

int life_leaf_level(const struct rule *rule)
{
    return rule->family == LIFE_TWO_STATE ? HASH_LEAF_LEVEL
           : life_rule_states(rule) <= 16 ? NIBBLE_LEAF_LEVEL
                                          : BYTE_LEAF_LEVEL;
}

/* A row is four bytes. With nibbles, the high ones hold its right half. */
void life_leaf_pack(int level, const uint8_t *states, ptrdiff_t stride, struct hash_leaf *leaf)
{
    uint32_t rows[8] = {0};
    for (ptrdiff_t y = 0; y < 1 << level; y++) {
        uint32_t right = 0;
        memcpy(&rows[y], states + y * stride, sizeof *rows);
        if (level == NIBBLE_LEAF_LEVEL)
            memcpy(&right, states + y * stride + 4, sizeof right);
        rows[y] |= right << 4;
    }
    memcpy(leaf, rows, sizeof rows);
}

void life_leaf_unpack(int level, const struct hash_leaf *leaf, uint8_t *states, ptrdiff_t stride)
{
    uint32_t rows[8];
    memcpy(rows, leaf, sizeof rows);
    for (ptrdiff_t y = 0; y < 1 << level; y++) {
        uint64_t eight = (rows[y] | (uint64_t)rows[y] << 28 >> 32 << 32) & 0x0F0F0F0F0F0F0F0Fu;
        if (level == NIBBLE_LEAF_LEVEL)
            memcpy(states + y * stride, &eight, sizeof eight);
        else
            memcpy(states + y * stride, &rows[y], sizeof *rows);
    }
}

unsigned life_leaf_population(int level, const struct hash_leaf *leaf)
{
    if (level == HASH_LEAF_LEVEL)
        return count_bits(leaf, sizeof *leaf);
    uint8_t states[8 * 8] = {0};
    unsigned count = 0;
    life_leaf_unpack(level, leaf, states, 8);
    for (size_t i = 0; i < sizeof states; i++)
        count += states[i] != 0;
    return count;
}

bool life_leaf_kernel_init(struct leaf_kernel *kernel, const struct engine_setup *setup,
                           struct error *error)
{
    *kernel =
        (struct leaf_kernel){.level = life_leaf_level(&setup->rule), .circuit = &setup->circuit};
    return kernel->level == HASH_LEAF_LEVEL ||
           life_cache_init(&kernel->transitions, &setup->rule, false, error);
}

void life_leaf_kernel_clear(struct leaf_kernel *kernel)
{
    life_cache_clear(&kernel->transitions);
}

/* Each generation computes only the cells that the middle still depends on. Returns how many. */
static uint64_t step_states(const struct leaf_kernel *kernel, int generations,
                            const struct hash_leaf *const quarters[4], struct hash_leaf *middle)
{
    enum { STRIDE = 16 };
    const struct transition_cache transitions = kernel->transitions;
    const ptrdiff_t side = 1 << kernel->level;
    uint8_t buffers[2][STRIDE * (STRIDE + 1)] = {{0}}, *now = buffers[0], *next = buffers[1];
    uint64_t cells = 0;
    for (ptrdiff_t i = 0; i < 4; i++)
        life_leaf_unpack(kernel->level, quarters[i], now + (i / 2 * STRIDE + i % 2) * side, STRIDE);
    while (generations-- > 0) {
        ptrdiff_t first = side / 2 - generations, end = 2 * side - first;
        for (ptrdiff_t y = first; y < end; y++)
            for (ptrdiff_t at = y * STRIDE + first; at < y * STRIDE + end; at++)
                next[at] = next_state(&transitions, now + at, STRIDE);
        uint8_t *old = now;
        now = next;
        next = old;
        cells += (uint64_t)((end - first) * (end - first));
    }
    life_leaf_pack(kernel->level, now + side / 2 * (STRIDE + 1), STRIDE, middle);
    return cells;
}

uint64_t life_step_leaves(struct leaf_kernel *kernel, unsigned parity, int generations,
                          const struct hash_leaf *const *quarters, size_t count,
                          struct hash_leaf *middles)
{
    const struct circuit *circuit = kernel->circuit;
    uint64_t cost = count * WINDOW_COST;
    if (kernel->level == HASH_LEAF_LEVEL) {
        circuit->kernel->step_leaves((struct steps){circuit, parity, generations}, quarters, count,
                                     middles);
        return cost + count * (uint64_t)generations * circuit->cost;
    }
    for (size_t i = 0; i < count; i++)
        cost += CELL_COST * step_states(kernel, generations, quarters + 4 * i, &middles[i]);
    return cost;
}
