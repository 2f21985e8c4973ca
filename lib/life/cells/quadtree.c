#include "life/cells/quadtree.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/memory.h"

static node_id append(struct cells *cells, struct node node)
{
    struct error ignored;
    if (cells->node_count >= NODE_LIMIT)
        cells->fault = TREE_TOO_LARGE;
    else if (!RESERVE(cells->nodes, cells->node_capacity, cells->node_count + 1, &ignored))
        cells->fault = TREE_OUT_OF_MEMORY;
    if (cells->fault)
        return 0;
    cells->nodes[cells->node_count] = node;
    return (node_id)cells->node_count++;
}

uint32_t life_tree_open_leaf(struct cells *cells)
{
    struct error ignored;
    if (cells->leaf_count > LEAF_LIMIT)
        cells->fault = TREE_TOO_LARGE;
    else if (!RESERVE(cells->leaves, cells->leaf_capacity, cells->leaf_count + 1, &ignored))
        cells->fault = TREE_OUT_OF_MEMORY;
    if (cells->fault)
        return 0;
    memset(&cells->leaves[cells->leaf_count], 0, sizeof *cells->leaves);
    return (uint32_t)cells->leaf_count++;
}

struct cells *cells_new(struct error *error)
{
    struct cells *cells = bt_allocate(1, sizeof *cells, error);
    if (!cells)
        return NULL;
    life_tree_open_leaf(cells);
    append(cells, (struct node){0});
    cells->level = LEAF_LEVEL + 1;
    if (life_tree_check(cells, error))
        return cells;
    cells_free(cells);
    return NULL;
}

void cells_free(struct cells *cells)
{
    if (!cells)
        return;
    for (unsigned bit = 0; bit < cells->plane_count; bit++)
        cells_free(cells->planes[bit]);
    free(cells->nodes);
    free(cells->leaves);
    free(cells);
}

bool life_cells_replace(struct cells **cells, struct cells *fresh)
{
    if (fresh) {
        cells_free(*cells);
        *cells = fresh;
    }
    return fresh;
}

bool life_tree_shares_much(const struct cells *cells)
{
    enum { REPEATS = 4 };
    uint64_t stored = 0;
    for (size_t i = 1; i < cells->leaf_count; i++)
        stored += count_bits(&cells->leaves[i], sizeof(struct leaf));
    return cells_population(cells) > (uint128)stored * REPEATS;
}

/* Stops counting soon after LEAF_LIMIT. */
static uint32_t count_leaves(const struct cells *cells, node_id id, int level, uint32_t *counts)
{
    if (!id || level == LEAF_LEVEL)
        return id != 0;
    if (!counts[id])
        for (int i = NW; i <= SE && counts[id] <= LEAF_LIMIT; i++)
            counts[id] += count_leaves(cells, cells->nodes[id].quarters[i], level - 1, counts);
    return counts[id];
}

bool life_tree_fits_unshared(const struct cells *cells)
{
    uint32_t *counts = calloc(cells->node_count, sizeof *counts);
    bool fits = counts && count_leaves(cells, cells->root, cells->level, counts) <= LEAF_LIMIT;
    free(counts);
    return fits;
}

static struct node measure_leaf(const struct leaf *leaf)
{
    uint64_t columns = 0, rows = 0;
    for (int y = 0; y < LEAF_SIZE; y++) {
        columns |= leaf->rows[y];
        rows |= (uint64_t)(leaf->rows[y] != 0) << y;
    }
    if (!columns)
        return (struct node){0};
    int x = __builtin_ctzll(columns), y = __builtin_ctzll(rows),
        height = 64 - __builtin_clzll(rows) - y;
    return (struct node){
        .population = count_bits(leaf->rows + y, (size_t)height * sizeof *leaf->rows),
        .bounds = {x, y, 64 - __builtin_clzll(columns) - x, height},
    };
}

node_id life_tree_close_leaf(struct cells *cells, uint32_t leaf_index)
{
    struct node node = measure_leaf(&cells->leaves[leaf_index]);
    node.leaf_index = leaf_index;
    return node.population ? append(cells, node) : 0;
}

node_id life_tree_add_leaf(struct cells *cells, const struct leaf *leaf)
{
    struct node node = measure_leaf(leaf);
    if (!node.population || !(node.leaf_index = life_tree_open_leaf(cells)))
        return 0;
    cells->leaves[node.leaf_index] = *leaf;
    return append(cells, node);
}

/* The top square is one cell wider than a box can be. */
static bool touch_opposite_sides(struct box a, struct box b)
{
    return (MIN(a.x, b.x) < -COORDINATE_LIMIT &&
            MAX(a.x + a.width, b.x + b.width) > COORDINATE_LIMIT) ||
           (MIN(a.y, b.y) < -COORDINATE_LIMIT &&
            MAX(a.y + a.height, b.y + b.height) > COORDINATE_LIMIT);
}

