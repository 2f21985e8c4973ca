#include "life/cells/states.h"

#include <stdlib.h>

#include "base/memory.h"
#include "life/cells/quadtree.h"

unsigned life_cells_plane_count(const struct cells *cells)
{
    return MAX(cells->plane_count, 1);
}

const struct cells *life_cells_plane(const struct cells *cells, unsigned bit)
{
    return bit < cells->plane_count ? cells->planes[bit] : bit == 0 ? cells : NULL;
}

static bool is_empty(const struct cells *plane)
{
    return !plane || !plane->root;
}

bool life_tree_set_planes(struct cells *cells, struct cells *planes[], unsigned count,
                          struct error *error)
{
    while (count > 0 && (count == 1 || is_empty(planes[count - 1])))
        cells_free(planes[--count]);
    bool done = true;
    cells->plane_count = count;
    for (unsigned bit = 0; bit < count; bit++) {
        struct cells *plane = cells->planes[bit] = planes[bit] ? planes[bit] : cells_new(error);
        if (plane)
            cells->plane_roots[bit] = life_tree_root_at(plane, cells->level);
        done = done && plane && life_tree_check(plane, error);
    }
    return done;
}

static struct cells *union_of(struct cells *planes[], unsigned count, struct error *error)
{
    struct cells *all = cells_new(error);
    bool done = all;
    for (unsigned bit = 0; done && bit < count; bit++)
        done = is_empty(planes[bit]) || life_cells_add(all, planes[bit], error);
    struct cells *compact = done ? life_cells_copy(all, error) : NULL; /* Adding leaves litter. */
    cells_free(all);
    return compact;
}

struct cells *life_cells_from_planes(struct cells *planes[], unsigned count, struct error *error)
{
    while (count > 0 && is_empty(planes[count - 1]))
        cells_free(planes[--count]);
    if (count == 1)
        return planes[0];
    struct cells *cells = union_of(planes, count, error);
    if (cells && life_tree_set_planes(cells, planes, count, error))
        return cells;
    while (!cells && count > 0)
        cells_free(planes[--count]);
    cells_free(cells);
    return NULL;
}

/* The leaf that holds a place, which must lie within the set's root. */
static const struct leaf *plane_leaf(const struct cells *cells, unsigned bit, int64_t x, int64_t y)
{
    const struct cells *plane = life_cells_plane(cells, bit);
    node_id id = tree_plane_root(cells, bit);
    uint64_t half = UINT64_C(1) << (cells->level - 1);
    uint64_t column = (uint64_t)x + half, row = (uint64_t)y + half;
    for (int level = cells->level - 1; id && level >= LEAF_LEVEL; level--)
        id = plane->nodes[id].quarters[(column >> level & 1) | (row >> level & 1) << 1];
    return tree_leaf(plane, id);
}

unsigned life_cells_state(const struct cells *cells, int64_t x, int64_t y)
{
    unsigned state = 0;
    if (box_contains(cells_bounds(cells), x, y))
        for (unsigned bit = 0; bit < life_cells_plane_count(cells); bit++) {
            uint64_t row = plane_leaf(cells, bit, x, y)->rows[y & (LEAF_SIZE - 1)];
            state |= (unsigned)(row >> (x & (LEAF_SIZE - 1)) & 1) << bit;
        }
    return state;
}

struct byte_grid {
    struct box box;
    uint8_t *states;
    size_t stride;
};

static void add_plane(const struct cells *plane, struct square square, const struct byte_grid *grid,
                      unsigned bit)
{
    struct box part = box_intersection(tree_bounds(plane, square), grid->box);
    if (!part.width)
        return;
    if (square.level > LEAF_LEVEL) {
        for (int i = NW; i <= SE; i++)
            add_plane(plane, tree_quarter(plane, square, i), grid, bit);
        return;
    }
    uint64_t columns = box_column_mask(part, square.x);
    for (int64_t y = part.y; y < part.y + part.height; y++) {
        uint8_t *row = grid->states + (size_t)(y - grid->box.y) * grid->stride;
        uint64_t bits = tree_leaf(plane, square.id)->rows[y - square.y] & columns;
        for (; bits; bits &= bits - 1)
            row[square.x + __builtin_ctzll(bits) - grid->box.x] |= (uint8_t)(1u << bit);
    }
}

