/* Union-find over indices. Each entry names an earlier member of its set; the root names itself. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_UNION_FIND_H
#define BOARDTOOLS_LIFE_ANALYSIS_UNION_FIND_H

#include "base/memory.h"

static inline void union_find_reset(uint32_t *sets, size_t count)
{
    for (uint32_t i = 0; i < count; i++)
        sets[i] = i;
}

/* Each index alone. The caller frees the result; NULL on failure. */
static inline uint32_t *union_find_new(size_t count, struct error *error)
{
    uint32_t *sets = bt_allocate(count + 1, sizeof *sets, error);
    if (sets)
        union_find_reset(sets, count);
    return sets;
}

/* The lowest index in the member's set. */
static inline uint32_t union_find_root(uint32_t *sets, size_t member)
{
    while (sets[member] != member)
        member = sets[member] = sets[sets[member]];
    return (uint32_t)member;
}

/* False if the two were one set already. */
static inline bool union_find_join(uint32_t *sets, size_t a, size_t b)
{
    uint32_t first = union_find_root(sets, a), second = union_find_root(sets, b);
    sets[MAX(first, second)] = MIN(first, second);
    return first != second;
}

/* Replaces each entry with its set's number, in the order of the roots, and counts the sets. */
static inline size_t union_find_number(uint32_t *sets, size_t count)
{
    uint32_t numbered = 0;
    for (size_t i = 0; i < count; i++)
        sets[i] = sets[i] == i ? numbered++ : sets[sets[i]];
    return numbered;
}

#endif
