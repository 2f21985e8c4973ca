/* Hashing and probing in the node store's table, for the files that make up the store. */
#ifndef BOARDTOOLS_LIFE_ENGINE_HASH_STORE_INTERNAL_H
#define BOARDTOOLS_LIFE_ENGINE_HASH_STORE_INTERNAL_H

#include <string.h>

#include "base/number.h"
#include "life/engine/hash/store.h"

enum { GROUP_SLOTS = 4 };

/* A key's hash is the sum of its words times these. */
static const uint32_t KEY_FACTORS[4] = {0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F};

/* A probe is these bits of the hash times the number of slots. */
static inline uint64_t probe_mask(const struct node_store *store)
{
    return -(uint64_t)GROUP_SLOTS << 32 | (store->tag_mask & ~LEAF_BIT);
}

/* Multiply-shift hashing, which suits ids. */
static inline uint32_t hash_key(const struct node_key *key)
{
    return key->of[0] * KEY_FACTORS[0] + key->of[1] * KEY_FACTORS[1] + key->of[2] * KEY_FACTORS[2] +
           key->of[3] * KEY_FACTORS[3];
}

static inline uint64_t fold(uint64_t a, uint64_t b)
{
    uint128 product = (uint128)(a ^ 0x9E3779B97F4A7C15u) * (b ^ 0xBF58476D1CE4E5B9u);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Cells need more mixing, as a leaf may have only a few high bits. */
static inline uint32_t hash_cells(const struct hash_leaf *leaf)
{
    uint64_t words[4];
    memcpy(words, leaf, sizeof words);
    uint64_t sum = fold(words[0], words[1]) * 0x9E3779B97F4A7C15u +
                   fold(words[2], words[3]) * 0xBF58476D1CE4E5B9u;
    return (uint32_t)(sum >> 32);
}

/* Nodes and leaves share the code below, in which `kind` is a constant: 0 or LEAF_BIT. */
static ALWAYS_INLINE size_t compared_bytes(uint32_t kind)
{
    return kind ? sizeof(struct hash_leaf) : sizeof(struct node_key);
}

static ALWAYS_INLINE void *item_at(const struct node_store *store, uint32_t kind, uint32_t index)
{
    return kind ? (void *)(store->first_leaf - index) : (void *)(store->nodes + index);
}

static ALWAYS_INLINE bool are_equal(uint32_t kind, const void *first, const void *second)
{
    uint64_t differences = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < compared_bytes(kind); at += sizeof differences) {
        uint64_t a, b;
        memcpy(&a, (const char *)first + at, sizeof a);
        memcpy(&b, (const char *)second + at, sizeof b);
        differences |= a ^ b;
    }
    return !differences;
}

static ALWAYS_INLINE bool is_empty(uint32_t kind, const void *item)
{
    return are_equal(kind, item, &(struct hash_leaf){0});
}

/* Probing is linear, from the start of a group. */
static ALWAYS_INLINE struct slot_probe start_probe(const struct node_store *store, uint32_t kind,
                                                   const void *item)
{
    uint64_t hash = kind ? hash_cells(item) : hash_key(item);
    uint64_t bits = hash * store->slot_count & probe_mask(store);
    return (struct slot_probe){.tag = (uint32_t)bits | kind, .slot = (uint32_t)(bits >> 32)};
}

static ALWAYS_INLINE void next_slot(const struct node_store *store, struct slot_probe *probe)
{
    probe->slot = probe->slot + 1 < store->slot_count ? probe->slot + 1 : 0;
}

/* False if another thread took the slot first. */
static ALWAYS_INLINE bool fill_slot(const struct node_store *store, bool shared,
                                    struct slot_probe probe, uint32_t index)
{
    uint32_t *slot = &store->slots[probe.slot], free_slot = 0;
    if (shared)
        return __atomic_compare_exchange_n(slot, &free_slot, probe.tag | index, false,
                                           __ATOMIC_RELEASE, __ATOMIC_RELAXED);
    *slot = probe.tag | index;
    return true;
}

/* The part of the store that a look-up only reads. A copy stays in registers. */
static ALWAYS_INLINE struct node_store table_of(const struct node_store *store)
{
    return (struct node_store){.slots = store->slots,
                               .slot_count = store->slot_count,
                               .tag_mask = store->tag_mask,
                               .nodes = store->nodes,
                               .first_leaf = store->first_leaf};
}

#endif