void life_cells_to_bytes(const struct cells *cells, struct box box, uint8_t *states, size_t stride)
{
    struct byte_grid grid = {.box = box, .stride = stride};
    grid.states = states;
    for (unsigned bit = 0; bit < life_cells_plane_count(cells); bit++) {
        const struct cells *plane = life_cells_plane(cells, bit);
        add_plane(plane, tree_root(plane), &grid, bit);
    }
}

struct leaf_planes {
    const struct leaf *planes[LIFE_PLANE_LIMIT];
};

struct state_walk {
    const struct cells *cells;
    struct box box;
    life_state_run_visitor *visit;
    void *context;
    struct leaf_planes *band; /* for each leaf of the present band */
    size_t capacity;
    struct { /* the run that may go on in the next leaf */
        int64_t start, end;
        unsigned state;
    } run;
};

static bool end_run(struct state_walk *walk, int64_t y, struct error *error)
{
    int64_t start = walk->run.start, length = walk->run.end - start;
    walk->run.start = walk->run.end;
    return !length || walk->visit(walk->context, start, y, length, walk->run.state, error);
}

static bool visit_leaf_row(struct state_walk *walk, struct placed_leaf placed,
                           const struct leaf_planes *leaf, int64_t y, struct error *error)
{
    unsigned count = life_cells_plane_count(walk->cells), row = y & (LEAF_SIZE - 1);
    for (uint64_t bits = placed.leaf->rows[row] & box_column_mask(walk->box, placed.x); bits;) {
        int first = __builtin_ctzll(bits);
        unsigned state = 0;
        uint64_t alike = bits;
        for (unsigned bit = 0; bit < count; bit++) {
            uint64_t plane = leaf->planes[bit]->rows[row], set = plane >> first & 1;
            state |= (unsigned)set << bit;
            alike &= plane ^ (set - 1);
        }
        uint64_t carried = alike + (alike & -alike); /* The carry lands just past the first run. */
        if (placed.x + first != walk->run.end || state != walk->run.state) {
            if (!end_run(walk, y, error))
                return false;
            walk->run.start = placed.x + first;
            walk->run.state = state;
        }
        walk->run.end = placed.x + (carried ? __builtin_ctzll(carried) : LEAF_SIZE);
        bits &= ~(alike & ~carried);
    }
    return true;
}

static bool visit_band(void *context, int64_t top, const struct placed_leaf *leaves, size_t count,
                       struct error *error)
{
    struct state_walk *walk = context;
    if (!RESERVE(walk->band, walk->capacity, count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        for (unsigned bit = 0; bit < life_cells_plane_count(walk->cells); bit++)
            walk->band[i].planes[bit] = plane_leaf(walk->cells, bit, leaves[i].x, top);
    int64_t bottom = MIN(top + LEAF_SIZE, walk->box.y + walk->box.height);
    for (int64_t y = MAX(top, walk->box.y); y < bottom; y++) {
        for (size_t i = 0; i < count; i++)
            if (!visit_leaf_row(walk, leaves[i], &walk->band[i], y, error))
                return false;
        if (!end_run(walk, y, error))
            return false;
    }
    return true;
}

bool life_cells_each_state_run(const struct cells *cells, struct box box,
                               life_state_run_visitor *visit, void *context, struct error *error)
{
    struct state_walk walk = {.cells = cells, .box = box, .visit = visit, .context = context};
    bool done = life_cells_each_band(cells, box, visit_band, &walk, error);
    free(walk.band);
    return done;
}
