/* What the search knows about a kind of game: which moves are worth trying, in which order, and
 * when a position can be settled without trying any. There is one move generator for Connect Four
 * and one for every other game. */
#ifndef BOARDTOOLS_TTT_SEARCH_MOVEGEN_H
#define BOARDTOOLS_TTT_SEARCH_MOVEGEN_H

#include "ttt/search/transposition.h"

/* A position that is not finished, and whose mover cannot win at once. Its sets of cells are laid
 * out as its generator likes. */
struct ttt_node {
    uint64_t own, other; /* the stones of the side to move, and of the other */
    uint64_t threats;    /* the generator's own note on `other` */
    struct ttt_key key;
    unsigned stones;
};

struct ttt_children { /* An array for each member, so that vector code can fill them. */
    unsigned count;
    uint64_t move[TTT_MAX_CELLS], threats[TTT_MAX_CELLS];
    uint64_t hash[TTT_MAX_CELLS], rest[TTT_MAX_CELLS];
    int priority[TTT_MAX_CELLS]; /* The highest is tried first. */
};

struct ttt_movegen { /* The first member of each generator's struct, which free() releases. */
    /* For the question whether a node's score is at least `beta`. A result of `beta` or more is a
     * lower bound that settles it. Any other is an upper bound on the moves that are not listed in
     * `children`, or on all if none is. It may start fetching their buckets from `table`. */
    int (*expand)(const struct ttt_movegen *movegen, const struct ttt_transpositions *table,
                  const struct ttt_node *node, int beta, struct ttt_children *children);
    struct ttt_node (*root)(const struct ttt_movegen *movegen, struct ttt_board board);
    unsigned cells;
    bool wide_keys;
    unsigned nodes_per_entry; /* About one node in so many is stored in the large table. */
    int small_plies;  /* Nodes nearer than this to the deadline use a small table; 0 for none. */
    int shared_plies; /* Threads share out the moves of nodes this far from the deadline. */
    unsigned shallow_divisor; /* Iterative deepening gets one node in so many. */
};

/* Whether a game is four in a row under gravity, on a board that fits its bitboards. */
bool ttt_is_connect4(const struct ttt_game *game);
/* Both return NULL on failure. */
struct ttt_movegen *ttt_connect4_movegen(const struct ttt_game *game, struct error *error);
struct ttt_movegen *ttt_mnk_movegen(const struct ttt_game *game, struct error *error);

#endif
