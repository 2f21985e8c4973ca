/* Reading a set of cells. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "life/cells/quadtree.h"

uint128 cells_population(const struct cells *cells)
{
    return cells->nodes[cells->root].population;
}

struct box cells_bounds(const struct cells *cells)
{
    return tree_bounds(cells, tree_root(cells));
}

static struct box part_in(const struct cells *cells, struct square square, struct box box)
{
    return box_intersection(tree_bounds(cells, square), box);
}

/* One row of `part`, which lies within the leaf `square`, from bit 0 on. */
static uint64_t row_of(const struct cells *cells, struct square square, struct box part, int64_t y)
{
    uint64_t row = tree_leaf(cells, square.id)->rows[y - square.y] >> (part.x - square.x);
    return row & UINT64_MAX >> (64 - part.width);
}

static bool any_in(const struct cells *cells, struct square square, struct box box)
{
    struct box part = part_in(cells, square, box);
    if (!part.width || box_encloses(box, tree_bounds(cells, square)))
        return part.width;
    if (square.level == LEAF_LEVEL) {
        uint64_t columns = 0;
        for (int64_t y = part.y; y < part.y + part.height; y++)
            columns |= row_of(cells, square, part, y);
        return columns;
    }
    for (int i = NW; i <= SE; i++)
        if (any_in(cells, tree_quarter(cells, square, i), box))
            return true;
    return false;
}

bool life_cells_any_in(const struct cells *cells, struct box box)
{
    return any_in(cells, tree_root(cells), box);
}

bool cells_get(const struct cells *cells, int64_t x, int64_t y)
{
    return box_contains(BOX_EVERYWHERE, x, y) && life_cells_any_in(cells, (struct box){x, y, 1, 1});
}

static void to_bitmap(const struct cells *cells, struct square square, struct box box,
                      uint64_t *bits, size_t stride)
{
    struct box part = part_in(cells, square, box);
    if (!part.width)
        return;
    if (square.level > LEAF_LEVEL) {
        for (int i = NW; i <= SE; i++)
            to_bitmap(cells, tree_quarter(cells, square, i), box, bits, stride);
        return;
    }
    size_t column = (size_t)(part.x - box.x), shift = column % 64;
    for (int64_t y = part.y; y < part.y + part.height; y++) {
        uint64_t row = row_of(cells, square, part, y);
        uint64_t *word = &bits[(size_t)(y - box.y) * stride + column / 64];
        word[0] |= row << shift;
        if (shift + (size_t)part.width > 64)
            word[1] |= row >> (64 - shift);
    }
}

void cells_to_bitmap(const struct cells *cells, struct box box, uint64_t *bits, size_t stride)
{
    to_bitmap(cells, tree_root(cells), box, bits, stride);
}

static bool nodes_equal(const struct cells *a, node_id in_a, const struct cells *b, node_id in_b,
                        int level, struct map *known_equal)
{
    const struct node *first = &a->nodes[in_a], *second = &b->nodes[in_b];
    struct map_key key = {in_a, in_b};
    uint64_t unused;
    if (first->population != second->population)
        return false;
    if (level == LEAF_LEVEL)
        return memcmp(tree_leaf(a, in_a), tree_leaf(b, in_b), sizeof(struct leaf)) == 0;
    if (!in_a || bt_map_get(known_equal, key, &unused))
        return true;
    for (int i = NW; i <= SE; i++)
        if (!nodes_equal(a, first->quarters[i], b, second->quarters[i], level - 1, known_equal))
            return false;
    struct error ignored; /* Without the memo it is only slower. */
    bt_map_put(known_equal, key, 0, &ignored);
    return true;
}

bool life_cells_equal(const struct cells *a, const struct cells *b)
{
    struct map known_equal = {0};
    bool equal =
        a->level == b->level && nodes_equal(a, a->root, b, b->root, a->level, &known_equal);
    bt_map_clear(&known_equal);
    equal = equal && a->plane_count == b->plane_count;
    for (unsigned bit = 0; equal && bit < a->plane_count; bit++)
        equal = life_cells_equal(a->planes[bit], b->planes[bit]);
    return equal;
}

