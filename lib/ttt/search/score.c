#include "ttt/search/score.h"

struct ttt_bounds ttt_bounds_by_rule(const struct ttt_game *game, struct ttt_board board)
{
    unsigned stones = ttt_count(ttt_occupied(board));
    enum ttt_result result = ttt_result(game, board);
    if (result != TTT_UNFINISHED) {
        int sign = (int)ttt_final_value(result, board.turn) - TTT_DRAW;
        int score = sign * ttt_win_score(game->cells, stones);
        return (struct ttt_bounds){score, score};
    }
    int next = ttt_win_score(game->cells, stones + 1);
    int after = ttt_win_score(game->cells, stones + 2);
    if (ttt_winning_moves(game, board, board.turn))
        return (struct ttt_bounds){next, next};
    return game->misere ? (struct ttt_bounds){-next, after}
                        : (struct ttt_bounds){-after, ttt_win_score(game->cells, stones + 3)};
}
