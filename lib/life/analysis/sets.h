/* Disjoint sets of indices. Each entry names an earlier member of its set, and the first itself. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_SETS_H
#define BOARDTOOLS_LIFE_ANALYSIS_SETS_H

#include "base/memory.h"

/* Each index alone. The caller frees the result; NULL on failure. */
static inline uint32_t *sets_new(size_t count, struct error *error)
{
    uint32_t *sets = bt_allocate(count + 1, sizeof *sets, error);
    for (uint32_t i = 0; sets && i < count; i++)
        sets[i] = i;
    return sets;
}

static inline uint32_t sets_first(uint32_t *sets, size_t member)
{
    while (sets[member] != member)
        member = sets[member] = sets[sets[member]];
    return (uint32_t)member;
}

/* False if the two were one set already. */
static inline bool sets_join(uint32_t *sets, size_t a, size_t b)
{
    uint32_t first = sets_first(sets, a), second = sets_first(sets, b);
    sets[MAX(first, second)] = MIN(first, second);
    return first != second;
}

/* Replaces each entry with its set's number, counted from 0, and returns how many sets there are.
 */
static inline size_t sets_number(uint32_t *sets, size_t count)
{
    uint32_t numbered = 0;
    for (size_t i = 0; i < count; i++)
        sets[i] = sets[i] == i ? numbered++ : sets[sets[i]];
    return numbered;
}

#endif
