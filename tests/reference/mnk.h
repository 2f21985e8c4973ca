/* Tic-tac-toe and its relatives the plain way. Of a game, only the sizes and the two flags are
 * used; all rules are written out again. */
#ifndef BOARDTOOLS_TESTS_REFERENCE_MNK_H
#define BOARDTOOLS_TESTS_REFERENCE_MNK_H

#include "base/random.h"
#include "ttt/game/value.h"

struct mnk;

struct mnk *mnk_new(const char *name);
void mnk_free(struct mnk *mnk);
const struct ttt_game *mnk_game(const struct mnk *mnk);

uint64_t mnk_moves(const struct mnk *mnk, struct ttt_board board); /* none once it is over */
/* A board with so many stones, from random play that avoids the end. Either side may have begun. */
struct ttt_board mnk_random_board(const struct mnk *mnk, unsigned stones, struct random *random);

struct mnk_answer {
    enum ttt_value value;
    unsigned plies;
};

/* Tries every move, and remembers a byte for each of the 3^cells boards. Up to 16 cells. */
struct mnk_answer mnk_negamax(struct mnk *mnk, struct ttt_board board);
/* The moves that give that answer. */
uint64_t mnk_best_moves(struct mnk *mnk, struct ttt_board board);
/* For any size of board, if not too many cells are empty. */
enum ttt_value mnk_alpha_beta(struct mnk *mnk, struct ttt_board board);
struct mnk_answer mnk_exact_alpha_beta(struct mnk *mnk, struct ttt_board board);

#endif
