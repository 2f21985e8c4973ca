/* Move tables: for each pattern on a half of the board, where each move (or each move taken back)
 * leads. With them the generator never has to rank a position. */
#ifndef BOARDTOOLS_TTT_TABLE_GENERATOR_MOVE_TABLE_H
#define BOARDTOOLS_TTT_TABLE_GENERATOR_MOVE_TABLE_H

#include "base/pool.h"
#include "ttt/table/index/index.h"

enum ttt_way { TTT_TO_CHILDREN, TTT_TO_PARENTS };

/* A move's target is a place in the next family, times TTT_MAX_SYMMETRIES, plus the symmetry that
 * makes the new pattern least. */
#define TTT_NO_TARGET UINT32_MAX
enum { TTT_MAX_FAMILY = TTT_NO_TARGET / TTT_MAX_SYMMETRIES };

struct ttt_move_targets {
    unsigned stride; /* targets for each pattern; TTT_NO_TARGET fills up what it does not need */
    uint32_t *targets;
};

struct ttt_move_table {
    const struct ttt_index *index;
    enum ttt_way way;
    struct ttt_move_targets lists[2][TTT_COUNTS][TTT_COUNTS][2]; /* axis, X, O, side */
};

uint64_t ttt_move_table_bytes(const struct ttt_index *index, enum ttt_way way);
/* All used families must be listed. NULL on failure. */
struct ttt_move_table *ttt_move_table_new(const struct ttt_index *index, enum ttt_way way,
                                          struct pool *pool, struct error *error);
void ttt_move_table_free(struct ttt_move_table *move_table); /* Accepts NULL. */

/* The slice that moves along `axis` lead to from `slice`, and their list; NULL if there is none. */
const struct ttt_slice *ttt_move_table_follow(const struct ttt_move_table *move_table,
                                              const struct ttt_slice *slice, enum ttt_axis axis,
                                              struct ttt_move_targets *list);

#endif