node_id life_tree_add_node(struct cells *cells, int level, const node_id quarters[4])
{
    assert(level > LEAF_LEVEL && level <= TOP_LEVEL);
    int64_t half = INT64_C(1) << (level - 1);
    struct node node = {0};
    for (int i = NW; i <= SE; i++) {
        struct square quarter = {quarters[i], level - 1, (i & 1) * half - half,
                                 i / 2 * half - half};
        struct box bounds = tree_bounds(cells, quarter);
        if (level == TOP_LEVEL && touch_opposite_sides(node.bounds, bounds))
            cells->fault = TREE_OUT_OF_RANGE;
        else
            node.bounds = box_union(node.bounds, bounds);
        node.population += cells->nodes[quarters[i]].population;
        node.quarters[i] = quarters[i];
    }
    node.bounds.x += half;
    node.bounds.y += half;
    return node.population ? append(cells, node) : 0;
}

node_id life_tree_root_at(struct cells *cells, int level)
{
    if (level == cells->level)
        return cells->root;
    struct node root = cells->nodes[cells->root];
    cells->garbage += 4 * sizeof root * (size_t)(level - cells->level);
    for (int i = NW; i <= SE; i++)
        for (int grown = cells->level; grown < level; grown++) {
            node_id quarters[4] = {0};
            quarters[SE - i] = root.quarters[i];
            root.quarters[i] = life_tree_add_node(cells, grown, quarters);
        }
    return life_tree_add_node(cells, level, root.quarters);
}

node_id life_tree_remember(struct cells *cells, struct map *memo, struct map_key key, node_id id)
{
    struct error ignored;
    if (!bt_map_put(memo, key, id, &ignored))
        cells->fault = TREE_OUT_OF_MEMORY;
    return id;
}

void life_error_set_out_of_range(struct error *error)
{
    error_set(error, "a cell lies outside the coordinate range, 2^62 - 1 from the origin");
}

bool life_tree_check(struct cells *cells, struct error *error)
{
    if (cells->fault == TREE_OUT_OF_MEMORY)
        bt_error_set_memory(error);
    else if (cells->fault == TREE_OUT_OF_RANGE)
        life_error_set_out_of_range(error);
    else if (cells->fault == TREE_TOO_LARGE)
        error_set(error, "the board is too large: its distinct parts need over 2 GiB");
    return !cells->fault;
}

/* Whether the middle half of a node holds all its cells. */
static bool has_empty_rim(const struct node *node, int level)
{
    int64_t rim = INT64_C(1) << (level - 2);
    return box_encloses((struct box){rim, rim, 2 * rim, 2 * rim}, node->bounds);
}

bool life_tree_set_root(struct cells *cells, node_id root, int level, struct error *error)
{
    while (!cells->fault && level > LEAF_LEVEL + 1 && has_empty_rim(&cells->nodes[root], level)) {
        node_id middle[4];
        for (int i = NW; i <= SE; i++)
            middle[i] = cells->nodes[cells->nodes[root].quarters[i]].quarters[SE - i];
        root = life_tree_add_node(cells, --level, middle);
    }
    int64_t corner = -(INT64_C(1) << (level - 1));
    if (!box_encloses(BOX_EVERYWHERE,
                      tree_bounds(cells, (struct square){root, level, corner, corner})))
        cells->fault = TREE_OUT_OF_RANGE;
    if (!life_tree_check(cells, error))
        return false;
    cells->root = root;
    cells->level = level;
    return true;
}

/* Moves the squares before `middle`, on the x or the y axis, to the front, and counts them. */
static size_t partition(struct square *squares, size_t count, bool by_x, int64_t middle)
{
    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        struct square square = squares[i];
        if ((by_x ? square.x : square.y) < middle) {
            squares[i] = squares[before];
            squares[before++] = square;
        }
    }
    return before;
}

static node_id assemble(struct cells *cells, struct square *squares, size_t count, int level,
                        int64_t x, int64_t y)
{
    if (count == 0 || cells->fault)
        return 0;
    if (level == squares->level)
        return squares->id;
    int64_t half = INT64_C(1) << (level - 1);
    size_t starts[5] = {[SW] = partition(squares, count, false, y + half), [4] = count};
    starts[NE] = partition(squares, starts[SW], true, x + half);
    starts[SE] = starts[SW] + partition(squares + starts[SW], count - starts[SW], true, x + half);
    node_id quarters[4];
    for (int i = NW; i <= SE; i++)
        quarters[i] = assemble(cells, squares + starts[i], starts[i + 1] - starts[i], level - 1,
                               x + (i & 1) * half, y + (i >> 1) * half);
    return life_tree_add_node(cells, level, quarters);
}

bool life_tree_assemble(struct cells *cells, struct square *squares, size_t count,
                        struct error *error)
{
    uint64_t reach = 0; /* has a bit as high as the highest in any coordinate */
    for (size_t i = 0; i < count; i++) {
        struct square square = squares[i];
        reach |= (uint64_t)(square.x < 0 ? ~square.x : square.x);
        reach |= (uint64_t)(square.y < 0 ? ~square.y : square.y);
        reach |= (UINT64_C(1) << square.level) - 1;
    }
    int level = reach ? 65 - __builtin_clzll(reach) : LEAF_LEVEL + 1;
    if (level > TOP_LEVEL) {
        cells->fault = TREE_OUT_OF_RANGE;
        return life_tree_check(cells, error);
    }
    int64_t corner = -(INT64_C(1) << (level - 1));
    return life_tree_set_root(cells, assemble(cells, squares, count, level, corner, corner), level,
                              error);
}
