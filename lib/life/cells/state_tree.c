#include "life/cells/state_tree.h"

#include <stdlib.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "life/cells/quadtree.h"

struct plane_nodes { /* One square, in each plane. */
    node_id ids[LIFE_PLANE_LIMIT];
};

struct fold {
    const struct cells *cells;
    const struct life_tree_visitor *visitor;
    struct map results, halves;
    struct error *error;
};

/* A key holds four nodes, so for more planes each half of the nodes is given a number first. */
static bool key_of(struct fold *fold, const struct plane_nodes *square, struct map_key *key)
{
    *key = quarters_key(square->ids);
    if (fold->cells->plane_count <= 4)
        return true;
    uint64_t numbers[2];
    for (size_t i = 0; i < 2; i++) {
        struct map_key half = quarters_key(square->ids + 4 * i);
        numbers[i] = fold->halves.count;
        if (!bt_map_get(&fold->halves, half, &numbers[i]) &&
            !bt_map_put(&fold->halves, half, numbers[i], fold->error))
            return false;
    }
    *key = (struct map_key){numbers[0], numbers[1]};
    return true;
}

/* Gives this bit to state i for each bit i of the row. */
static void add_plane_row(uint8_t *states, uint64_t row, unsigned bit)
{
    for (; row; row >>= 8, states += 8) {
        uint64_t eight, own_bit = (row & UINT8_MAX) * EACH_BYTE & UINT64_C(0x8040201008040201);
        memcpy(&eight, states, sizeof eight);
        eight |= little_endian(((own_bit + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE) << bit);
        memcpy(states, &eight, sizeof eight);
    }
}

static bool fold_leaf(struct fold *fold, const struct plane_nodes *square, uint32_t *id)
{
    struct life_state_leaf leaf = {{{0}}};
    for (unsigned bit = 0; bit < life_cells_plane_count(fold->cells); bit++) {
        const struct leaf *plane = tree_leaf(life_cells_plane(fold->cells, bit), square->ids[bit]);
        for (int y = 0; y < LEAF_SIZE; y++)
            add_plane_row(leaf.states[y], plane->rows[y], bit);
    }
    return fold->visitor->leaf(fold->visitor->context, &leaf, id, fold->error);
}

static bool fold_square(struct fold *fold, const struct plane_nodes *square, int level,
                        uint32_t *id);

static bool fold_node(struct fold *fold, const struct plane_nodes *square, int level, uint32_t *id)
{
    uint32_t quarters[4];
    for (int i = NW; i <= SE; i++) {
        struct plane_nodes quarter = {{0}};
        for (unsigned bit = 0; bit < life_cells_plane_count(fold->cells); bit++)
            quarter.ids[bit] =
                life_cells_plane(fold->cells, bit)->nodes[square->ids[bit]].quarters[i];
        if (!fold_square(fold, &quarter, level - 1, &quarters[i]))
            return false;
    }
    return fold->visitor->node(fold->visitor->context, level, quarters, id, fold->error);
}

static bool fold_square(struct fold *fold, const struct plane_nodes *square, int level,
                        uint32_t *id)
{
    static const struct plane_nodes empty;
    struct map_key key;
    uint64_t known = 0;
    if (!key_of(fold, square, &key))
        return false;
    if (memcmp(square, &empty, sizeof empty) == 0 || bt_map_get(&fold->results, key, &known)) {
        *id = (uint32_t)known;
        return true;
    }
    bool done =
        level == LEAF_LEVEL ? fold_leaf(fold, square, id) : fold_node(fold, square, level, id);
    return done && bt_map_put(&fold->results, key, *id, fold->error);
}

bool life_cells_fold(const struct cells *cells, const struct life_tree_visitor *visitor,
                     uint32_t *root, int *level, struct error *error)
{
    struct fold fold = {.cells = cells, .visitor = visitor, .error = error};
    struct plane_nodes square = {{0}};
    for (unsigned bit = 0; bit < life_cells_plane_count(cells); bit++)
        square.ids[bit] = tree_plane_root(cells, bit);
    *level = cells->level;
    bool done = fold_square(&fold, &square, cells->level, root);
    bt_map_clear(&fold.results);
    bt_map_clear(&fold.halves);
    return done;
}

/* Tree 0 is the set itself, and tree n + 1 its plane n. */
enum { TREES = 1 + LIFE_PLANE_LIMIT };

struct built_square {
    node_id ids[TREES];
};

struct life_tree_builder {
    struct cells *trees[TREES];
    unsigned used; /* The later trees are still empty. */
    struct built_square *squares;
    size_t count, capacity;
};

static void free_builder(struct life_tree_builder *builder)
{
    for (int i = 0; i < TREES; i++)
        cells_free(builder->trees[i]);
    free(builder->squares);
    free(builder);
}

struct life_tree_builder *life_tree_builder_new(struct error *error)
{
    struct life_tree_builder *builder = bt_allocate(1, sizeof *builder, error);
    if (!builder)
        return NULL;
    builder->used = 1;
    builder->count = builder->capacity = 1;
    bool done = (builder->squares = bt_allocate(1, sizeof *builder->squares, error));
    for (int i = 0; done && i < TREES; i++)
        done = (builder->trees[i] = cells_new(error));
    if (!done)
        free_builder(builder);
    return done ? builder : NULL;
}

static uint32_t add_square(struct life_tree_builder *builder, const struct built_square *square)
{
    struct error ignored;
    if (!square->ids[0])
        return 0;
    if (!RESERVE(builder->squares, builder->capacity, builder->count + 1, &ignored)) {
        builder->trees[0]->fault = TREE_OUT_OF_MEMORY;
        return 0;
    }
    builder->squares[builder->count] = *square;
    return (uint32_t)builder->count++;
}

static uint64_t load_eight(const uint8_t *states)
{
    uint64_t eight;
    memcpy(&eight, states, sizeof eight);
    return little_endian(eight);
}

/* Bit i is this bit of state i. */
static uint64_t plane_row(const uint8_t states[LEAF_SIZE], unsigned bit)
{
    uint64_t row = 0;
    for (int x = 0; x < LEAF_SIZE; x += 8)
        row |=
            (load_eight(states + x) >> bit & EACH_BYTE) * UINT64_C(0x0102040810204080) >> 56 << x;
    return row;
}

uint32_t life_tree_builder_leaf(struct life_tree_builder *builder,
                                const struct life_state_leaf *leaf)
{
    uint64_t present = 0;
    for (int y = 0; y < LEAF_SIZE; y++)
        for (int x = 0; x < LEAF_SIZE; x += 8)
            present |= load_eight(&leaf->states[y][x]);
    struct built_square square = {{0}};
    struct leaf all = {{0}}, plane;
    for (unsigned bit = 0; bit < LIFE_PLANE_LIMIT; bit++) {
        if (!(present >> bit & EACH_BYTE))
            continue;
        for (int y = 0; y < LEAF_SIZE; y++)
            all.rows[y] |= plane.rows[y] = plane_row(leaf->states[y], bit);
        square.ids[bit + 1] = life_tree_add_leaf(builder->trees[bit + 1], &plane);
        builder->used = MAX(builder->used, bit + 2);
    }
    square.ids[0] = life_tree_add_leaf(builder->trees[0], &all);
    return add_square(builder, &square);
}

uint32_t life_tree_builder_node(struct life_tree_builder *builder, int level,
                                const uint32_t quarters[4])
{
    struct built_square square = {{0}};
    for (unsigned tree = 0; tree < builder->used; tree++) {
        node_id ids[4];
        for (int i = NW; i <= SE; i++)
            ids[i] = builder->squares[quarters[i]].ids[tree];
        square.ids[tree] = life_tree_add_node(builder->trees[tree], level, ids);
    }
    return add_square(builder, &square);
}

struct cells *life_tree_builder_finish(struct life_tree_builder *builder, uint32_t root, int level,
                                       struct error *error)
{
    struct cells *cells = NULL;
    bool done = true;
    for (int i = 0; done && i < TREES; i++)
        done = life_tree_set_root(builder->trees[i], builder->squares[root].ids[i], level, error);
    if (done) {
        cells = builder->trees[0];
        done = life_tree_set_planes(cells, builder->trees + 1, LIFE_PLANE_LIMIT, error);
        memset(builder->trees, 0, sizeof builder->trees);
    }
    free_builder(builder);
    if (!done)
        cells_free(cells);
    return done ? cells : NULL;
}

struct mapping {
    const uint8_t *map;
    struct life_tree_builder *builder;
};

static bool map_leaf(void *context, const struct life_state_leaf *leaf, uint32_t *id,
                     struct error *error)
{
    const struct mapping *mapping = context;
    struct life_state_leaf mapped;
    (void)error;
    for (int y = 0; y < LEAF_SIZE; y++)
        for (int x = 0; x < LEAF_SIZE; x++)
            mapped.states[y][x] = mapping->map[leaf->states[y][x]];
    *id = life_tree_builder_leaf(mapping->builder, &mapped);
    return true;
}

static bool map_node(void *context, int level, const uint32_t quarters[4], uint32_t *id,
                     struct error *error)
{
    const struct mapping *mapping = context;
    (void)error;
    *id = life_tree_builder_node(mapping->builder, level, quarters);
    return true;
}

struct cells *life_cells_mapped(const struct cells *cells, const uint8_t map[LIFE_STATE_LIMIT],
                                struct error *error)
{
    struct mapping mapping = {map, life_tree_builder_new(error)};
    struct life_tree_visitor visitor = {map_leaf, map_node, &mapping};
    uint32_t root;
    int level;
    if (!mapping.builder)
        return NULL;
    if (life_cells_fold(cells, &visitor, &root, &level, error))
        return life_tree_builder_finish(mapping.builder, root, level, error);
    free_builder(mapping.builder);
    return NULL;
}

static bool highest_in_leaf(void *context, const struct life_state_leaf *leaf, uint32_t *state,
                            struct error *error)
{
    uint8_t highest = 0;
    (void)context, (void)error;
    for (int y = 0; y < LEAF_SIZE; y++)
        for (int x = 0; x < LEAF_SIZE; x++)
            highest = MAX(highest, leaf->states[y][x]);
    *state = highest;
    return true;
}

static bool highest_in_node(void *context, int level, const uint32_t states[4], uint32_t *state,
                            struct error *error)
{
    (void)context, (void)level, (void)error;
    *state = MAX(MAX(states[NW], states[NE]), MAX(states[SW], states[SE]));
    return true;
}

bool life_cells_highest_state(const struct cells *cells, unsigned *state, struct error *error)
{
    static const struct life_tree_visitor visitor = {highest_in_leaf, highest_in_node, NULL};
    uint32_t highest = cells->root != 0;
    int level;
    bool done = !cells->plane_count || life_cells_fold(cells, &visitor, &highest, &level, error);
    *state = highest;
    return done;
}
