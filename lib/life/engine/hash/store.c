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
    GROUP_SLOTS = 4,
    SMALL_TABLE = 1 << 16,

    ITEMS_A_REHASH_TASK = 1 << 16,
    TASKS_WORTH_THREADS = 12, /* A smaller table would only end up in another core's cache. */
    LARGE_TABLE = 1 << 22,    /* Below this many slots, it grows fourfold. */
};

/* Multiply-shift hashing, which suits ids. */
static uint32_t hash_key(const uint64_t words[2])
{
    return (uint32_t)((words[0] * 0x9E3779B97F4A7C15u + words[1] * 0xBF58476D1CE4E5B9u) >> 32);
}

static inline uint64_t fold(uint64_t a, uint64_t b)
{
    uint128 product = (uint128)(a ^ 0x9E3779B97F4A7C15u) * (b ^ 0xBF58476D1CE4E5B9u);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Cells need more mixing, as a leaf may have only a few high bits. */
static inline uint32_t hash_cells(const uint64_t words[4])
{
    return hash_key((uint64_t[]){fold(words[0], words[1]), fold(words[2], words[3])});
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

struct slot_probe {
    uint32_t slot, tag;
};

/* Probing is linear, from the start of a group. False for the empty square, which is not in the
 * table. */
static ALWAYS_INLINE bool start_probe(const struct node_store *store, uint32_t kind,
                                      const void *item, struct slot_probe *probe)
{
    uint64_t words[4] = {0};
    memcpy(words, item, compared_bytes(kind));
    uint64_t scaled =
        (uint64_t)(kind ? hash_cells(words) : hash_key(words)) * (store->slot_count / GROUP_SLOTS);
    probe->slot = (uint32_t)(scaled >> 32) * GROUP_SLOTS;
    probe->tag = ((uint32_t)scaled >> 1 & store->tag_mask) | kind;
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

/* Does most of what `seek` would for a new item, without a branch. */
static ALWAYS_INLINE void skip_other_tags(const struct node_store *store, struct slot_probe *probe)
{
    uint32_t first = probe->slot, skipping = true;
#pragma GCC unroll 4
    for (size_t i = 0; i < GROUP_SLOTS - 1; i++) {
        uint32_t held = __atomic_load_n(&store->slots[first + i], __ATOMIC_RELAXED);
        skipping &= (uint32_t)(held != 0) & ((held & store->tag_mask) != probe->tag);
        probe->slot += skipping;
    }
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
    skip_other_tags(table, &probe);
    for (;;) {
        for (uint32_t index; (index = seek(table, &probe)); next_slot(table, &probe))
            if (are_equal(kind, item_at(table, kind, index), item))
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

/* The index in the probe's first group that has its tag, or 0. It has no branch to mispredict. */
static ALWAYS_INLINE uint32_t guess_index(const struct node_store *table, struct slot_probe probe)
{
    uint32_t least = UINT32_MAX;
#pragma GCC unroll 4
    for (size_t i = 0; i < GROUP_SLOTS; i++) {
        uint32_t held =
            __atomic_load_n(&table->slots[probe.slot + i], __ATOMIC_ACQUIRE) ^ probe.tag;
        least = MIN(least, held);
    }
    return least & -(uint32_t) !(least & table->tag_mask);
}

/* The look-ups of up to 64 items. A set of them is a bit mask. */
struct lookup_batch {
    const char *items;
    square_id *ids;
    uint64_t wanted; /* those that are not empty */
    struct slot_probe probes[64];
};

static ALWAYS_INLINE void fetch_slots(const struct node_store *table, uint32_t kind,
                                      struct lookup_batch *batch, size_t count)
{
    const char *items = batch->items;
    square_id *ids = batch->ids;
    uint64_t wanted = 0;
    for (size_t i = count; i-- > 0;) {
        struct slot_probe probe;
        wanted = 2 * wanted + start_probe(table, kind, items + i * compared_bytes(kind), &probe);
        __builtin_prefetch(&table->slots[probe.slot]);
        batch->probes[i] = probe;
        ids[i] = 0;
    }
    batch->wanted = wanted;
}

static ALWAYS_INLINE void fetch_items(const struct node_store *table, uint32_t kind,
                                      const struct lookup_batch *batch)
{
    square_id *ids = batch->ids;
    for (uint64_t left = batch->wanted; left; left &= left - 1) {
        size_t i = (size_t)__builtin_ctzll(left);
        ids[i] = guess_index(table, batch->probes[i]);
        if (kind)
            __builtin_prefetch(store_leaf(table, ids[i]));
        else
            prefetch_node(table, ids[i]);
    }
}

/* Only the items that are not where they were guessed to be take the full search. */
static ALWAYS_INLINE void check_items(struct node_store *store, const struct node_store *table,
                                      uint32_t kind, struct id_reserve *reserve,
                                      const struct lookup_batch *batch)
{
    const char *items = batch->items;
    square_id *ids = batch->ids;
    uint64_t missed = 0;
    for (uint64_t left = batch->wanted; left; left &= left - 1) {
        size_t i = (size_t)__builtin_ctzll(left);
        bool found =
            are_equal(kind, item_at(table, kind, ids[i]), items + i * compared_bytes(kind));
        missed |= left & -left & -(uint64_t)!found;
        ids[i] |= kind;
    }
    for (; missed; missed &= missed - 1) {
        size_t i = (size_t)__builtin_ctzll(missed);
        ids[i] = finish_probe(store, table, kind, reserve, batch->probes[i],
                              items + i * compared_bytes(kind));
    }
}

/* A software pipeline, in which each stage prefetches what the next one reads. */
static ALWAYS_INLINE void find(struct node_store *store, uint32_t kind, struct id_reserve *reserve,
                               const char *items, size_t count, square_id *ids)
{
    enum { SIZE = 64 };
    const struct node_store table = table_of(store);
    struct lookup_batch batches[4];
    size_t end = (count + SIZE - 1) / SIZE;
    for (size_t i = 0; i < end + 2; i++) {
        if (i < end) {
            batches[i % 4].items = items + i * SIZE * compared_bytes(kind);
            batches[i % 4].ids = ids + i * SIZE;
            fetch_slots(&table, kind, &batches[i % 4], MIN(count - i * SIZE, SIZE));
        }
        if (i >= 1 && i <= end)
            fetch_items(&table, kind, &batches[(i - 1) % 4]);
        if (i >= 2)
            check_items(store, &table, kind, reserve, &batches[(i - 2) % 4]);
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
        if (wanted[index % AHEAD]) {
            skip_other_tags(&table, probe);
            while (__atomic_load_n(&table.slots[probe->slot], __ATOMIC_RELAXED) ||
                   !fill_slot(&table, shared, *probe, (uint32_t)(index - AHEAD)))
                next_slot(&table, probe);
        }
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

static struct pool *rehash_pool(const struct node_store *store)
{
    return rehash_tasks(store) >= TASKS_WORTH_THREADS ? store->pool : NULL;
}

static void enter_part(void *context, size_t task, unsigned worker)
{
    (void)worker;
    const struct node_store *store = context;
    size_t first = task * ITEMS_A_REHASH_TASK, end = first + ITEMS_A_REHASH_TASK;
    bool shared = bt_pool_size(rehash_pool(store)) > 1;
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
    bt_pool_run(rehash_pool(store), rehash_tasks(store), clear_part, store);
    bt_pool_run(rehash_pool(store), rehash_tasks(store), enter_part, store);
}

/* Huge pages would be most of a small run's memory, so they wait until the table has grown. Its
 * small pages are dropped then, as it is about to be filled anew. */
static void choose_pages(const struct node_store *store)
{
#ifdef MADV_HUGEPAGE
    bool small = store->slot_count <= SMALL_TABLE;
    madvise(store->slots, store->mapped_bytes, small ? MADV_NOHUGEPAGE : MADV_HUGEPAGE);
    if (!small)
        madvise(store->slots, SMALL_TABLE * sizeof *store->slots, MADV_DONTNEED);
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

    choose_pages(store);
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
        store->slot_count =
            (uint32_t)MIN(store->slot_count * (size_t)(store->slot_count < LARGE_TABLE ? 4 : 2),
                          store->most_slots);
    if (store->slot_count != before) {
        if (before <= SMALL_TABLE)
            choose_pages(store);
        life_store_rehash(store);
    }
    store->peak_bytes =
        MAX(store->peak_bytes, item_bytes(store) + store->slot_count * sizeof *store->slots);
    return life_store_has_room(store, count);
}
