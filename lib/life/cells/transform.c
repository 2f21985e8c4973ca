/* New sets from old. Each walks its source once for each distinct part, by way of a memo. A set
 * with states is transformed plane by plane. */
#include <stdlib.h>
#include <string.h>

#include "life/cells/quadtree.h"
#include "life/cells/states.h"

struct rebuild {
    const struct cells *from;
    struct cells *to;
    struct map memo;
    unsigned orientation;     /* for `orient` */
    uint64_t x, y;            /* for `shift`: the offset of the view into the source */
    struct box box;           /* for `clip` */
    const struct cells *mask; /* for `apply_mask`, as is the next */
    bool inside;
    bool erases; /* for `merge` */
};

struct transform {
    /* It ignores any planes that `cells` has. */
    struct cells *(*apply)(const struct cells *cells, const struct transform *transform,
                           struct error *error);
    unsigned orientation;
    int64_t dx, dy;
    struct box box;
    const struct cells *mask;
    bool inside;
};

static struct cells *transformed(const struct cells *cells, struct transform transform,
                                 struct error *error)
{
    struct cells *result = transform.apply(cells, &transform, error), *planes[LIFE_PLANE_LIMIT];
    unsigned count = 0;
    while (result && count < cells->plane_count &&
           (planes[count] = transform.apply(cells->planes[count], &transform, error)))
        count++;
    if (result && life_tree_set_planes(result, planes, count, error) && count == cells->plane_count)
        return result;
    cells_free(result);
    return NULL;
}

static bool memo_get(const struct rebuild *work, struct map_key key, node_id *id)
{
    uint64_t found = 0;
    bool known = work->to->fault || bt_map_get(&work->memo, key, &found);
    *id = (node_id)found;
    return known;
}

static struct cells *finish_rebuild(struct rebuild *work, bool done)
{
    bt_map_clear(&work->memo);
    if (!done)
        cells_free(work->to);
    return done ? work->to : NULL;
}

static uint64_t reverse_bits(uint64_t bits)
{
    bits = (bits >> 1 & 0x5555555555555555u) | (bits & 0x5555555555555555u) << 1;
    bits = (bits >> 2 & 0x3333333333333333u) | (bits & 0x3333333333333333u) << 2;
    bits = (bits >> 4 & 0x0F0F0F0F0F0F0F0Fu) | (bits & 0x0F0F0F0F0F0F0F0Fu) << 4;
    return __builtin_bswap64(bits);
}

/* Swaps the off-diagonal halves of ever smaller squares. */
static void transpose(struct leaf *leaf)
{
    uint64_t low = UINT32_MAX;
    for (int size = 32; size > 0; size /= 2, low ^= low << size)
        for (int y = 0; y < LEAF_SIZE; y = (y + size + 1) & ~size) {
            uint64_t differ = (leaf->rows[y] >> size ^ leaf->rows[y + size]) & low;
            leaf->rows[y] ^= differ << size;
            leaf->rows[y + size] ^= differ;
        }
}

static node_id orient_leaf(struct rebuild *work, node_id id)
{
    struct leaf source = *tree_leaf(work->from, id), leaf;
    if (work->orientation & ORIENT_SWAP)
        transpose(&source);
    for (int y = 0; y < LEAF_SIZE; y++) {
        uint64_t row = source.rows[work->orientation & ORIENT_NEGATE_Y ? LEAF_SIZE - 1 - y : y];
        leaf.rows[y] = work->orientation & ORIENT_NEGATE_X ? reverse_bits(row) : row;
    }
    return life_tree_add_leaf(work->to, &leaf);
}

/* Turns a square about its own centre; with no orientation, this copies it. */
static node_id orient(struct rebuild *work, node_id id, int level)
{
    struct map_key key = {0, id};
    node_id result = 0, quarters[4];
    if (!id || memo_get(work, key, &result))
        return result;
    if (level == LEAF_LEVEL)
        return life_tree_remember(work->to, &work->memo, key, orient_leaf(work, id));
    for (unsigned i = NW; i <= SE; i++) {
        unsigned swapped = work->orientation & ORIENT_SWAP ? i >> 1 | (i & 1) << 1 : i;
        quarters[swapped ^ (work->orientation & SE)] =
            orient(work, work->from->nodes[id].quarters[i], level - 1);
    }
    return life_tree_remember(work->to, &work->memo, key,
                              life_tree_add_node(work->to, level, quarters));
}

static struct cells *orient_root(const struct cells *cells, unsigned orientation,
                                 struct error *error)
{
    struct rebuild work = {.from = cells, .to = cells_new(error), .orientation = orientation};
    if (!work.to)
        return NULL;
    /* Not by life_tree_set_root: until its step forward, a mirror image may be just out of range.
     */
    work.to->root = orient(&work, cells->root, cells->level);
    work.to->level = cells->level;
    return finish_rebuild(&work, life_tree_check(work.to, error));
}

