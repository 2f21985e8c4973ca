#include "life/engine/hash/store.h"

#include <string.h>

#include "base/memory.h"

/* A quarter of the memory is for the table, which even a store of only nodes cannot fill beyond
 * three fifths. Ids have 31 bits. */
enum { BYTES_A_SLOT = 16, FIRST_SLOTS = 1 << 12, LEAST_BYTES = 1 << 14 };
#define MOST_BYTES ((uint64_t)LEAF_BIT * BYTES_A_SLOT)

static uint64_t fold(uint64_t a, uint64_t b)
{
    uint128 product = (uint128)(a ^ 0x9E3779B97F4A7C15u) * (b ^ 0xBF58476D1CE4E5B9u);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Entries and patches share the code below, in which `kind` is a constant: 0 or LEAF_BIT. */
static ALWAYS_INLINE size_t compared_bytes(uint32_t kind)
{
    return kind ? sizeof(struct hash_leaf) : sizeof(struct node_key);
}

static ALWAYS_INLINE void *item_at(const struct node_store *store, uint32_t kind, uint32_t index)
{
    return kind ? (void *)(store->first_leaf - index) : (void *)(store->nodes + index);
}

struct probe {
    uint32_t slot, tag;
    bool empty;
};

static ALWAYS_INLINE struct probe start_probe(const struct node_store *store, uint32_t kind,
                                              const void *item)
{
    uint64_t words[4] = {0};
    memcpy(words, item, compared_bytes(kind));
    uint64_t hash = fold(words[0], words[1]);
    if (kind)
        hash = fold(hash + words[2], fold(words[3], words[2]));
    struct probe probe = {(uint32_t)((hash >> 32) * store->slot_count >> 32),
                          ((uint32_t)hash & store->tag_mask & ~LEAF_BIT) | kind,
                          !(words[0] | words[1] | words[2] | words[3])};
    __builtin_prefetch(&store->slots[probe.slot]);
    return probe;
}

static ALWAYS_INLINE uint32_t next_slot(const struct node_store *store, uint32_t slot)
{
    return slot + 1 < store->slot_count ? slot + 1 : 0;
}

/* Moves on to a slot that is free or has the tag. */
static ALWAYS_INLINE uint32_t seek(const struct node_store *store, struct probe *probe)
{
    uint32_t held;
    while ((held = store->slots[probe->slot]) && (held & store->tag_mask) != probe->tag)
        probe->slot = next_slot(store, probe->slot);
    return held & ~store->tag_mask;
}

static ALWAYS_INLINE square_id finish_probe(struct node_store *store, uint32_t kind,
                                            struct probe probe, const void *item)
{
    uint32_t index;
    for (; (index = seek(store, &probe)); probe.slot = next_slot(store, probe.slot))
        if (memcmp(item_at(store, kind, index), item, compared_bytes(kind)) == 0)
            return index | kind;
    index = kind ? store->leaf_count++ : store->node_count++;
    memcpy(item_at(store, kind, index), item, compared_bytes(kind));
    if (!kind)
        store->nodes[index].result = UNKNOWN;
    store->slots[probe.slot] = probe.tag | index;
    return index | kind;
}

static ALWAYS_INLINE void find(struct node_store *restrict store, uint32_t kind, const char *items,
                               size_t count, square_id *restrict ids)
{
    struct probe probes[STORE_BATCH];
    uint16_t wanted[STORE_BATCH];
    size_t size = compared_bytes(kind), probe_count = 0;
    for (size_t i = 0; i < count; i++) { /* Which are empty is too hard to predict for a branch. */
        ids[i] = 0;
        wanted[probe_count] = (uint16_t)i;
        probes[probe_count] = start_probe(store, kind, items + i * size);
        probe_count += !probes[probe_count].empty;
    }
    for (size_t i = 0; i < probe_count; i++) {
        const char *likely = item_at(store, kind, seek(store, &probes[i]));
        __builtin_prefetch(likely);
        if (!kind)
            __builtin_prefetch(likely + offsetof(struct hash_node, result));
    }
    for (size_t i = 0; i < probe_count; i++)
        ids[wanted[i]] = finish_probe(store, kind, probes[i], items + wanted[i] * size);
}

void life_store_find_nodes(struct node_store *store, const struct node_key *keys, size_t count,
                           square_id *ids)
{
    find(store, 0, (const char *)keys, count, ids);
}

void life_store_find_leaves(struct node_store *store, const struct hash_leaf *patches, size_t count,
                            square_id *ids)
{
    find(store, LEAF_BIT, (const char *)patches, count, ids);
}

square_id life_store_find_node(struct node_store *store, struct node_key key)
{
    square_id id;
    life_store_find_nodes(store, &key, 1, &id);
    return id;
}

static ALWAYS_INLINE void enter_all(struct node_store *restrict store, uint32_t kind,
                                    uint32_t count)
{
    enum { AHEAD = 32 };
    struct probe probes[AHEAD];
    for (uint32_t index = 1; index < count + AHEAD; index++) {
        struct probe *probe = &probes[index % AHEAD];
        if (index > AHEAD) {
            while (store->slots[probe->slot])
                probe->slot = next_slot(store, probe->slot);
            store->slots[probe->slot] = probe->tag | (index - AHEAD);
        }
        if (index < count)
            *probe = start_probe(store, kind, item_at(store, kind, index));
    }
}

void life_store_rehash(struct node_store *store)
{
    store->tag_mask = ~(UINT32_MAX >> __builtin_clz(store->slot_count - 1));
    memset(store->slots, 0, store->slot_count * sizeof *store->slots);
    enter_all(store, 0, store->node_count);
    enter_all(store, LEAF_BIT, store->leaf_count);
}

bool life_store_open(struct node_store *store, uint64_t memory, struct error *error)
{
    size_t bytes = MAX(MIN(memory, MOST_BYTES), LEAST_BYTES) / LEAST_BYTES * LEAST_BYTES;
    char *pages;
    /* A system that does not overcommit may refuse what would never be touched. */
    while (!(pages = bt_pages_allocate(bytes, error)))
        if ((bytes = bytes / 2 / LEAST_BYTES * LEAST_BYTES) == 0)
            return false;
    uint32_t most_slots = (uint32_t)(bytes / BYTES_A_SLOT);
    *store = (struct node_store){
        .slots = (void *)pages,
        .slot_count = MIN(FIRST_SLOTS, most_slots),
        .most_slots = most_slots,
        .nodes = (void *)(pages + most_slots * sizeof(uint32_t)),
        .first_leaf = (struct hash_leaf *)(void *)(pages + bytes) - 1,
        .node_count = 1,
        .leaf_count = 1,
        .mapped_bytes = bytes,
    };
    life_store_rehash(store);
    return true;
}

void life_store_close(struct node_store *store)
{
    bt_pages_free(store->slots, store->mapped_bytes);
}

static size_t item_bytes(const struct node_store *store)
{
    return store->node_count * sizeof(struct hash_node) +
           store->leaf_count * sizeof(struct hash_leaf);
}

static size_t room_for_items(const struct node_store *store)
{
    return store->mapped_bytes - store->most_slots * sizeof *store->slots;
}

double life_store_fullness(const struct node_store *store)
{
    return (double)item_bytes(store) / (double)room_for_items(store);
}

bool life_store_make_room(struct node_store *store, size_t count)
{
    size_t bytes = item_bytes(store) + count * sizeof(struct hash_leaf);
    if (bytes > room_for_items(store))
        return false;
    size_t items = (size_t)store->node_count + store->leaf_count + count;
    if (items > store->slot_count / 2 && store->slot_count < store->most_slots) {
        store->slot_count = (uint32_t)MIN(store->slot_count * (size_t)2, store->most_slots);
        life_store_rehash(store);
    }
    store->peak_bytes = MAX(store->peak_bytes, bytes + store->slot_count * sizeof(uint32_t));
    return true;
}
