/* A set with states, taken apart and put together as one quadtree whose leaves have a byte for each
 * cell. Each distinct square is handled once, so nothing is ever expanded. Levels and the root's
 * place are those of quadtree.h, and in every numbering of squares 0 is the empty one. */
#ifndef BOARDTOOLS_LIFE_CELLS_STATE_TREE_H
#define BOARDTOOLS_LIFE_CELLS_STATE_TREE_H

#include "life/cells/states.h"

struct life_state_leaf {
    uint8_t states[LEAF_SIZE][LEAF_SIZE]; /* by row, then by column */
};

/* Each function gives the caller's own number for a square that is not empty. A node's quarters
 * come before it. One that returns false has filled in the error. */
struct life_tree_visitor {
    bool (*leaf)(void *context, const struct life_state_leaf *leaf, uint32_t *id,
                 struct error *error);
    bool (*node)(void *context, int level, const uint32_t quarters[4], uint32_t *id,
                 struct error *error);
    void *context;
};

bool life_cells_fold(const struct cells *cells, const struct life_tree_visitor *visitor,
                     uint32_t *root, int *level, struct error *error);

/* Adding cannot fail: a failure is kept for life_tree_builder_finish to return. */
struct life_tree_builder;

struct life_tree_builder *life_tree_builder_new(struct error *error);
uint32_t life_tree_builder_leaf(struct life_tree_builder *builder,
                                const struct life_state_leaf *leaf);
uint32_t life_tree_builder_node(struct life_tree_builder *builder, int level,
                                const uint32_t quarters[4]);
/* Frees the builder, also on failure. The level is above LEAF_LEVEL. */
struct cells *life_tree_builder_finish(struct life_tree_builder *builder, uint32_t root, int level,
                                       struct error *error);

#endif