static node_id shift_leaves(struct rebuild *work, const node_id ids[4])
{
    unsigned x = work->x % LEAF_SIZE;
    struct leaf leaf;
    for (unsigned y = 0; y < LEAF_SIZE; y++) {
        unsigned row = y + work->y % LEAF_SIZE;
        const node_id *pair = row < LEAF_SIZE ? ids + NW : ids + SW;
        uint64_t west = tree_leaf(work->from, pair[0])->rows[row % LEAF_SIZE];
        uint64_t east = tree_leaf(work->from, pair[1])->rows[row % LEAF_SIZE];
        leaf.rows[y] = x ? west >> x | east << (64 - x) : west;
    }
    return life_tree_add_leaf(work->to, &leaf);
}

/* Cuts a square out of a 2x2 block of its level. It lies at the same offset in every such block. */
static node_id shift(struct rebuild *work, const node_id block[4], int level)
{
    uint64_t within = (UINT64_C(1) << level) - 1;
    bool east = work->x & within, south = work->y & within;
    node_id ids[4] = {block[NW], east * block[NE], south * block[SW], (east && south) * block[SE]};
    struct map_key key = quarters_key(ids);
    node_id result = 0, quarters[4];
    if (!(key.first | key.second) || memo_get(work, key, &result))
        return result;
    if (level == LEAF_LEVEL)
        return life_tree_remember(work->to, &work->memo, key, shift_leaves(work, ids));
    for (unsigned i = NW; i <= SE; i++) {
        node_id smaller[4];
        for (unsigned j = NW; j <= SE; j++) { /* Columns and rows count the 4x4 grid of quarters. */
            unsigned column = (work->x >> (level - 1) & 1) + (i & 1) + (j & 1);
            unsigned row = (work->y >> (level - 1) & 1) + (i >> 1) + (j >> 1);
            const struct node *node = &work->from->nodes[ids[row / 2 * 2 + column / 2]];
            smaller[j] = node->quarters[row % 2 * 2 + column % 2];
        }
        quarters[i] = shift(work, smaller, level - 1);
    }
    return life_tree_remember(work->to, &work->memo, key,
                              life_tree_add_node(work->to, level, quarters));
}

static bool stays_in_range(int64_t start, int64_t length, int64_t by)
{
    int128 moved = (int128)start + by;
    return length == 0 || (moved >= -COORDINATE_LIMIT && moved + length - 1 <= COORDINATE_LIMIT);
}

/* The root's four quarters, once moved, lie within 3x3 aligned squares of their size. */
static bool shift_root(struct rebuild *work, int64_t dx, int64_t dy, struct error *error)
{
    const node_id *quarters = work->from->nodes[work->from->root].quarters;
    int level = work->from->level - 1;
    uint64_t size = UINT64_C(1) << level;
    work->x = -(uint64_t)dx % size;
    work->y = -(uint64_t)dy % size;
    struct square squares[9];
    size_t count = 0;
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++) {
            node_id block[4];
            for (int i = NW; i <= SE; i++) {
                int x = column + (i & 1), y = row + (i >> 1);
                block[i] = x >= 0 && x < 2 && y >= 0 && y < 2 ? quarters[2 * y + x] : 0;
            }
            squares[count] = (struct square){
                .id = shift(work, block, level),
                .level = level,
                .x = (int64_t)((uint64_t)(column - 1) * size + work->x + (uint64_t)dx),
                .y = (int64_t)((uint64_t)(row - 1) * size + work->y + (uint64_t)dy),
            };
            count += squares[count].id != 0;
        }
    return life_tree_assemble(work->to, squares, count, error);
}

static struct cells *shift_plane(const struct cells *cells, const struct transform *transform,
                                 struct error *error)
{
    struct box bounds = cells_bounds(cells);
    if (!stays_in_range(bounds.x, bounds.width, transform->dx) ||
        !stays_in_range(bounds.y, bounds.height, transform->dy)) {
        life_error_set_out_of_range(error);
        return NULL;
    }
    struct rebuild work = {.from = cells, .to = cells_new(error)};
    return finish_rebuild(&work, work.to && shift_root(&work, transform->dx, transform->dy, error));
}

struct cells *cells_shifted(const struct cells *cells, int64_t dx, int64_t dy, struct error *error)
{
    return transformed(cells, (struct transform){shift_plane, .dx = dx, .dy = dy}, error);
}

