/* Garbage collection: mark, then slide what is marked together. The table is to be filled anew
 * anyway, so meanwhile it holds each item's mark, and then its new id. */
#include <string.h>

#include "life/engine/hash/forest.h"

struct collection {
    struct forest *forest;
    uint32_t *of_entries, *of_patches;
    bool keep_learning;
};

static uint32_t *note_on(const struct collection *collection, square_id id)
{
    return id & PATCH_BIT ? &collection->of_patches[id & ~PATCH_BIT] : &collection->of_entries[id];
}

static int squares_in(const struct key *key)
{
    return is_errand(key) ? 1 : 4;
}

static void mark(const struct collection *collection, square_id id)
{
    if (!id || id == UNKNOWN || *note_on(collection, id))
        return;
    *note_on(collection, id) = true;
    if (id & PATCH_BIT)
        return;
    const struct entry *entry = &collection->forest->entries[id];
    for (int i = 0; i < squares_in(&entry->key); i++)
        mark(collection, entry->key.of[i]);
    if (collection->keep_learning)
        mark(collection, entry->result);
}

static void slide(const struct collection *collection)
{
    struct forest *forest = collection->forest;
    uint32_t entries = 1, patches = 1;
    for (uint32_t i = 1; i < forest->entry_count; i++)
        if (collection->of_entries[i]) {
            forest->entries[entries] = forest->entries[i];
            collection->of_entries[i] = entries++;
        }
    for (uint32_t i = 1; i < forest->patch_count; i++)
        if (collection->of_patches[i]) {
            *forest_patch(forest, patches) = *forest_patch(forest, i);
            collection->of_patches[i] = patches++ | PATCH_BIT;
        }
    forest->entry_count = entries;
    forest->patch_count = patches;
}

/* UNKNOWN for a square that is gone. */
static square_id renumbered(const struct collection *collection, square_id id)
{
    if (!id || id == UNKNOWN)
        return id;
    return *note_on(collection, id) ? *note_on(collection, id) : UNKNOWN;
}

void life_forest_collect(struct forest *forest, square_id *kept, size_t count, bool keep_learning)
{
    struct collection collection = {forest, forest->slots, forest->slots + forest->entry_count,
                                    keep_learning};
    memset(forest->slots, 0,
           ((size_t)forest->entry_count + forest->patch_count) * sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        mark(&collection, kept[i]);
        mark(&collection, forest->entries[kept[i]].result);
    }
    slide(&collection);
    for (struct entry *entry = forest->entries; entry < forest->entries + forest->entry_count;
         entry++) {
        for (int i = 0; i < squares_in(&entry->key); i++)
            entry->key.of[i] = renumbered(&collection, entry->key.of[i]);
        entry->result = renumbered(&collection, entry->result);
    }
    for (size_t i = 0; i < count; i++)
        kept[i] = renumbered(&collection, kept[i]);
    life_forest_rehash(forest);
}
