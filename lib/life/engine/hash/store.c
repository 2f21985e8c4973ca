#include "life/engine/hash/store.h"

#include <string.h>
#include <sys/mman.h>

#include "base/cpu.h"
#include "base/memory.h"
#include "life/engine/hash/store_internal.h"

/* A quarter of the memory is for the table, which even a store of only nodes cannot fill beyond
 * three fifths. Ids of nodes have 31 bits, and those of leaves 30. */
enum { BYTES_A_SLOT = 16, FIRST_SLOTS = 1 << 12, LEAST_BYTES = 1 << 14 };
#define MOST_BYTES ((uint64_t)LEAF_BIT * BYTES_A_SLOT)

enum {
    SMALL_TABLE = 1 << 16,

    ITEMS_A_REHASH_TASK = 1 << 16,
    TASKS_WORTH_THREADS = 12, /* A smaller table would only end up in another core's cache. */
    LARGE_TABLE = 1 << 22,    /* Below this many slots, it grows fourfold. */
};

/* A group fills from its start, so counting finds its first free slot without a branch. */
static ALWAYS_INLINE void skip_taken(const struct node_store *store, struct slot_probe *probe)
{
    const uint32_t *group = &store->slots[probe->slot];
#pragma GCC unroll 4
    for (size_t i = 0; i < GROUP_SLOTS - 1; i++)
        probe->slot += __atomic_load_n(&group[i], __ATOMIC_RELAXED) != 0;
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
            skip_taken(&table, probe);
            while (__atomic_load_n(&table.slots[probe->slot], __ATOMIC_RELAXED) ||
                   !fill_slot(&table, shared, *probe, (uint32_t)(index - AHEAD)))
                next_slot(&table, probe);
        }
        wanted[index % AHEAD] =
            index < end && !is_empty(kind, item_at(&table, kind, (uint32_t)index));
        if (wanted[index % AHEAD]) {
            *probe = start_probe(&table, kind, item_at(&table, kind, (uint32_t)index));
            __builtin_prefetch(&table.slots[probe->slot], 1);
        }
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
        .has_avx2 = bt_cpu_has_avx2(),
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

bool life_store_is_large(const struct node_store *store)
{
    return store->slot_count >= MIN(LARGE_TABLE, store->most_slots);
}

/* A longer probe costs little while the table is in the cache. */
static bool table_is_too_small(const struct node_store *store, size_t more_items)
{
    size_t eighths = store->slot_count < LARGE_TABLE ? 5 : 4;
    return item_count(store) + more_items > store->slot_count / 8 * eighths &&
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
