#include "life/engine/hash/store.h"

#include <string.h>
#include <sys/mman.h>

#include "base/memory.h"
#include "base/number.h"

/* A quarter of the memory is for the table, which even a store of only nodes cannot fill beyond
 * three fifths. Ids of nodes have 31 bits, and those of leaves 30. */
enum { BYTES_A_SLOT = 16, FIRST_SLOTS = 1 << 12, LEAST_BYTES = 1 << 14 };
#define MOST_BYTES ((uint64_t)LEAF_BIT * BYTES_A_SLOT)

enum {
    PREFETCH_DISTANCE = 24, /* in look-ups */
    ITEMS_A_REHASH_TASK = 1 << 16,
    SMALL_PAGE_BYTES = 1 << 20,
};

static uint64_t fold(uint64_t a, uint64_t b)
{
    uint128 product = (uint128)(a ^ 0x9E3779B97F4A7C15u) * (b ^ 0xBF58476D1CE4E5B9u);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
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

struct slot_probe {
    uint32_t slot, tag;
};

/* False for the empty square, which is not in the table. */
static ALWAYS_INLINE bool start_probe(const struct node_store *store, uint32_t kind,
                                      const void *item, struct slot_probe *probe)
{
    uint64_t words[4] = {0};
    memcpy(words, item, compared_bytes(kind));
    uint64_t hash = fold(words[0], words[1]);
    if (kind)
        hash = fold(hash + words[2], fold(words[3], words[2]));
    probe->slot = (uint32_t)((hash >> 32) * store->slot_count >> 32);
    probe->tag = ((uint32_t)hash & store->tag_mask & ~LEAF_BIT) | kind;
    return words[0] | words[1] | words[2] | words[3];
}

static ALWAYS_INLINE void next_slot(const struct node_store *store, struct slot_probe *probe)
{
    probe->slot = probe->slot + 1 < store->slot_count ? probe->slot + 1 : 0;
}

/* Moves on to a slot that is free or has the tag, and returns the index in it. */
static ALWAYS_INLINE uint32_t seek(const struct node_store *store, struct slot_probe *probe)
{
    uint32_t held;
    while ((held = __atomic_load_n(&store->slots[probe->slot], __ATOMIC_ACQUIRE)) &&
           (held & store->tag_mask) != probe->tag)
        next_slot(store, probe);
    return held & ~store->tag_mask;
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

/* The counter whose value is the index of the next new item. */
static ALWAYS_INLINE uint32_t *next_index(struct node_store *store, uint32_t kind,
                                          struct id_reserve *reserve)
{
    uint32_t *count = kind ? &store->leaf_count : &store->node_count;
    if (!reserve)
        return count;
    struct id_range *range = kind ? &reserve->leaves : &reserve->nodes;
    if (range->next == range->end) {
        range->next = __atomic_fetch_add(count, IDS_RESERVED, __ATOMIC_RELAXED);
        range->end = range->next + IDS_RESERVED;
    }
    return &range->next;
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

static ALWAYS_INLINE square_id finish_probe(struct node_store *store,
                                            const struct node_store *table, uint32_t kind,
                                            struct id_reserve *reserve, struct slot_probe probe,
                                            const void *item)
{
    for (;;) {
        for (uint32_t index; (index = seek(table, &probe)); next_slot(table, &probe))
            if (memcmp(item_at(table, kind, index), item, compared_bytes(kind)) == 0)
                return index | kind;
        uint32_t *next = next_index(store, kind, reserve), index = *next;
        memcpy(item_at(table, kind, index), item, compared_bytes(kind));
        if (!kind)
            table->nodes[index].result = UNKNOWN;
        if (fill_slot(table, reserve, probe, index)) {
            *next = index + 1;
            return index | kind;
        }
    }
}

/* A software pipeline: fetch a slot; later, fetch the item that it names; later still, compare. */
static ALWAYS_INLINE void find(struct node_store *store, uint32_t kind, struct id_reserve *reserve,
                               const char *items, size_t count, square_id *restrict ids)
{
    const struct node_store table = table_of(store);
    struct slot_probe probes[STORE_BATCH];
    uint16_t wanted[STORE_BATCH];
    size_t size = compared_bytes(kind), probe_count = 0;
    for (size_t i = 0; i < count; i++) { /* Which are empty is too hard to predict for a branch. */
        ids[i] = 0;
        wanted[probe_count] = (uint16_t)i;
        probe_count += start_probe(&table, kind, items + i * size, &probes[probe_count]);
    }
    size_t distance = MIN(probe_count, PREFETCH_DISTANCE);
    for (size_t i = 0; i < probe_count + 2 * distance; i++) {
        size_t second = i - distance, third = second - distance; /* They wrap at first. */
        if (i < probe_count)
            __builtin_prefetch(&table.slots[probes[i].slot]);
        if (second < probe_count) {
            const char *likely = item_at(&table, kind, seek(&table, &probes[second]));
            __builtin_prefetch(likely);
            if (!kind)
                __builtin_prefetch(likely + offsetof(struct hash_node, result));
        }
        if (third < probe_count)
            ids[wanted[third]] = finish_probe(store, &table, kind, reserve, probes[third],
                                              items + wanted[third] * size);
    }
}

void life_store_find_nodes(struct node_store *store, struct id_reserve *reserve,
                           const struct node_key *keys, size_t count, square_id *ids)
{
    find(store, 0, reserve, (const char *)keys, count, ids);
}

void life_store_find_leaves(struct node_store *store, struct id_reserve *reserve,
                            const struct hash_leaf *leaves, size_t count, square_id *ids)
{
    find(store, LEAF_BIT, reserve, (const char *)leaves, count, ids);
}

square_id life_store_find_node(struct node_store *store, struct node_key key)
{
    square_id id;
    life_store_find_nodes(store, NULL, &key, 1, &id);
    return id;
}

/* An item that is all zeros is left out of the table. */
void life_store_release(struct node_store *store, struct id_reserve *reserve)
{
    for (uint32_t i = reserve->nodes.next; i < reserve->nodes.end; i++)
        store->nodes[i] = (struct hash_node){0};
    for (uint32_t i = reserve->leaves.next; i < reserve->leaves.end; i++)
        *store_leaf(store, i) = (struct hash_leaf){0};
    *reserve = (struct id_reserve){0};
}

static ALWAYS_INLINE void enter_items(const struct node_store *store, uint32_t kind, bool shared,
                                      size_t first, size_t end)
{
    enum { AHEAD = 32 };
    const struct node_store table = table_of(store);
    struct slot_probe probes[AHEAD];
    bool wanted[AHEAD] = {0};
    for (size_t index = first; index < end + AHEAD; index++) {
        struct slot_probe *probe = &probes[index % AHEAD];
        if (wanted[index % AHEAD])
            while (__atomic_load_n(&table.slots[probe->slot], __ATOMIC_RELAXED) ||
                   !fill_slot(&table, shared, *probe, (uint32_t)(index - AHEAD)))
                next_slot(&table, probe);
        wanted[index % AHEAD] =
            index < end && start_probe(&table, kind, item_at(&table, kind, (uint32_t)index), probe);
        if (wanted[index % AHEAD])
            __builtin_prefetch(&table.slots[probe->slot], 1);
    }
}

static size_t rehash_tasks(const struct node_store *store)
{
    return MAX(store->node_count, store->leaf_count) / ITEMS_A_REHASH_TASK + 1;
}

static void enter_part(void *context, size_t task, unsigned worker)
{
    (void)worker;
    const struct node_store *store = context;
    size_t first = task * ITEMS_A_REHASH_TASK, end = first + ITEMS_A_REHASH_TASK;
    bool shared = bt_pool_size(store->pool) > 1 && rehash_tasks(store) > 1;
    enter_items(store, 0, shared, first, MIN(end, store->node_count));
    enter_items(store, LEAF_BIT, shared, first, MIN(end, store->leaf_count));
}

static void clear_part(void *context, size_t task, unsigned worker)
{
    (void)worker;
    const struct node_store *store = context;
    size_t tasks = rehash_tasks(store), first = store->slot_count * task / tasks;
    memset(store->slots + first, 0,
           (store->slot_count * (task + 1) / tasks - first) * sizeof *store->slots);
}

void life_store_rehash(struct node_store *store)
{
    store->tag_mask = ~(UINT32_MAX >> __builtin_clz(store->slot_count - 1));
    bt_pool_run(store->pool, rehash_tasks(store), clear_part, store);
    bt_pool_run(store->pool, rehash_tasks(store), enter_part, store);
}

/* Clearing a huge page takes longer than a small run. */
static void begin_with_small_pages(const struct node_store *store)
{
#ifdef MADV_NOHUGEPAGE
    char *end = (char *)store->slots + store->mapped_bytes;
    if (store->most_slots * sizeof *store->slots < 2 * (size_t)SMALL_PAGE_BYTES)
        return;
    madvise(store->slots, SMALL_PAGE_BYTES, MADV_NOHUGEPAGE);
    madvise(store->nodes, SMALL_PAGE_BYTES, MADV_NOHUGEPAGE);
    madvise(end - SMALL_PAGE_BYTES, SMALL_PAGE_BYTES, MADV_NOHUGEPAGE);
#else
    (void)store;
#endif
}

bool life_store_open(struct node_store *store, uint64_t memory, struct pool *pool,
                     struct error *error)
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
        .pool = pool,
    };
    begin_with_small_pages(store);
    life_store_rehash(store);
    return true;
}

void life_store_close(struct node_store *store)
{
    bt_pages_free(store->slots, store->mapped_bytes);
}

static size_t item_count(const struct node_store *store)
{
    return (size_t)__atomic_load_n(&store->node_count, __ATOMIC_RELAXED) +
           __atomic_load_n(&store->leaf_count, __ATOMIC_RELAXED);
}

static size_t item_bytes(const struct node_store *store)
{
    return __atomic_load_n(&store->node_count, __ATOMIC_RELAXED) * sizeof(struct hash_node) +
           __atomic_load_n(&store->leaf_count, __ATOMIC_RELAXED) * sizeof(struct hash_leaf);
}

static size_t room_for_items(const struct node_store *store)
{
    return store->mapped_bytes - store->most_slots * sizeof *store->slots;
}

double life_store_fullness(const struct node_store *store)
{
    return (double)item_bytes(store) / (double)room_for_items(store);
}

static bool table_is_too_small(const struct node_store *store, size_t more_items)
{
    return item_count(store) + more_items > store->slot_count / 2 &&
           store->slot_count < store->most_slots;
}

bool life_store_has_room(const struct node_store *store, size_t count)
{
    return item_bytes(store) + count * sizeof(struct hash_leaf) <= room_for_items(store) &&
           !table_is_too_small(store, count);
}

bool life_store_make_room(struct node_store *store, size_t count)
{
    uint32_t before = store->slot_count;
    while (table_is_too_small(store, count))
        store->slot_count = (uint32_t)MIN(store->slot_count * (size_t)2, store->most_slots);
    if (store->slot_count != before)
        life_store_rehash(store);
    store->peak_bytes =
        MAX(store->peak_bytes, item_bytes(store) + store->slot_count * sizeof *store->slots);
    return life_store_has_room(store, count);
}
