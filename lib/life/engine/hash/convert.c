/* Cells into and out of a forest, and their count. Each time, a shared part is visited once. */
#include <stdlib.h>

#include "base/bits.h"
#include "base/memory.h"
#include "life/cells/quadtree.h"
#include "life/engine/hash/forest.h"

/* A leaf is 4 quarters of 4 patches. Of these 16, in that order, this is where the ith lies. */
_Static_assert(LEAF_LEVEL == PATCH_LEVEL + 2, "a leaf is 4x4 patches");
enum { LEAF_PATCHES = 16, LEAF_ITEMS = LEAF_PATCHES + 4 + 1 };

static int patch_left(int i)
{
    return ((i >> 1 & 2) | (i & 1)) * PATCH_SIZE;
}

static int patch_top(int i)
{
    return ((i >> 2 & 2) | (i >> 1 & 1)) * PATCH_SIZE;
}

#define PATCH_ROW(patch, y) ((patch)->lanes[(y) % WINDOW_VECTORS][(y) / WINDOW_VECTORS])

static square_id plant_leaf(struct forest *forest, const struct leaf *leaf)
{
    struct patch patches[LEAF_PATCHES];
    for (int i = 0; i < LEAF_PATCHES; i++)
        for (int y = 0; y < PATCH_SIZE; y++)
            PATCH_ROW(&patches[i], y) = (uint16_t)(leaf->rows[patch_top(i) + y] >> patch_left(i));
    struct key quarters[4], whole;
    for (size_t i = 0; i < 4; i++)
        life_forest_find_patches(forest, patches + 4 * i, 4, quarters[i].of);
    life_forest_find_keys(forest, quarters, 4, whole.of);
    return life_forest_find_key(forest, whole);
}

/* UNKNOWN if there is no room. `planted` holds the square for each node that has one yet. */
static square_id plant(struct forest *forest, const struct cells *cells, square_id *planted,
                       node_id node, int level)
{
    if (!node || planted[node])
        return planted[node];
    struct key key;
    for (int i = NW; level > LEAF_LEVEL && i <= SE; i++) {
        key.of[i] = plant(forest, cells, planted, cells->nodes[node].quarters[i], level - 1);
        if (key.of[i] == UNKNOWN)
            return UNKNOWN;
    }
    if (!life_forest_make_room(forest, LEAF_ITEMS))
        return UNKNOWN;
    return planted[node] = level > LEAF_LEVEL ? life_forest_find_key(forest, key)
                                              : plant_leaf(forest, tree_leaf(cells, node));
}

enum planting life_forest_plant(struct forest *forest, const struct cells *cells, struct tree *tree,
                                struct error *error)
{
    square_id *planted = bt_allocate(cells->node_count, sizeof *planted, error);
    if (!planted)
        return PLANTING_FAILED;
    *tree = (struct tree){plant(forest, cells, planted, cells->root, cells->level), cells->level};
    free(planted);
    return tree->root == UNKNOWN ? PLANTING_NO_ROOM : PLANTED;
}

static node_id harvest_leaf(const struct forest *forest, struct cells *cells, square_id id)
{
    struct leaf leaf = {{0}};
    for (int i = 0; i < LEAF_PATCHES; i++) {
        square_id patch = forest_quarters(forest, forest_quarters(forest, id)[i / 4])[i % 4];
        for (int y = 0; patch && y < PATCH_SIZE; y++)
            leaf.rows[patch_top(i) + y] |= (uint64_t)PATCH_ROW(forest_patch(forest, patch), y)
                                           << patch_left(i);
    }
    return life_tree_add_leaf(cells, &leaf);
}

static node_id harvest(const struct forest *forest, struct cells *cells, struct map *harvested,
                       square_id id, int level)
{
    struct map_key key = {id, 0};
    uint64_t known = 0;
    if (!id || cells->fault || bt_map_get(harvested, key, &known))
        return (node_id)known;
    if (level == LEAF_LEVEL)
        return life_tree_remember(cells, harvested, key, harvest_leaf(forest, cells, id));
    node_id quarters[4];
    for (int i = NW; i <= SE; i++)
        quarters[i] = harvest(forest, cells, harvested, forest_quarters(forest, id)[i], level - 1);
    return life_tree_remember(cells, harvested, key, life_tree_add_node(cells, level, quarters));
}

struct cells *life_forest_cells(const struct forest *forest, struct tree tree, struct error *error)
{
    if (tree.level > TOP_LEVEL) {
        life_error_set_out_of_range(error);
        return NULL;
    }
    struct cells *cells = cells_new(error);
    if (!cells)
        return NULL;
    struct map harvested = {0};
    node_id root = harvest(forest, cells, &harvested, tree.root, tree.level);
    bt_map_clear(&harvested);
    if (life_tree_set_root(cells, root, tree.level, error))
        return cells;
    cells_free(cells);
    return NULL;
}

struct tally {
    const struct forest *forest;
    struct map index_of; /* each square in `counts` */
    uint128 *counts;
    size_t capacity;
    bool failed;
    struct error *error;
};

static uint128 count_square(struct tally *tally, square_id id, int level)
{
    if (!id || tally->failed)
        return 0;
    if (level == PATCH_LEVEL)
        return count_bits(forest_patch(tally->forest, id), sizeof(struct patch));
    struct map_key key = {id, 0};
    uint64_t index;
    bool worth_noting = level >= LEAF_LEVEL;
    if (worth_noting && tally->counts && bt_map_get(&tally->index_of, key, &index))
        return tally->counts[index];
    uint128 count = 0;
    for (int i = NW; i <= SE; i++)
        count += count_square(tally, forest_quarters(tally->forest, id)[i], level - 1);
    if (!worth_noting)
        return count;
    index = tally->index_of.count;
    if (RESERVE(tally->counts, tally->capacity, index + 1, tally->error) &&
        bt_map_put(&tally->index_of, key, index, tally->error))
        tally->counts[index] = count;
    else
        tally->failed = true;
    return count;
}

bool life_forest_population(const struct forest *forest, struct tree tree, uint128 *population,
                            struct error *error)
{
    struct tally tally = {.forest = forest, .error = error};
    *population = count_square(&tally, tree.root, tree.level);
    bt_map_clear(&tally.index_of);
    free(tally.counts);
    return !tally.failed;
}
