#include "life/engine/multi/cache.h"

#include <stdlib.h>

#include "base/memory.h"

bool life_transition_cache_init(struct transition_cache *cache, const struct rule *rule,
                                bool transposed, struct error *error)
{
    static const uint64_t outer_masks[] = {
        [RULE_MOORE] = 0x00FFFFFF00FFFFFF,
        [RULE_HEXAGONAL] = 0x00FFFF000000FFFF,
        [RULE_VON_NEUMANN] = 0x0000FF000000FF00,
    };
    *cache =
        (struct transition_cache){rule, transposed, outer_masks[rule->shape],
                                  bt_allocate(1 << TRANSITION_BITS, sizeof *cache->entries, error)};
    return cache->entries;
}

void life_transition_cache_clear(struct transition_cache *cache)
{
    free(cache->entries);
    cache->entries = NULL;
}

void life_transition_cache_fill(const struct transition_cache *cache,
                                struct cached_transition *entry)
{
    uint32_t rows[3] = {(uint32_t)entry->outer_rows, entry->own_row,
                        (uint32_t)(entry->outer_rows >> 32)};
    uint8_t cells[9];
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            cells[cache->transposed ? 3 * x + y : 3 * y + x] = (uint8_t)(rows[y] >> 8 * x);
    entry->next = life_rule_next_state(cache->rule, cells + 4, 3, 0, 0, 0);
}
