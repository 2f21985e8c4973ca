/* The AVX2 forms of lookup.c's loops, for nodes. */
#ifndef BOARDTOOLS_LIFE_ENGINE_HASH_LOOKUP_AVX2_H
#define BOARDTOOLS_LIFE_ENGINE_HASH_LOOKUP_AVX2_H

#include "life/engine/hash/store.h"

#ifdef __x86_64__
#define USES_AVX2(store) ((store)->has_avx2)
#else
#define USES_AVX2(store) false
#endif

void life_fetch_slots_avx2(const struct node_store *store, struct store_lookup *lookup);
/* Returns a bit for each node that is not where it was guessed to be. */
uint64_t life_check_nodes_avx2(const struct node_store *store, const struct store_lookup *lookup);

/* These two are for a thread that has the store to itself, since a vector load is not atomic. */
void life_fetch_nodes_avx2(const struct node_store *store, const struct store_lookup *lookup);
/* Adds those of the missed nodes that one group of slots shows to be new, and returns the rest. */
uint64_t life_add_nodes_avx2(struct node_store *store, const struct store_lookup *lookup,
                             uint64_t missed);

#endif
