/* A binary min-heap of indices, ordered by cost and then by index. */
#ifndef BOARDTOOLS_BASE_HEAP_H
#define BOARDTOOLS_BASE_HEAP_H

#include "base/memory.h"

struct bt_heap {       /* A zeroed one is empty. */
    uint64_t *entries; /* The cost is in the upper half. */
    size_t count, capacity;
};

static inline bool bt_heap_push(struct bt_heap *heap, uint32_t cost, uint32_t index,
                                struct error *error)
{
    if (!RESERVE(heap->entries, heap->capacity, heap->count + 1, error))
        return false;
    uint64_t entry = (uint64_t)cost << 32 | index;
    size_t at = heap->count++;
    for (; at && heap->entries[(at - 1) / 2] > entry; at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
    return true;
}

/* The cost and the index of the cheapest entry. */
static inline uint32_t bt_heap_cost(const struct bt_heap *heap)
{
    return (uint32_t)(heap->entries[0] >> 32);
}

static inline uint32_t bt_heap_index(const struct bt_heap *heap)
{
    return (uint32_t)heap->entries[0];
}

static inline void bt_heap_replace_cheapest(struct bt_heap *heap, uint32_t cost, uint32_t index)
{
    uint64_t entry = (uint64_t)cost << 32 | index;
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && heap->entries[child + 1] < heap->entries[child];
        if (entry <= heap->entries[child])
            break;
        heap->entries[at] = heap->entries[child];
    }
    heap->entries[at] = entry;
}

static inline void bt_heap_pop(struct bt_heap *heap)
{
    uint64_t last = heap->entries[--heap->count];
    bt_heap_replace_cheapest(heap, (uint32_t)(last >> 32), (uint32_t)last);
}

#endif
