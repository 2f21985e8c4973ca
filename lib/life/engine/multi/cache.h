/* A direct-mapped cache of a range-1 rule's transitions, keyed by the 3x3 neighbourhood. It stands
 * before the rule's own definition, which may be slow. */
#ifndef BOARDTOOLS_LIFE_ENGINE_MULTI_CACHE_H
#define BOARDTOOLS_LIFE_ENGINE_MULTI_CACHE_H

#include "base/macros.h"
#include "life/rule/rule_internal.h"

enum { TRANSITION_BITS = 13 };

struct cached_transition { /* A zeroed entry is valid: the all-0 neighbourhood gives 0. */
    uint64_t outer_rows;   /* three cells in each half */
    uint32_t own_row;
    uint32_t next;
};

struct transition_cache { /* for one thread */
    const struct rule *rule;
    bool transposed;     /* The cells are stored transposed. */
    uint64_t outer_mask; /* the cells that matter */
    struct cached_transition *entries;
};

/* Borrows the rule. */
bool life_transition_cache_init(struct transition_cache *cache, const struct rule *rule,
                                bool transposed, struct error *error);
void life_transition_cache_clear(struct transition_cache *cache); /* Accepts a zeroed one. */

/* Looks the entry's neighbourhood up in the rule. */
void life_transition_cache_fill(const struct transition_cache *cache,
                                struct cached_transition *entry);

/* Each row has three cells in its low bytes, from the west. Its last byte is ignored. */
static ALWAYS_INLINE uint8_t next_state(const struct transition_cache *cache, uint32_t above,
                                        uint32_t own, uint32_t below)
{
    uint64_t outer = (above | (uint64_t)below << 32) & cache->outer_mask;
    own &= 0xFFFFFF;
    uint64_t hash = outer * 0x9E3779B97F4A7C15u + own * 0xBF58476D1CE4E5B9u;
    struct cached_transition *entry = &cache->entries[hash >> (64 - TRANSITION_BITS)];
    if (__builtin_expect(entry->outer_rows != outer || entry->own_row != own, 0)) {
        *entry = (struct cached_transition){outer, own, 0};
        life_transition_cache_fill(cache, entry);
    }
    return (uint8_t)entry->next;
}

#endif