/* A walk in reading order. A band is a row of squares of one level; its upper quarters make a band
 * of the next level, and then its lower ones. The bands in progress lie on one stack. */
struct band_walk {
    const struct cells *cells;
    struct box box;
    band_visitor *visit;
    void *context;
    struct square *stack;
    struct placed_leaf *leaves;
    size_t stack_capacity, leaves_capacity;
};

static bool visit_leaves(struct band_walk *walk, size_t start, size_t end, struct error *error)
{
    if (!RESERVE(walk->leaves, walk->leaves_capacity, end - start, error))
        return false;
    for (size_t i = start; i < end; i++)
        walk->leaves[i - start] =
            (struct placed_leaf){walk->stack[i].x, tree_leaf(walk->cells, walk->stack[i].id)};
    return walk->visit(walk->context, walk->stack[start].y, walk->leaves, end - start, error);
}

static bool walk_band(struct band_walk *walk, size_t start, size_t end, struct error *error)
{
    if (walk->stack[start].level == LEAF_LEVEL)
        return visit_leaves(walk, start, end, error);
    if (end - start > LEAF_LIMIT)
        return FAIL(error, "the board is too large to go through cell by cell");
    if (!RESERVE(walk->stack, walk->stack_capacity, end + 2 * (end - start), error))
        return false;
    for (int west = NW; west <= SW; west += 2) {
        size_t top = end;
        for (size_t i = start; i < end; i++)
            for (int which = west; which <= west + 1; which++) {
                walk->stack[top] = tree_quarter(walk->cells, walk->stack[i], which);
                top += part_in(walk->cells, walk->stack[top], walk->box).width > 0;
            }
        if (top > end && !walk_band(walk, end, top, error))
            return false;
    }
    return true;
}

bool life_cells_each_band(const struct cells *cells, struct box box, band_visitor *visit,
                          void *context, struct error *error)
{
    struct band_walk walk = {.cells = cells, .box = box, .visit = visit, .context = context};
    walk.stack_capacity = 1;
    if (!(walk.stack = bt_allocate(1, sizeof *walk.stack, error)))
        return false;
    walk.stack[0] = tree_root(cells);
    bool done = walk_band(&walk, 0, 1, error);
    free(walk.stack);
    free(walk.leaves);
    return done;
}

struct run_walk {
    struct box box;
    run_visitor *visit;
    void *context;
};

static bool visit_row(const struct run_walk *walk, int64_t y, const struct placed_leaf *leaves,
                      size_t count, struct error *error)
{
    int64_t start = 0, end = 0; /* of the run that may go on in the next leaf */
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = leaves[i].leaf->rows[y & (LEAF_SIZE - 1)];
        bits &= box_column_mask(walk->box, leaves[i].x);
        while (bits) {
            uint64_t carried = bits + (bits & -bits); /* The carry lands just past the first run. */
            int64_t x = leaves[i].x + __builtin_ctzll(bits);
            if (x != end) {
                if (start < end && !walk->visit(walk->context, start, y, end - start, error))
                    return false;
                start = x;
            }
            end = leaves[i].x + (carried ? __builtin_ctzll(carried) : 64);
            bits &= carried;
        }
    }
    return start == end || walk->visit(walk->context, start, y, end - start, error);
}

static bool visit_rows(void *context, int64_t top, const struct placed_leaf *leaves, size_t count,
                       struct error *error)
{
    const struct run_walk *walk = context;
    int64_t bottom = MIN(top + LEAF_SIZE, walk->box.y + walk->box.height);
    for (int64_t y = MAX(top, walk->box.y); y < bottom; y++)
        if (!visit_row(walk, y, leaves, count, error))
            return false;
    return true;
}

bool cells_each_run(const struct cells *cells, struct box box, run_visitor *visit, void *context,
                    struct error *error)
{
    return life_cells_each_band(cells, box, visit_rows, &(struct run_walk){box, visit, context},
                                error);
}
