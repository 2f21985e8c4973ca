/* Allocation that reports failure, growing arrays, and what the machine can spare. */
#ifndef BOARDTOOLS_BASE_MEMORY_H
#define BOARDTOOLS_BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>

#include "base/fail.h"

/* Zeroed memory for `count` items, to be given to free(); NULL on failure. */
void *bt_allocate(uint64_t count, size_t size, struct error *error);
/* The same, but starting on a cache line. */
void *bt_allocate_aligned(uint64_t count, size_t size, struct error *error);

/* Makes room for `needed` items in the array `items`, which holds `capacity` and may be NULL. New
 * room is not zeroed. On failure the array is as it was. */
#define RESERVE(items, capacity, needed, error) \
    ((uint64_t)(needed) <= (capacity) ||        \
     bt_array_grow(&(items), &(capacity), needed, sizeof(__typeof__(*(items))), error))
bool bt_array_grow(void *items_address, size_t *capacity, uint64_t needed, size_t size,
                   struct error *error);

/* Zeroed pages for a large table. They take memory only once touched, and are huge if they can be.
 * NULL on failure. */
void *bt_pages_allocate(uint64_t bytes, struct error *error);
void bt_pages_free(void *pages, uint64_t bytes); /* Accepts NULL. */

/* Hands what has been freed back to the system, which malloc may otherwise put off for good. */
void bt_memory_trim(void);

/* The most that this process could use: the least of the machine, its cgroup and its ulimit. */
uint64_t bt_memory_limit(void);
/* For work that does not fit in the `allowed` bytes that its caller set. Returns false. */
bool bt_fail_over_memory(struct error *error, uint64_t allowed);

#endif
