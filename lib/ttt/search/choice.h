/* Choosing moves by search: the best ones, or the likeliest when time has run out. */
#ifndef BOARDTOOLS_TTT_SEARCH_CHOICE_H
#define BOARDTOOLS_TTT_SEARCH_CHOICE_H

#include "ttt/search/solver.h"

/* Sets `*best` to the moves that keep a board's `score`: all, or only the lowest. Returns false if
 * time ran out, and then it holds those that were proved. */
bool ttt_find_best_moves(struct ttt_solver *solver, struct ttt_board board, int score, bool all,
                         uint64_t *best);

/* The cell that looks best from what is known so far. The game must not be over. */
unsigned ttt_guess_move(struct ttt_solver *solver, struct ttt_board board);

#endif
