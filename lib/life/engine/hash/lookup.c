/* Finds the ids of nodes and leaves in the store, and adds those that are new. */
#include "life/engine/hash/lookup_avx2.h"
#include "life/engine/hash/store_internal.h"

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

static ALWAYS_INLINE square_id finish_probe(struct node_store *store,
                                            const struct node_store *table, uint32_t kind,
                                            struct id_reserve *reserve, struct slot_probe probe,
                                            const void *item)
{
    if (is_empty(kind, item)) /* It is not in the table. */
        return 0;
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

static ALWAYS_INLINE const void *wanted_item(const void *items, uint32_t kind, size_t index)
{
    return (const char *)items + index * compared_bytes(kind);
}

static ALWAYS_INLINE void fetch_slots(const struct node_store *store, uint32_t kind,
                                      struct store_lookup *lookup)
{
    const struct node_store table = table_of(store);
    const void *items = lookup->items;
    for (size_t i = 0, count = lookup->count; i < count; i++) {
        struct slot_probe probe = start_probe(&table, kind, wanted_item(items, kind, i));
        __builtin_prefetch(&table.slots[probe.slot]);
        lookup->probes[i] = probe;
    }
}

static ALWAYS_INLINE void fetch_items(const struct node_store *store, uint32_t kind,
                                      const struct store_lookup *lookup)
{
    const struct node_store table = table_of(store);
    square_id *ids = lookup->ids;
    for (size_t i = 0, count = lookup->count; i < count; i++) {
        ids[i] = guess_index(&table, lookup->probes[i]);
        if (kind)
            __builtin_prefetch(store_leaf(&table, ids[i]));
        else
            prefetch_node(&table, ids[i]);
    }
}

/* Returns a bit for each item that is not where it was guessed to be. */
static ALWAYS_INLINE uint64_t check_items(const struct node_store *store, uint32_t kind,
                                          const struct store_lookup *lookup)
{
    const struct node_store table = table_of(store);
    const void *items = lookup->items;
    square_id *ids = lookup->ids;
    uint64_t missed = 0;
    for (size_t i = lookup->count; i-- > 0;) {
        bool found = are_equal(kind, item_at(&table, kind, ids[i]), wanted_item(items, kind, i));
        missed = 2 * missed + !found;
        ids[i] |= ids[i] ? kind : 0;
    }
    return missed;
}

static ALWAYS_INLINE void search_for_missed(struct node_store *store, uint32_t kind,
                                            const struct store_lookup *lookup, uint64_t missed)
{
    const struct node_store table = table_of(store);
    for (; missed; missed &= missed - 1) {
        size_t i = (size_t)__builtin_ctzll(missed);
        lookup->ids[i] = finish_probe(store, &table, kind, lookup->reserve, lookup->probes[i],
                                      wanted_item(lookup->items, kind, i));
    }
}

void life_store_fetch_slots(const struct node_store *store, struct store_lookup *lookup)
{
    if (lookup->kind)
        fetch_slots(store, LEAF_BIT, lookup);
    else if (USES_AVX2(store))
        life_fetch_slots_avx2(store, lookup);
    else
        fetch_slots(store, 0, lookup);
}

void life_store_fetch_items(const struct node_store *store, const struct store_lookup *lookup)
{
    if (lookup->kind)
        fetch_items(store, LEAF_BIT, lookup);
    else if (USES_AVX2(store) && !lookup->reserve)
        life_fetch_nodes_avx2(store, lookup);
    else
        fetch_items(store, 0, lookup);
}

void life_store_end_lookup(struct node_store *store, const struct store_lookup *lookup)
{
    if (lookup->kind) {
        search_for_missed(store, LEAF_BIT, lookup, check_items(store, LEAF_BIT, lookup));
        return;
    }
    uint64_t missed =
        USES_AVX2(store) ? life_check_nodes_avx2(store, lookup) : check_items(store, 0, lookup);
    if (USES_AVX2(store) && !lookup->reserve)
        missed = life_add_nodes_avx2(store, lookup, missed);
    search_for_missed(store, 0, lookup, missed);
}

static ALWAYS_INLINE void find(struct node_store *store, uint32_t kind, struct id_reserve *reserve,
                               const void *items, size_t count, square_id *ids)
{
    struct store_lookup lookup;
    lookup.count = count;
    lookup.items = items;
    lookup.reserve = reserve;
    lookup.ids = ids;
    fetch_slots(store, kind, &lookup);
    fetch_items(store, kind, &lookup);
    search_for_missed(store, kind, &lookup, check_items(store, kind, &lookup));
}

void life_store_find_nodes(struct node_store *store, struct id_reserve *reserve,
                           const struct node_key *keys, size_t count, square_id *ids)
{
    find(store, 0, reserve, keys, count, ids);
}

void life_store_find_leaves(struct node_store *store, struct id_reserve *reserve,
                            const struct hash_leaf *leaves, size_t count, square_id *ids)
{
    find(store, LEAF_BIT, reserve, leaves, count, ids);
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
