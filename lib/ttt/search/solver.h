/* Solving positions by search, in any game of up to 64 cells. Boards must have passed
 * ttt_board_check. What one search learns helps the next. */
#ifndef BOARDTOOLS_TTT_SEARCH_SOLVER_H
#define BOARDTOOLS_TTT_SEARCH_SOLVER_H

#include "base/monitor.h"
#include "ttt/search/book.h"

struct ttt_search_settings {
    unsigned threads; /* at least 1 */
    uint64_t memory;  /* for the transposition table; 0 for a default */
    const struct monitor *monitor;
    const struct ttt_book *book; /* borrowed, and for the same game; or NULL */
    double seconds;              /* for each task; 0 for any time */
};

struct ttt_solver; /* One thread at a time. */

/* NULL on failure. */
struct ttt_solver *ttt_solver_new(const struct ttt_game *game,
                                  const struct ttt_search_settings *settings, struct error *error);
void ttt_solver_free(struct ttt_solver *solver); /* Accepts NULL. */
const struct ttt_game *ttt_solver_game(const struct ttt_solver *solver);

/* Begins a task: the searches from here to the next call. They share the time allowed, and the
 * table grows with the nodes that they take. */
void ttt_solver_begin(struct ttt_solver *solver);
uint64_t ttt_solver_nodes(const struct ttt_solver *solver); /* in all tasks */

/* Each of these returns true bounds on the board's score. If time runs out or the monitor says
 * stop, they are wider than promised. */

/* The bounds are equal. */
struct ttt_bounds ttt_solve(struct ttt_solver *solver, struct ttt_board board);
/* They lie wholly below `beta`, or wholly from there up. */
struct ttt_bounds ttt_solve_against(struct ttt_solver *solver, struct ttt_board board, int beta);
/* For a board one move on from a position of known score. They tell whether that move was a best
 * one: if so they both equal minus `parent_score`, and if not they lie wholly above that. */
struct ttt_bounds ttt_solve_child(struct ttt_solver *solver, struct ttt_board board,
                                  int parent_score);
/* Whatever a millisecond or so will show, even when time is up. */
struct ttt_bounds ttt_solve_briefly(struct ttt_solver *solver, struct ttt_board board);

/* Whether the side to move comes to `end`, a win or a loss, in at most so many plies. This is for a
 * few plies, and so pays no heed to the clock. */
bool ttt_solve_within(struct ttt_solver *solver, struct ttt_board board, enum ttt_value end,
                      unsigned plies);

#endif
