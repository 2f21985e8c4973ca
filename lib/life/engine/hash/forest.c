#include "life/engine/hash/forest.h"

#include <string.h>

#include "base/memory.h"

/* A quarter of the memory is for the table, which even a forest of only entries cannot fill beyond
 * three fifths. Ids have 31 bits. */
enum { BYTES_A_SLOT = 16, FIRST_SLOTS = 1 << 12, LEAST_BYTES = 1 << 14 };
#define MOST_BYTES ((uint64_t)PATCH_BIT * BYTES_A_SLOT)

static uint64_t fold(uint64_t a, uint64_t b)
{
    uint128 product = (uint128)(a ^ 0x9E3779B97F4A7C15u) * (b ^ 0xBF58476D1CE4E5B9u);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Entries and patches share the code below, in which `kind` is a constant: 0 or PATCH_BIT. */
static ALWAYS_INLINE size_t compared_bytes(uint32_t kind)
{
    return kind ? sizeof(struct patch) : sizeof(struct key);
}

static ALWAYS_INLINE void *item_at(const struct forest *forest, uint32_t kind, uint32_t index)
{
    return kind ? (void *)(forest->first_patch - index) : (void *)(forest->entries + index);
}

struct probe {
    uint32_t slot, tag;
    bool empty;
};

static ALWAYS_INLINE struct probe start_probe(const struct forest *forest, uint32_t kind,
                                              const void *item)
{
    uint64_t words[4] = {0};
    memcpy(words, item, compared_bytes(kind));
    uint64_t hash = fold(words[0], words[1]);
    if (kind)
        hash = fold(hash + words[2], fold(words[3], words[2]));
    struct probe probe = {(uint32_t)((hash >> 32) * forest->slot_count >> 32),
                          ((uint32_t)hash & forest->tag_mask & ~PATCH_BIT) | kind,
                          !(words[0] | words[1] | words[2] | words[3])};
    __builtin_prefetch(&forest->slots[probe.slot]);
    return probe;
}

static ALWAYS_INLINE uint32_t next_slot(const struct forest *forest, uint32_t slot)
{
    return slot + 1 < forest->slot_count ? slot + 1 : 0;
}

/* Moves on to a slot that is free or has the tag. */
static ALWAYS_INLINE uint32_t seek(const struct forest *forest, struct probe *probe)
{
    uint32_t held;
    while ((held = forest->slots[probe->slot]) && (held & forest->tag_mask) != probe->tag)
        probe->slot = next_slot(forest, probe->slot);
    return held & ~forest->tag_mask;
}

static ALWAYS_INLINE square_id finish_probe(struct forest *forest, uint32_t kind,
                                            struct probe probe, const void *item)
{
    uint32_t index;
    for (; (index = seek(forest, &probe)); probe.slot = next_slot(forest, probe.slot))
        if (memcmp(item_at(forest, kind, index), item, compared_bytes(kind)) == 0)
            return index | kind;
    index = kind ? forest->patch_count++ : forest->entry_count++;
    memcpy(item_at(forest, kind, index), item, compared_bytes(kind));
    if (!kind)
        forest->entries[index].result = UNKNOWN;
    forest->slots[probe.slot] = probe.tag | index;
    return index | kind;
}

static ALWAYS_INLINE void find(struct forest *restrict forest, uint32_t kind, const char *items,
                               size_t count, square_id *restrict ids)
{
    struct probe probes[FOREST_MOST_AT_ONCE];
    uint16_t wanted[FOREST_MOST_AT_ONCE];
    size_t size = compared_bytes(kind), probe_count = 0;
    for (size_t i = 0; i < count; i++) { /* Which are empty is too hard to predict for a branch. */
        ids[i] = 0;
        wanted[probe_count] = (uint16_t)i;
        probes[probe_count] = start_probe(forest, kind, items + i * size);
        probe_count += !probes[probe_count].empty;
    }
    for (size_t i = 0; i < probe_count; i++) {
        const char *likely = item_at(forest, kind, seek(forest, &probes[i]));
        __builtin_prefetch(likely);
        if (!kind)
            __builtin_prefetch(likely + offsetof(struct entry, result));
    }
    for (size_t i = 0; i < probe_count; i++)
        ids[wanted[i]] = finish_probe(forest, kind, probes[i], items + wanted[i] * size);
}

void life_forest_find_keys(struct forest *forest, const struct key *keys, size_t count,
                           square_id *ids)
{
    find(forest, 0, (const char *)keys, count, ids);
}

void life_forest_find_patches(struct forest *forest, const struct patch *patches, size_t count,
                              square_id *ids)
{
    find(forest, PATCH_BIT, (const char *)patches, count, ids);
}

square_id life_forest_find_key(struct forest *forest, struct key key)
{
    square_id id;
    life_forest_find_keys(forest, &key, 1, &id);
    return id;
}

static ALWAYS_INLINE void enter_all(struct forest *restrict forest, uint32_t kind, uint32_t count)
{
    enum { AHEAD = 32 };
    struct probe probes[AHEAD];
    for (uint32_t index = 1; index < count + AHEAD; index++) {
        struct probe *probe = &probes[index % AHEAD];
        if (index > AHEAD) {
            while (forest->slots[probe->slot])
                probe->slot = next_slot(forest, probe->slot);
            forest->slots[probe->slot] = probe->tag | (index - AHEAD);
        }
        if (index < count)
            *probe = start_probe(forest, kind, item_at(forest, kind, index));
    }
}

void life_forest_rehash(struct forest *forest)
{
    forest->tag_mask = ~(UINT32_MAX >> __builtin_clz(forest->slot_count - 1));
    memset(forest->slots, 0, forest->slot_count * sizeof *forest->slots);
    enter_all(forest, 0, forest->entry_count);
    enter_all(forest, PATCH_BIT, forest->patch_count);
}

bool life_forest_open(struct forest *forest, uint64_t memory, struct error *error)
{
    size_t bytes = MAX(MIN(memory, MOST_BYTES), LEAST_BYTES) / LEAST_BYTES * LEAST_BYTES;
    char *pages;
    /* A system that does not overcommit may refuse what would never be touched. */
    while (!(pages = bt_pages_allocate(bytes, error)))
        if ((bytes = bytes / 2 / LEAST_BYTES * LEAST_BYTES) == 0)
            return false;
    uint32_t most_slots = (uint32_t)(bytes / BYTES_A_SLOT);
    *forest = (struct forest){
        .slots = (void *)pages,
        .slot_count = MIN(FIRST_SLOTS, most_slots),
        .most_slots = most_slots,
        .entries = (void *)(pages + most_slots * sizeof(uint32_t)),
        .first_patch = (struct patch *)(void *)(pages + bytes) - 1,
        .entry_count = 1,
        .patch_count = 1,
        .mapped_bytes = bytes,
    };
    life_forest_rehash(forest);
    return true;
}

void life_forest_close(struct forest *forest)
{
    bt_pages_free(forest->slots, forest->mapped_bytes);
}

static size_t item_bytes(const struct forest *forest)
{
    return forest->entry_count * sizeof(struct entry) + forest->patch_count * sizeof(struct patch);
}

static size_t room_for_items(const struct forest *forest)
{
    return forest->mapped_bytes - forest->most_slots * sizeof *forest->slots;
}

double life_forest_fullness(const struct forest *forest)
{
    return (double)item_bytes(forest) / (double)room_for_items(forest);
}

bool life_forest_make_room(struct forest *forest, size_t count)
{
    size_t bytes = item_bytes(forest) + count * sizeof(struct patch);
    if (bytes > room_for_items(forest))
        return false;
    size_t items = (size_t)forest->entry_count + forest->patch_count + count;
    if (items > forest->slot_count / 2 && forest->slot_count < forest->most_slots) {
        forest->slot_count = (uint32_t)MIN(forest->slot_count * (size_t)2, forest->most_slots);
        life_forest_rehash(forest);
    }
    forest->peak_bytes = MAX(forest->peak_bytes, bytes + forest->slot_count * sizeof(uint32_t));
    return true;
}
