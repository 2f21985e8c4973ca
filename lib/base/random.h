/* Hashing and seeded random numbers (SplitMix64), the same on every machine. */
#ifndef BOARDTOOLS_BASE_RANDOM_H
#define BOARDTOOLS_BASE_RANDOM_H

#include <stdint.h>

#include "base/number_internal.h"

struct random { /* Any value is a good seed. */
    uint64_t state;
};

/* A bijection in which every bit of `value` affects every bit of the result. */
static inline uint64_t hash_mix(uint64_t value)
{
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9u;
    value = (value ^ value >> 27) * 0x94D049BB133111EBu;
    return value ^ value >> 31;
}

static inline uint64_t hash_pair(uint64_t first, uint64_t second)
{
    return hash_mix(first * 0x9E3779B97F4A7C15u + second);
}

static inline uint64_t random_next(struct random *random)
{
    return hash_mix(random->state += 0x9E3779B97F4A7C15u);
}

/* From 0 to `bound` - 1. */
static inline uint64_t random_below(struct random *random, uint64_t bound)
{
    return (uint64_t)((uint128)random_next(random) * bound >> 64);
}

/* From `low` to `high`, both included. */
static inline int64_t random_between(struct random *random, int64_t low, int64_t high)
{
    return low + (int64_t)random_below(random, (uint64_t)(high - low) + 1);
}

#endif