static struct cells *orient_plane(const struct cells *cells, const struct transform *transform,
                                  struct error *error)
{
    /* The tree's mirror takes x to -1 - x, and a step forward makes that -x. */
    bool dx = transform->orientation & ORIENT_NEGATE_X,
         dy = transform->orientation & ORIENT_NEGATE_Y;
    struct cells *turned = orient_root(cells, transform->orientation, error);
    if (!turned || (!dx && !dy))
        return turned;
    struct cells *result = cells_shifted(turned, dx, dy, error);
    cells_free(turned);
    return result;
}

struct cells *cells_oriented(const struct cells *cells, unsigned orientation, struct error *error)
{
    return transformed(cells, (struct transform){orient_plane, .orientation = orientation}, error);
}

struct cells *life_cells_copy(const struct cells *cells, struct error *error)
{
    return cells_oriented(cells, 0, error);
}

static node_id clip(struct rebuild *work, struct square square)
{
    struct box bounds = tree_bounds(work->from, square), part = box_intersection(bounds, work->box);
    if (!part.width)
        return 0;
    /* Where an edge of the box cuts a square of some level, it cuts them all at the same place. */
    uint64_t cuts = (part.x > bounds.x) | (part.x + part.width < bounds.x + bounds.width) << 1 |
                    (part.y > bounds.y) << 2 |
                    (part.y + part.height < bounds.y + bounds.height) << 3;
    struct map_key key = {cuts, square.id};
    node_id result, quarters[4];
    if (!cuts)
        return orient(work, square.id, square.level);
    if (memo_get(work, key, &result))
        return result;
    if (square.level == LEAF_LEVEL) {
        struct leaf leaf = {{0}};
        for (int64_t y = part.y - square.y; y < part.y - square.y + part.height; y++)
            leaf.rows[y] =
                tree_leaf(work->from, square.id)->rows[y] & box_column_mask(part, square.x);
        return life_tree_remember(work->to, &work->memo, key, life_tree_add_leaf(work->to, &leaf));
    }
    for (int i = NW; i <= SE; i++)
        quarters[i] = clip(work, tree_quarter(work->from, square, i));
    return life_tree_remember(work->to, &work->memo, key,
                              life_tree_add_node(work->to, square.level, quarters));
}

static struct cells *clip_plane(const struct cells *cells, const struct transform *transform,
                                struct error *error)
{
    struct rebuild work = {.from = cells, .to = cells_new(error), .box = transform->box};
    return finish_rebuild(
        &work,
        work.to && life_tree_set_root(work.to, clip(&work, tree_root(cells)), cells->level, error));
}

struct cells *cells_clipped(const struct cells *cells, struct box box, struct error *error)
{
    return transformed(cells, (struct transform){clip_plane, .box = box}, error);
}

/* `own` is a node of the source, and `other` the same square of the mask. */
static node_id apply_mask(struct rebuild *work, node_id own, node_id other, int level)
{
    struct map_key key = {own, other};
    node_id result, quarters[4];
    if (!own || !other)
        return work->inside ? 0 : orient(work, own, level);
    if (memo_get(work, key, &result))
        return result;
    if (level == LEAF_LEVEL) {
        struct leaf leaf = *tree_leaf(work->from, own);
        for (int y = 0; y < LEAF_SIZE; y++)
            leaf.rows[y] &= tree_leaf(work->mask, other)->rows[y] ^ (work->inside ? 0 : UINT64_MAX);
        return life_tree_remember(work->to, &work->memo, key, life_tree_add_leaf(work->to, &leaf));
    }
    for (int i = NW; i <= SE; i++)
        quarters[i] = apply_mask(work, work->from->nodes[own].quarters[i],
                                 work->mask->nodes[other].quarters[i], level - 1);
    return life_tree_remember(work->to, &work->memo, key,
                              life_tree_add_node(work->to, level, quarters));
}

static struct cells *mask_plane(const struct cells *cells, const struct transform *transform,
                                struct error *error)
{
    struct cells *mask =
        clip_plane(transform->mask, &(struct transform){.box = cells_bounds(cells)}, error);
    node_id mask_root = mask ? life_tree_root_at(mask, cells->level) : 0;
    struct rebuild work = {.from = cells, .mask = mask, .inside = transform->inside};
    bool done = mask && life_tree_check(mask, error) && (work.to = cells_new(error)) &&
                life_tree_set_root(work.to, apply_mask(&work, cells->root, mask_root, cells->level),
                                   cells->level, error);
    cells_free(mask);
    return finish_rebuild(&work, done);
}

struct cells *life_cells_masked(const struct cells *cells, const struct cells *mask, bool inside,
                                struct error *error)
{
    return transformed(cells, (struct transform){mask_plane, .mask = mask, .inside = inside},
                       error);
}

/* Changing a set in place. Only the nodes under the other set are replaced, and the old ones stay
 * in the store as garbage until that is half of it. */

