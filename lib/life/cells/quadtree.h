/* The inside of `struct cells`, for code that must follow its sharing: macrocell files, HashLife
 * and zoomed-out pictures.
 *
 * A node of level L is a square 2^L cells wide. At LEAF_LEVEL it is a bitmap, so a soup costs
 * little more than a bit a cell. Above, it names four quarters, and may share them with any other
 * node of its level, so a regular pattern costs as little as its distinct parts. Node 0 is the
 * empty square of every level, and the only empty one. Nodes never change. Equal nodes need not be
 * one node: sharing is kept where a builder has it, but not searched for.
 *
 * The root is the smallest square above LEAF_LEVEL that is centred on the top-left corner of the
 * cell (0,0) and holds every cell. */
#ifndef BOARDTOOLS_LIFE_CELLS_QUADTREE_H
#define BOARDTOOLS_LIFE_CELLS_QUADTREE_H

#include "base/map.h"
#include "life/cells/cells_internal.h"

enum {
    TOP_LEVEL = 63,
    LEAF_LIMIT = 1 << 22, /* 2 GiB, or a soup 131,072 cells square */
    NODE_LIMIT = 1 << 25,
};

enum quarter { NW, NE, SW, SE }; /* Bit 0 is east and bit 1 is south. */

typedef uint32_t node_id;

struct node {
    uint128 population;
    struct box bounds; /* of its live cells, from its own corner */
    union {
        node_id quarters[4];
        uint32_t leaf_index;
    };
};

struct cells {
    node_id root;
    int level;
    struct node *nodes;
    struct leaf *leaves;
    size_t node_count, node_capacity, leaf_count, leaf_capacity;
    uint64_t garbage; /* about how many bytes of them a change in place has left unused */
    enum { TREE_SOUND, TREE_OUT_OF_MEMORY, TREE_TOO_LARGE, TREE_OUT_OF_RANGE } fault;

    unsigned plane_count; /* 0 unless a state is above 1; the last plane is never empty */
    struct cells *planes[LIFE_PLANE_LIMIT];
    node_id plane_roots[LIFE_PLANE_LIMIT]; /* in each plane, the square that `root` is here */
};

/* A node with its place. */
struct square {
    node_id id;
    int level;
    int64_t x, y;
};

static inline struct square tree_root(const struct cells *cells)
{
    int64_t corner = -(INT64_C(1) << (cells->level - 1));
    return (struct square){cells->root, cells->level, corner, corner};
}

static inline struct square tree_quarter(const struct cells *cells, struct square square, int which)
{
    int64_t half = INT64_C(1) << (square.level - 1);
    return (struct square){cells->nodes[square.id].quarters[which], square.level - 1,
                           square.x + (which & 1) * half, square.y + (which >> 1) * half};
}

/* The box around a square's live cells. */
static inline struct box tree_bounds(const struct cells *cells, struct square square)
{
    struct box box = cells->nodes[square.id].bounds;
    return square.id ? (struct box){square.x + box.x, square.y + box.y, box.width, box.height}
                     : box;
}

static inline const struct leaf *tree_leaf(const struct cells *cells, node_id id)
{
    return &cells->leaves[cells->nodes[id].leaf_index]; /* all dead for node 0 */
}

/* The node of life_cells_plane that covers the same square as the set's root. */
static inline node_id tree_plane_root(const struct cells *cells, unsigned bit)
{
    return cells->plane_count ? cells->plane_roots[bit] : cells->root;
}

static inline struct map_key quarters_key(const node_id ids[4])
{
    return (struct map_key){(uint64_t)ids[NW] << 32 | ids[NE], (uint64_t)ids[SW] << 32 | ids[SE]};
}

/* Whether most of its cells lie in repeats of a leaf, so that writing them all out is a waste. */
bool life_tree_shares_much(const struct cells *cells);

/* Whether it would stay within LEAF_LIMIT if no part were shared. False too if memory is short. */
bool life_tree_fits_unshared(const struct cells *cells);

/* Building goes from the leaves up, in a set from cells_new. After a failure the builders return 0
 * and `fault` is set, which life_tree_set_root reports. Their arguments may not point into the set.
 */
node_id life_tree_add_leaf(struct cells *cells, const struct leaf *leaf);
node_id life_tree_add_node(struct cells *cells, int level, const node_id quarters[4]);
/* The same in two steps: the index of a dead leaf to draw on, and then its node. */
uint32_t life_tree_open_leaf(struct cells *cells);
node_id life_tree_close_leaf(struct cells *cells, uint32_t leaf_index);
/* Notes in `memo` that `key` gave `id`, and returns `id`. A failure is the tree's. */
node_id life_tree_remember(struct cells *cells, struct map *memo, struct map_key key, node_id id);

/* The root with empty space around it, as a node of a level that is no lower than its own. */
node_id life_tree_root_at(struct cells *cells, int level);

/* False, with the cause, after a failure. */
bool life_tree_check(struct cells *cells, struct error *error);
/* `root` is centred, and its level from LEAF_LEVEL + 1 to TOP_LEVEL. */
bool life_tree_set_root(struct cells *cells, node_id root, int level, struct error *error);
/* Sets the root from disjoint squares of one level, each on a multiple of its size. It reorders
 * them. */
bool life_tree_assemble(struct cells *cells, struct square *squares, size_t count,
                        struct error *error);

/* Gives states to a set that has its root. It takes the planes, also on failure. Their union must
 * be the set; a NULL one is empty. */
bool life_tree_set_planes(struct cells *cells, struct cells *planes[], unsigned count,
                          struct error *error);

/* The error for a cell beyond COORDINATE_LIMIT. */
void life_error_set_out_of_range(struct error *error);

#endif
