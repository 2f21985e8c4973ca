/* The transposition table: bounds on the scores of positions, shared by threads without locks.
 *
 * A hit is never a mere collision. The hash is a bijection of the position, its top bits choose the
 * bucket, and the entry keeps all the others. Where a position takes two words, the second is kept
 * too. The table starts small and doubles in place, so easy positions touch little memory. */
#ifndef BOARDTOOLS_TTT_SEARCH_TRANSPOSITION_H
#define BOARDTOOLS_TTT_SEARCH_TRANSPOSITION_H

#include <stdatomic.h>

#include "ttt/search/score.h"

enum {
    TTT_BUCKET_ENTRIES = 4,
    TTT_SMALL_TABLE_BITS = 14, /* 512 KiB, which fits a processor's second cache */
};

/* An entry, from its lowest bit: the lower bound plus 32, 31 minus the upper bound, the logarithm
 * of the work that went into them, and the low bits of the hash. So 0 bounds nothing. */
enum { TTT_UPPER_SHIFT = 6, TTT_WORK_SHIFT = 12, TTT_HASH_SHIFT = 16, TTT_HASH_BITS = 48 };

struct ttt_key {
    uint64_t hash, rest; /* `rest` counts only in a wide table */
};

struct ttt_transpositions {
    _Atomic uint64_t *words;
    bool wide;                /* A bucket's entries are followed by each one's `rest`. */
    unsigned bits, most_bits; /* of a bucket's number: now, and at full size */
    unsigned shift;           /* where that number lies in a hash */
};

/* Fails if even the smallest table needs more than `memory` bytes. */
bool ttt_transpositions_init(struct ttt_transpositions *table, bool wide, uint64_t memory,
                             struct error *error);
void ttt_transpositions_clear(struct ttt_transpositions *table);

/* A table that does not grow, in zeroed words that the caller owns. It has too few buckets for all
 * the top bits of a hash, so the others must be enough to tell positions apart. */
static inline struct ttt_transpositions ttt_small_table(_Atomic uint64_t *words)
{
    return (struct ttt_transpositions){words, false, TTT_SMALL_TABLE_BITS, TTT_SMALL_TABLE_BITS,
                                       TTT_HASH_BITS};
}

/* These two need the table to themselves. The first doubles it, and there must be room for that.
 * The second makes all that it holds a little easier to replace. */
void ttt_transpositions_grow(struct ttt_transpositions *table);
void ttt_transpositions_age(struct ttt_transpositions *table);

static inline uint64_t ttt_transpositions_capacity(const struct ttt_transpositions *table)
{
    return (uint64_t)TTT_BUCKET_ENTRIES << table->bits;
}

static inline _Atomic uint64_t *ttt_bucket(const struct ttt_transpositions *table, uint64_t hash)
{
    return table->words + ((hash >> table->shift & (ttt_bit(table->bits) - 1)) * TTT_BUCKET_ENTRIES
                           << table->wide);
}

/* The entry in a bucket's slot if it is the key's, and else 0. `rest` is stored XOR its entry, so a
 * pair that two threads wrote at once matches no key. */
static inline uint64_t ttt_entry_if_match(const _Atomic uint64_t *slot, uint64_t entry,
                                          struct ttt_key key, bool wide)
{
    bool match = (entry ^ key.hash << TTT_HASH_SHIFT) >> TTT_HASH_SHIFT == 0;
    if (wide && match)
        match = (atomic_load_explicit(slot + TTT_BUCKET_ENTRIES, memory_order_relaxed) ^ entry) ==
                key.rest;
    return match ? entry : 0;
}

static inline struct ttt_bounds ttt_entry_bounds(uint64_t entry)
{
    return (struct ttt_bounds){(int)(entry & 63) - 32, 31 - (int)(entry >> TTT_UPPER_SHIFT & 63)};
}

static inline struct ttt_bounds ttt_transpositions_get(const struct ttt_transpositions *table,
                                                       struct ttt_key key)
{
    const _Atomic uint64_t *bucket = ttt_bucket(table, key.hash);
    bool wide = table->wide;
    uint64_t found = 0;
#pragma GCC unroll 4
    for (int i = 0; i < TTT_BUCKET_ENTRIES; i++) {
        uint64_t entry = atomic_load_explicit(bucket + i, memory_order_relaxed);
        entry = ttt_entry_if_match(bucket + i, entry, key, wide);
        found = MAX(found, entry);
    }
    return ttt_entry_bounds(found);
}

/* Replaces the key's own entry, or else the one in its bucket that took the least work. */
static inline void ttt_transpositions_put(const struct ttt_transpositions *table,
                                          struct ttt_key key, struct ttt_bounds bounds,
                                          uint64_t nodes)
{
    const uint64_t work_mask = 15 << TTT_WORK_SHIFT;
    _Atomic uint64_t *bucket = ttt_bucket(table, key.hash);
    unsigned length = 64 - (unsigned)__builtin_clzll(nodes | 1);
    uint64_t work = (uint64_t)MIN(MIN(length, 5 + length / 3), 15) << TTT_WORK_SHIFT;
    uint64_t least = UINT64_MAX; /* a slot's work, and below that its place */
    bool wide = table->wide;
#pragma GCC unroll 4
    for (unsigned i = 0; i < TTT_BUCKET_ENTRIES; i++) {
        uint64_t entry = atomic_load_explicit(bucket + i, memory_order_relaxed);
        if (ttt_entry_if_match(bucket + i, entry, key, wide)) {
            work = MAX(work, entry & work_mask);
            least = i;
            break;
        }
        least = MIN(least, (entry & work_mask) | i);
    }
    _Atomic uint64_t *slot = bucket + least % TTT_BUCKET_ENTRIES;
    uint64_t entry = key.hash << TTT_HASH_SHIFT | work | (uint64_t)(bounds.lower + 32) |
                     (uint64_t)(31 - bounds.upper) << TTT_UPPER_SHIFT;
    atomic_store_explicit(slot, entry, memory_order_relaxed);
    if (wide)
        atomic_store_explicit(slot + TTT_BUCKET_ENTRIES, key.rest ^ entry, memory_order_relaxed);
}

#endif
