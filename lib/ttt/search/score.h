/* Scores: a value and its distance in one number, for the side to move.
 *
 * A draw is 0. A win is 1 if it comes with the winner's last chance, and one more for each move
 * that is left to spare. A loss is minus the winner's score. A score depends on the stones at the
 * end and not on the plies from here, so a move only changes its sign. */
#ifndef BOARDTOOLS_TTT_SEARCH_SCORE_H
#define BOARDTOOLS_TTT_SEARCH_SCORE_H

#include "ttt/game/value.h"

struct ttt_bounds { /* on a score; both included */
    int lower, upper;
};

/* The score of a win that leaves `stones` on the board; 0 if there is no room for so many. */
static inline int ttt_win_score(unsigned cells, unsigned stones)
{
    return stones > cells ? 0 : (int)(cells + 2 - stones) / 2;
}

/* Whether a score is at least `beta` comes down to whether one side, the attacker, wins in time.
 * That is the side to move if `beta` is positive. This gives the plies that the attacker has. */
static inline int ttt_plies_to_deadline(unsigned cells, unsigned stones, int beta)
{
    return (int)(cells + 2 - stones) - 2 * (beta > 0 ? beta : 1 - beta);
}

static inline enum ttt_value ttt_score_value(int score)
{
    return score > 0 ? TTT_WIN : score < 0 ? TTT_LOSS : TTT_DRAW;
}

/* The plies from a board with so many stones to the end of its game. */
static inline int ttt_score_plies(const struct ttt_game *game, unsigned stones, int score)
{
    if (score == 0)
        return (int)(game->cells - stones);
    int plies = ttt_plies_to_deadline(game->cells, stones, score > 0 ? score : score + 1);
    bool moves_last = (score > 0) != game->misere;
    return plies - (plies % 2 != moves_last);
}

static inline struct ttt_bounds ttt_intersection(struct ttt_bounds a, struct ttt_bounds b)
{
    return (struct ttt_bounds){MAX(a.lower, b.lower), MIN(a.upper, b.upper)};
}

/* What the rules say at a glance. The bounds are equal if the game is over or can be won at once.
 */
struct ttt_bounds ttt_bounds_by_rule(const struct ttt_game *game, struct ttt_board board);

#endif
