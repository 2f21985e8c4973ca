/* Garbage collection by mark and compact. The table is to be filled anew anyway, so meanwhile it
 * holds each item's mark, and then its new id. */
#include <string.h>

#include "life/engine/hash/store.h"

struct collection {
    struct node_store *store;
    uint32_t *of_nodes, *of_leaves;
    bool keep_results;
};

static uint32_t *mark_of(const struct collection *collection, square_id id)
{
    return id & LEAF_BIT ? &collection->of_leaves[id & ~LEAF_BIT] : &collection->of_nodes[id];
}

static int squares_in(const struct node_key *key)
{
    return is_short_step(key) ? 1 : 4;
}

static void mark(const struct collection *collection, square_id id)
{
    if (!id || id >= NO_SQUARE || *mark_of(collection, id))
        return;
    *mark_of(collection, id) = true;
    if (id & LEAF_BIT)
        return;
    const struct hash_node *node = &collection->store->nodes[id];
    for (int i = 0; i < squares_in(&node->key); i++)
        mark(collection, node->key.of[i]);
    if (collection->keep_results)
        mark(collection, node->result);
}

static void compact(const struct collection *collection)
{
    struct node_store *store = collection->store;
    uint32_t nodes = 1, leaves = 1;
    for (uint32_t i = 1; i < store->node_count; i++)
        if (collection->of_nodes[i]) {
            store->nodes[nodes] = store->nodes[i];
            collection->of_nodes[i] = nodes++;
        }
    for (uint32_t i = 1; i < store->leaf_count; i++)
        if (collection->of_leaves[i]) {
            *store_leaf(store, leaves) = *store_leaf(store, i);
            collection->of_leaves[i] = leaves++ | LEAF_BIT;
        }
    store->node_count = nodes;
    store->leaf_count = leaves;
}

/* A square that is gone becomes UNKNOWN. */
static void renumber(const struct collection *collection, square_id *id)
{
    if (*id && *id < NO_SQUARE)
        *id = *mark_of(collection, *id) ? *mark_of(collection, *id) : UNKNOWN;
}

static square_id *root_at(struct gc_roots roots, size_t index)
{
    void *group = (char *)roots.first + index / roots.width * roots.stride;
    return (square_id *)group + index % roots.width;
}

void life_store_collect(struct node_store *store, struct gc_roots roots, bool keep_results)
{
    struct collection collection = {store, store->slots, store->slots + store->node_count,
                                    keep_results};
    memset(store->slots, 0, ((size_t)store->node_count + store->leaf_count) * sizeof(uint32_t));
    for (size_t i = 0; i < roots.count * roots.width; i++)
        mark(&collection, *root_at(roots, i));
    compact(&collection);
    for (struct hash_node *node = store->nodes; node < store->nodes + store->node_count; node++) {
        for (int i = 0; i < squares_in(&node->key); i++)
            renumber(&collection, &node->key.of[i]);
        renumber(&collection, &node->result);
    }
    for (size_t i = 0; i < roots.count * roots.width; i++)
        renumber(&collection, root_at(roots, i));
    life_store_rehash(store);
}
