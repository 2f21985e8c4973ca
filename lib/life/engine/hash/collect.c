/* Garbage collection: mark, then slide what is marked together. The table is to be filled anew
 * anyway, so meanwhile it holds each item's mark, and then its new id. */
#include <string.h>

#include "life/engine/hash/store.h"

struct collection {
    struct node_store *store;
    uint32_t *of_nodes, *of_leaves;
    bool keep_results;
};

static uint32_t *note_on(const struct collection *collection, square_id id)
{
    return id & LEAF_BIT ? &collection->of_leaves[id & ~LEAF_BIT] : &collection->of_nodes[id];
}

static int squares_in(const struct node_key *key)
{
    return is_short_step(key) ? 1 : 4;
}

static void mark(const struct collection *collection, square_id id)
{
    if (!id || id == UNKNOWN || *note_on(collection, id))
        return;
    *note_on(collection, id) = true;
    if (id & LEAF_BIT)
        return;
    const struct hash_node *node = &collection->store->nodes[id];
    for (int i = 0; i < squares_in(&node->key); i++)
        mark(collection, node->key.of[i]);
    if (collection->keep_results)
        mark(collection, node->result);
}

static void slide(const struct collection *collection)
{
    struct node_store *store = collection->store;
    uint32_t nodes = 1, patches = 1;
    for (uint32_t i = 1; i < store->node_count; i++)
        if (collection->of_nodes[i]) {
            store->nodes[nodes] = store->nodes[i];
            collection->of_nodes[i] = nodes++;
        }
    for (uint32_t i = 1; i < store->leaf_count; i++)
        if (collection->of_leaves[i]) {
            *store_leaf(store, patches) = *store_leaf(store, i);
            collection->of_leaves[i] = patches++ | LEAF_BIT;
        }
    store->node_count = nodes;
    store->leaf_count = patches;
}

/* UNKNOWN for a square that is gone. */
static square_id renumbered(const struct collection *collection, square_id id)
{
    if (!id || id == UNKNOWN)
        return id;
    return *note_on(collection, id) ? *note_on(collection, id) : UNKNOWN;
}

void life_store_collect(struct node_store *store, square_id *kept, size_t count, bool keep_results)
{
    struct collection collection = {store, store->slots, store->slots + store->node_count,
                                    keep_results};
    memset(store->slots, 0, ((size_t)store->node_count + store->leaf_count) * sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        mark(&collection, kept[i]);
        mark(&collection, store->nodes[kept[i]].result);
    }
    slide(&collection);
    for (struct hash_node *node = store->nodes; node < store->nodes + store->node_count; node++) {
        for (int i = 0; i < squares_in(&node->key); i++)
            node->key.of[i] = renumbered(&collection, node->key.of[i]);
        node->result = renumbered(&collection, node->result);
    }
    for (size_t i = 0; i < count; i++)
        kept[i] = renumbered(&collection, kept[i]);
    life_store_rehash(store);
}
