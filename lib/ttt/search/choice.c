#include "ttt/search/choice.h"

#include <limits.h>

bool ttt_find_best_moves(struct ttt_solver *solver, struct ttt_board board, int score, bool all,
                         uint64_t *best)
{
    bool complete = true;
    *best = 0;
    for (uint64_t rest = ttt_moves(ttt_solver_game(solver), board); rest && (all || !*best);
         rest &= rest - 1) {
        struct ttt_bounds after = ttt_solve_child(solver, ttt_play(board, ttt_first(rest)), score);
        if (after.upper <= -score)
            *best |= ttt_bit(ttt_first(rest));
        else if (after.lower <= -score)
            complete = false;
    }
    return complete;
}

/* How good a move is whose score lies within these bounds. How deep the search happened to look
 * says nothing, so a bound counts in full only once it has settled who wins. */
static int promise_of(struct ttt_bounds bounds)
{
    if (bounds.lower > 0)
        return 1 + bounds.lower;
    if (bounds.upper < 0)
        return bounds.upper - 1;
    return (bounds.lower == 0) - (bounds.upper == 0);
}

/* To choose among moves of equal promise: the lines through the cell that either side could still
 * make, and then how near its column is to the middle. In misere play these are drawbacks. */
static int influence_of(const struct ttt_game *game, struct ttt_board board, unsigned cell)
{
    uint64_t lines[TTT_MAX_LINES];
    unsigned count = ttt_list_lines(game, lines), x = cell % game->width;
    int open = 0;
    for (unsigned i = 0; i < count; i++)
        if (lines[i] & ttt_bit(cell))
            open += !(lines[i] & board.stones[TTT_X]) + !(lines[i] & board.stones[TTT_O]);
    int influence = open * TTT_MAX_CELLS + (int)MIN(x, game->width - 1 - x);
    return game->misere ? -influence : influence;
}

unsigned ttt_guess_move(struct ttt_solver *solver, struct ttt_board board)
{
    const struct ttt_game *game = ttt_solver_game(solver);
    unsigned guess = 0;
    int most = INT_MIN;
    for (uint64_t rest = ttt_moves(game, board); rest; rest &= rest - 1) {
        unsigned cell = ttt_first(rest);
        struct ttt_bounds after = ttt_solve_briefly(solver, ttt_play(board, cell));
        int promise = promise_of((struct ttt_bounds){-after.upper, -after.lower});
        int merit = promise * TTT_MAX_LINES * TTT_MAX_CELLS + influence_of(game, board, cell);
        guess = merit > most ? cell : guess;
        most = MAX(most, merit);
    }
    return guess;
}
