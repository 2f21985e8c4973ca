/* Null-window negamax: whether a position's score is at least some number.
 *
 * Every child is looked up in the transposition table before any is searched (enhanced
 * transposition cut-offs). The many nodes near the deadline use a small table that stays in the
 * cache. Threads all search the same tree, as in ABDADA: each puts off the moves
 * that another is busy with, and leaves a node once another has settled it. */
#ifndef BOARDTOOLS_TTT_SEARCH_NEGAMAX_H
#define BOARDTOOLS_TTT_SEARCH_NEGAMAX_H

#include "base/monitor_internal.h"
#include "base/pool.h"
#include "ttt/search/movegen.h"

enum { TTT_BUSY_SLOTS = 4096 };

struct ttt_negamax { /* Starts zeroed; the owner sets the monitor and the deadline. */
    struct ttt_movegen *movegen;
    struct ttt_transpositions table;
    _Atomic uint64_t *small_tables; /* one for each thread */
    struct pool *pool;
    const struct monitor *monitor;
    double deadline;                       /* by bt_clock_seconds; 0 for none */
    _Atomic uint64_t nodes;                /* searched so far */
    _Atomic uint64_t busy[TTT_BUSY_SLOTS]; /* the hashes of nodes that are being searched */
};

/* Needs ttt_negamax_clear, also after a failure. */
bool ttt_negamax_init(struct ttt_negamax *negamax, const struct ttt_game *game, unsigned threads,
                      uint64_t memory, struct error *error);
void ttt_negamax_clear(struct ttt_negamax *negamax);

/* Whether the deadline has passed, or the monitor says stop. */
bool ttt_negamax_is_late(const struct ttt_negamax *negamax);

/* Tightens `bounds` so that they lie wholly below `beta`, or wholly from there up. Returns false if
 * it is late or has searched about `budget` nodes. Then most of its work is in the table, and
 * another call goes on from there. */
bool ttt_negamax_test(struct ttt_negamax *negamax, const struct ttt_node *root, int beta,
                      uint64_t budget, struct ttt_bounds *bounds);

#endif