/* `own` is a node of the set being changed, and `other` one of the source. */
static node_id merge(struct rebuild *work, node_id own, node_id other, int level)
{
    struct map_key key = {own, other};
    node_id result, quarters[4];
    if (!own || !other)
        return own || work->erases ? own : orient(work, other, level);
    if (memo_get(work, key, &result))
        return result;
    work->to->garbage += sizeof(struct node) + (level == LEAF_LEVEL ? sizeof(struct leaf) : 0);
    if (level == LEAF_LEVEL) {
        struct leaf leaf = *tree_leaf(work->to, own);
        const uint64_t *rows = tree_leaf(work->from, other)->rows;
        for (int y = 0; y < LEAF_SIZE; y++)
            leaf.rows[y] = work->erases ? leaf.rows[y] & ~rows[y] : leaf.rows[y] | rows[y];
        return life_tree_remember(work->to, &work->memo, key, life_tree_add_leaf(work->to, &leaf));
    }
    for (int i = NW; i <= SE; i++)
        quarters[i] = merge(work, work->to->nodes[own].quarters[i],
                            work->from->nodes[other].quarters[i], level - 1);
    return life_tree_remember(work->to, &work->memo, key,
                              life_tree_add_node(work->to, level, quarters));
}

/* Merges a quarter of the source's root into the `corner` of `own`, which may be larger. */
static node_id merge_into_corner(struct rebuild *work, node_id own, int level, int corner)
{
    if (level == work->from->level - 1)
        return merge(work, own, work->from->nodes[work->from->root].quarters[SE - corner], level);
    struct node node = work->to->nodes[own];
    work->to->garbage += sizeof node;
    node.quarters[corner] = merge_into_corner(work, node.quarters[corner], level - 1, corner);
    return life_tree_add_node(work->to, level, node.quarters);
}

/* Without the memory for a copy, the garbage stays. */
static void collect_garbage(struct cells *cells)
{
    enum { WORTHWHILE = 1 << 20 };
    uint64_t stored = (uint64_t)cells->node_count * sizeof(struct node) +
                      (uint64_t)cells->leaf_count * sizeof(struct leaf);
    if (cells->garbage < MAX(stored / 2, WORTHWHILE))
        return;
    cells->garbage = 0;
    struct error ignored;
    struct cells *copy = orient_root(cells, 0, &ignored);
    if (!copy)
        return;
    free(cells->nodes);
    free(cells->leaves);
    copy->plane_count = cells->plane_count;
    memcpy((void *)copy->planes, (void *)cells->planes, sizeof cells->planes);
    *cells = *copy;
    free(copy);
}

/* Any planes of the two are ignored. On failure `cells` holds what it did. */
static bool merge_plane(struct cells *cells, const struct cells *more, bool erases,
                        struct error *error)
{
    struct rebuild work = {.from = more, .to = cells, .erases = erases};
    int level = MAX(cells->level, more->level);
    node_id grown = life_tree_root_at(cells, level);
    struct node root = cells->nodes[grown];
    cells->garbage += sizeof root;
    for (int i = NW; i <= SE; i++)
        root.quarters[i] = merge_into_corner(&work, root.quarters[i], level - 1, SE - i);
    bt_map_clear(&work.memo);
    bool done =
        life_tree_set_root(cells, life_tree_add_node(cells, level, root.quarters), level, error);
    cells->fault = TREE_SOUND;
    collect_garbage(cells);
    return done;
}

/* The set grows before its planes and shrinks after them, so it holds them even after a failure. */
bool life_cells_add(struct cells *cells, const struct cells *more, struct error *error)
{
    unsigned count = MAX(cells->plane_count, more->plane_count);
    struct cells *planes[LIFE_PLANE_LIMIT] = {0};
    for (unsigned bit = 0; bit < cells->plane_count; bit++)
        planes[bit] = cells->planes[bit];
    if (count && !cells->plane_count && !(planes[0] = life_cells_copy(cells, error)))
        return false;
    bool done = merge_plane(cells, more, false, error);
    for (unsigned bit = 0; done && bit < count; bit++) {
        const struct cells *above = life_cells_plane(more, bit);
        done = (planes[bit] || (planes[bit] = cells_new(error))) &&
               merge_plane(planes[bit], more, true, error) &&
               (!above || merge_plane(planes[bit], above, false, error));
    }
    return life_tree_set_planes(cells, planes, count, error) && done;
}

bool life_cells_subtract(struct cells *cells, const struct cells *mask, struct error *error)
{
    bool done = true;
    for (unsigned bit = 0; done && bit < cells->plane_count; bit++)
        done = merge_plane(cells->planes[bit], mask, true, error);
    done = done && merge_plane(cells, mask, true, error);
    return life_tree_set_planes(cells, cells->planes, cells->plane_count, error) && done;
}
