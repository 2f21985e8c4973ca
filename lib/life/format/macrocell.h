/* Golly's macrocell format: a quadtree with a line for each distinct node, numbered from 1. A node
 * of level 3 is a picture; any other is its level and the numbers of its quarters.
 *
 * The tree is centred one row lower than `struct cells` is, so both directions shift it. */
#ifndef BOARDTOOLS_LIFE_FORMAT_MACROCELL_H
#define BOARDTOOLS_LIFE_FORMAT_MACROCELL_H

#include "life/cells/quadtree.h"
#include "life/format/format_internal.h"

enum { MACROCELL_NODE_LIMIT = 1 << 24 };

/* A picture is held in a word, with a byte for each row. */
enum { MACROCELL_LEAF_LEVEL = 3, MACROCELL_LEAF_SIZE = 8, MACROCELL_Y_OFFSET = 1 };

/* The cells that a root of this level covers. */
static inline struct box macrocell_root_box(int level)
{
    int64_t half = INT64_C(1) << (level - 1);
    return (struct box){-half, -half + MACROCELL_Y_OFFSET, 2 * half, 2 * half};
}

bool life_macrocell_read(struct life_parser *parser);

#endif
