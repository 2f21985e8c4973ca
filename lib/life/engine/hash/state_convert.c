#include "life/engine/hash/state_convert.h"

#include "base/map.h"
#include "life/cells/state_tree.h"

/* In a square of LEAF_SIZE. */
enum { MOST_ITEMS = 256 + 64 + 16 + 4 + 1 };

static ptrdiff_t quarter_offset(int level, int quarter)
{
    return (ptrdiff_t)(quarter / 2 * LEAF_SIZE + quarter % 2) << (level - 1);
}

struct state_import {
    struct node_store *store;
    bool full;
};

static square_id import_square(const struct state_import *import, const uint8_t *states, int level)
{
    if (level == STATE_LEAF_LEVEL) {
        struct hash_leaf leaf;
        square_id id;
        life_leaf_pack(states, LEAF_SIZE, &leaf);
        life_store_find_leaves(import->store, NULL, &leaf, 1, &id);
        return id;
    }
    struct node_key key;
    for (int i = 0; i < 4; i++)
        key.of[i] = import_square(import, states + quarter_offset(level, i), level - 1);
    return life_store_find_node(import->store, key);
}

static bool import_leaf(void *context, const struct life_state_leaf *leaf, uint32_t *id,
                        struct error *error)
{
    (void)error;
    struct state_import *import = context;
    import->full = !life_store_make_room(import->store, MOST_ITEMS);
    if (!import->full)
        *id = import_square(import, (const uint8_t *)leaf, LEAF_LEVEL);
    return !import->full;
}

static bool import_node(void *context, int level, const uint32_t quarters[4], uint32_t *id,
                        struct error *error)
{
    (void)level, (void)error;
    struct state_import *import = context;
    struct node_key key = {{quarters[0], quarters[1], quarters[2], quarters[3]}};
    import->full = !life_store_make_room(import->store, 1);
    if (!import->full)
        *id = life_store_find_node(import->store, key);
    return !import->full;
}

bool life_store_import_states(struct node_store *store, const struct cells *cells,
                              struct hash_tree *tree, struct error *error)
{
    struct state_import import = {store, false};
    struct life_tree_visitor visitor = {import_leaf, import_node, &import};
    *tree = (struct hash_tree){0};
    bool done = life_cells_fold(cells, &visitor, &tree->root, &tree->level, error);
    if (import.full)
        tree->root = UNKNOWN;
    return done;
}

struct state_export {
    const struct node_store *store;
    struct life_tree_builder *builder;
    struct map exported;
    bool failed;
    struct error *error;
};

static void draw_square(const struct state_export *export, square_id id, int level, uint8_t *states)
{
    if (id && level == STATE_LEAF_LEVEL)
        life_leaf_unpack(store_leaf(export->store, id), states, LEAF_SIZE);
    for (int i = 0; id && level > STATE_LEAF_LEVEL && i < 4; i++)
        draw_square(export, store_quarters(export->store, id)[i], level - 1,
                    states + quarter_offset(level, i));
}

static NEVER_INLINE uint32_t export_leaf(const struct state_export *export, square_id id)
{
    struct life_state_leaf leaf = {{{0}}};
    draw_square(export, id, LEAF_LEVEL, (uint8_t *)&leaf);
    return life_tree_builder_leaf(export->builder, &leaf);
}

static uint32_t export_square(struct state_export *export, square_id id, int level)
{
    struct map_key key = {id, 0};
    uint64_t known = 0;
    if (!id || export->failed || bt_map_get(&export->exported, key, &known))
        return (uint32_t)known;
    uint32_t quarters[4];
    for (int i = 0; level > LEAF_LEVEL && i < 4; i++)
        quarters[i] = export_square(export, store_quarters(export->store, id)[i], level - 1);
    uint32_t node = level > LEAF_LEVEL ? life_tree_builder_node(export->builder, level, quarters)
                                       : export_leaf(export, id);
    export->failed = export->failed || !bt_map_put(&export->exported, key, node, export->error);
    return node;
}

struct cells *life_store_export_states(const struct node_store *store, struct hash_tree tree,
                                       struct error *error)
{
    struct state_export export = {store, life_tree_builder_new(error), .error = error};
    if (!export.builder)
        return NULL;
    uint32_t root = export_square(&export, tree.root, tree.level);
    bt_map_clear(&export.exported);
    struct cells *cells = life_tree_builder_finish(export.builder, root, tree.level, error);
    if (!export.failed)
        return cells;
    cells_free(cells);
    return NULL;
}
