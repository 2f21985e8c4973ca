#include "life/engine/hash/convert.h"

#include <stdlib.h>

#include "base/memory.h"
#include "life/cells/quadtree.h"
#include "life/engine/hash/state_convert.h"

/* A leaf of the cells is 4 quarters of 4 parts, each a two-state leaf of HashLife. Of these 16, in
 * that order, this is where the ith lies. */
_Static_assert(LEAF_LEVEL == HASH_LEAF_LEVEL + 2, "a leaf is 4x4 parts");
enum { PARTS = 16, LEAF_ITEMS = PARTS + 4 + 1 };

static int part_left(int i)
{
    return ((i >> 1 & 2) | (i & 1)) * HASH_LEAF_SIZE;
}

static int part_top(int i)
{
    return ((i >> 2 & 2) | (i >> 1 & 1)) * HASH_LEAF_SIZE;
}

#define PART_ROW(part, y) ((part)->lanes[(y) % WINDOW_VECTORS][(y) / WINDOW_VECTORS])

static square_id import_leaf(struct node_store *store, const struct leaf *leaf)
{
    struct hash_leaf parts[PARTS];
    for (int i = 0; i < PARTS; i++)
        for (int y = 0; y < HASH_LEAF_SIZE; y++)
            PART_ROW(&parts[i], y) = (uint16_t)(leaf->rows[part_top(i) + y] >> part_left(i));
    struct node_key quarters[4], whole;
    for (size_t i = 0; i < 4; i++)
        life_store_find_leaves(store, NULL, parts + 4 * i, 4, quarters[i].of);
    life_store_find_nodes(store, NULL, quarters, 4, whole.of);
    return life_store_find_node(store, whole);
}

/* UNKNOWN if there is no room. `imported` holds the square for each node that has one yet. */
static square_id import_node(struct node_store *store, const struct cells *cells,
                             square_id *imported, node_id node, int level)
{
    if (!node || imported[node])
        return imported[node];
    struct node_key key;
    for (int i = NW; level > LEAF_LEVEL && i <= SE; i++) {
        key.of[i] = import_node(store, cells, imported, cells->nodes[node].quarters[i], level - 1);
        if (key.of[i] == UNKNOWN)
            return UNKNOWN;
    }
    if (!life_store_make_room(store, LEAF_ITEMS))
        return UNKNOWN;
    return imported[node] = level > LEAF_LEVEL ? life_store_find_node(store, key)
                                               : import_leaf(store, tree_leaf(cells, node));
}

enum import_result life_store_import(struct node_store *store, int leaf_level,
                                     const struct cells *cells, struct hash_tree *tree,
                                     struct error *error)
{
    if (leaf_level != HASH_LEAF_LEVEL) {
        if (life_store_import_states(store, cells, tree, error))
            return IMPORTED;
        return tree->root == UNKNOWN ? IMPORT_NO_ROOM : IMPORT_FAILED;
    }
    square_id *imported = bt_allocate(cells->node_count, sizeof *imported, error);
    if (!imported)
        return IMPORT_FAILED;
    *tree = (struct hash_tree){import_node(store, cells, imported, cells->root, cells->level),
                               cells->level};
    free(imported);
    return tree->root == UNKNOWN ? IMPORT_NO_ROOM : IMPORTED;
}

static node_id export_leaf(const struct node_store *store, struct cells *cells, square_id id)
{
    struct leaf leaf = {{0}};
    for (int i = 0; i < PARTS; i++) {
        square_id part = store_quarters(store, store_quarters(store, id)[i / 4])[i % 4];
        for (int y = 0; part && y < HASH_LEAF_SIZE; y++)
            leaf.rows[part_top(i) + y] |= (uint64_t)PART_ROW(store_leaf(store, part), y)
                                          << part_left(i);
    }
    return life_tree_add_leaf(cells, &leaf);
}

static node_id export_node(const struct node_store *store, struct cells *cells,
                           struct map *exported, square_id id, int level)
{
    struct map_key key = {id, 0};
    uint64_t known = 0;
    if (!id || cells->fault || bt_map_get(exported, key, &known))
        return (node_id)known;
    if (level == LEAF_LEVEL)
        return life_tree_remember(cells, exported, key, export_leaf(store, cells, id));
    node_id quarters[4];
    for (int i = NW; i <= SE; i++)
        quarters[i] = export_node(store, cells, exported, store_quarters(store, id)[i], level - 1);
    return life_tree_remember(cells, exported, key, life_tree_add_node(cells, level, quarters));
}

struct cells *life_store_export(const struct node_store *store, int leaf_level,
                                struct hash_tree tree, struct error *error)
{
    if (tree.level > TOP_LEVEL) {
        life_error_set_out_of_range(error);
        return NULL;
    }
    if (leaf_level != HASH_LEAF_LEVEL)
        return life_store_export_states(store, tree, error);
    struct cells *cells = cells_new(error);
    if (!cells)
        return NULL;
    struct map exported = {0};
    node_id root = export_node(store, cells, &exported, tree.root, tree.level);
    bt_map_clear(&exported);
    if (life_tree_set_root(cells, root, tree.level, error))
        return cells;
    cells_free(cells);
    return NULL;
}

struct population_count {
    const struct node_store *store;
    int leaf_level;
    struct map index_of; /* each square in `counts` */
    uint128 *counts;
    size_t capacity;
    bool failed;
    struct error *error;
};

static uint128 count_square(struct population_count *counter, square_id id, int level)
{
    if (!id || counter->failed)
        return 0;
    if (level == counter->leaf_level)
        return life_leaf_population(level, store_leaf(counter->store, id));
    struct map_key key = {id, 0};
    uint64_t index;
    bool worth_noting = level >= counter->leaf_level + 2;
    if (worth_noting && counter->counts && bt_map_get(&counter->index_of, key, &index))
        return counter->counts[index];
    uint128 count = 0;
    for (int i = NW; i <= SE; i++)
        count += count_square(counter, store_quarters(counter->store, id)[i], level - 1);
    if (!worth_noting)
        return count;
    index = counter->index_of.count;
    if (RESERVE(counter->counts, counter->capacity, index + 1, counter->error) &&
        bt_map_put(&counter->index_of, key, index, counter->error))
        counter->counts[index] = count;
    else
        counter->failed = true;
    return count;
}

bool life_store_population(const struct node_store *store, int leaf_level, struct hash_tree tree,
                           uint128 *population, struct error *error)
{
    struct population_count counter = {.store = store, .leaf_level = leaf_level, .error = error};
    *population = count_square(&counter, tree.root, tree.level);
    bt_map_clear(&counter.index_of);
    free(counter.counts);
    return !counter.failed;
}
