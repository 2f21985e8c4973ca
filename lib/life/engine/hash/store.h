/* HashLife's node store: every square met so far, hash-consed, with its memoised result.
 *
 * A square of level L is 2^L cells wide. At the lowest level it is a leaf of cells; above, a node
 * that names four quarters. Equal squares have equal ids, and 0 is the empty one of every level.
 * A node's result is its middle half after 2^(L-2) generations, which is as long as nothing outside
 * can reach it. The result of a shorter step is kept by a node whose key is the square and the
 * length of the step.
 *
 * All of it lies in one mapping, which is thus the cap on memory. First comes the hash table. Then
 * nodes grow from one end of the rest, and leaves from the other. A slot of the table holds an id,
 * with bits of the hash where the id has none, so a probe seldom touches the wrong item.
 *
 * The time goes to cache misses, so items are looked up many at a time, with prefetching. Threads
 * may look up and add at once, without locks. All else is for one thread, while the others wait. */
#ifndef BOARDTOOLS_LIFE_ENGINE_HASH_STORE_H
#define BOARDTOOLS_LIFE_ENGINE_HASH_STORE_H

#include "base/pool.h"
#include "life/engine/kernel/kernel.h"

typedef uint32_t square_id;

#define LEAF_BIT UINT32_C(0x80000000)  /* in the id of every leaf but the empty one */
#define NO_SQUARE UINT32_C(0xC0000000) /* Values from here on are not ids. */
#define UNKNOWN UINT32_MAX             /* as a result */
#define SHORT_STEP (UINT32_MAX - 1)    /* in a key's last place, plus the parity of its start */

enum { STORE_BATCH = 64, KEYS_A_VECTOR = 4, IDS_RESERVED = 512 };

struct node_key {
    square_id of[4]; /* the quarters; or the square, two halves of a count, and SHORT_STEP */
};

struct hash_node {
    struct node_key key;
    square_id result;
};

struct node_store {
    uint32_t *slots; /* 0 if free */
    uint32_t slot_count, most_slots;
    uint32_t tag_mask;
    bool has_avx2;
    struct hash_node *nodes;
    struct hash_leaf *first_leaf; /* The others lie below it. */
    size_t mapped_bytes;
    uint64_t peak_bytes;
    struct pool *pool; /* for rehashing; may be NULL */
    uint32_t node_count, leaf_count;
};

/* The ids of nodes and of leaves that one of several threads will use next. Starts zeroed. */
struct id_reserve {
    struct id_range {
        uint32_t next, end;
    } nodes, leaves;
};

struct slot_probe {
    uint32_t tag, slot;
};

/* The search for the ids of some nodes or some leaves. */
struct store_lookup {
    uint32_t kind;              /* 0 or LEAF_BIT */
    size_t count;               /* at most STORE_BATCH */
    const void *items;          /* Keys are read in whole multiples of KEYS_A_VECTOR. */
    struct id_reserve *reserve; /* NULL for a thread that has the store to itself */
    square_id *ids;
    struct slot_probe probes[STORE_BATCH];
};

struct hash_tree { /* centred on the top-left corner of the cell (0,0) */
    square_id root;
    int level;
};

bool life_store_open(struct node_store *store, uint64_t memory, struct pool *pool,
                     struct error *error);
void life_store_close(struct node_store *store); /* Accepts a zeroed one. */

/* Whether `count` more items fit as the table is. Any thread may ask. */
bool life_store_has_room(const struct node_store *store, size_t count);
/* The same, after enlarging the table if need be. Call one of these before finding that many. */
bool life_store_make_room(struct node_store *store, size_t count);

/* Each finds the ids of up to STORE_BATCH items, adding those that are new. `reserve` is NULL for
 * a thread that has the store to itself. */
void life_store_find_nodes(struct node_store *store, struct id_reserve *reserve,
                           const struct node_key *keys, size_t count, square_id *ids);
void life_store_find_leaves(struct node_store *store, struct id_reserve *reserve,
                            const struct hash_leaf *leaves, size_t count, square_id *ids);
square_id life_store_find_node(struct node_store *store, struct node_key key);
/* The same in three parts. Each prefetches what the next one reads, so put other work between them.
 * The table must not be enlarged meanwhile. */
void life_store_fetch_slots(const struct node_store *store, struct store_lookup *lookup);
void life_store_fetch_items(const struct node_store *store, const struct store_lookup *lookup);
void life_store_end_lookup(struct node_store *store, const struct store_lookup *lookup);
/* Gives up the unused ids. Call it for each thread before the store is rehashed or collected. */
void life_store_release(struct node_store *store, struct id_reserve *reserve);

/* Whether the table has outgrown the caches, or can grow no more. */
bool life_store_is_large(const struct node_store *store);
/* The share of its room that is taken, from 0 to 1. */
double life_store_fullness(const struct node_store *store);
/* Fills the table anew, after items have moved. */
void life_store_rehash(struct node_store *store);

/* What a collection keeps: `count` groups of `width` ids, each `stride` bytes after the last. */
struct gc_roots {
    void *first;
    size_t count, width, stride;
};
/* Frees all but the roots and their parts, and renumbers the roots in place. With `keep_results`,
 * the results of what stays stay too. Every other id is void afterwards. */
void life_store_collect(struct node_store *store, struct gc_roots roots, bool keep_results);

static inline struct hash_leaf *store_leaf(const struct node_store *store, square_id id)
{
    return store->first_leaf - (id & ~LEAF_BIT);
}

static inline const square_id *store_quarters(const struct node_store *store, square_id id)
{
    return store->nodes[id].key.of;
}

/* A node may lie across two cache lines. */
static inline void prefetch_node(const struct node_store *store, square_id id)
{
    __builtin_prefetch(&store->nodes[id].key);
    __builtin_prefetch(&store->nodes[id].result);
}

static inline bool is_short_step(const struct node_key *key)
{
    return key->of[3] >= SHORT_STEP;
}

#endif
