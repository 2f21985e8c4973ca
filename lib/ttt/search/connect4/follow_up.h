/* Settling a position without search, by the follow-up strategy: Allis's rules claimeven,
 * baseinverse and aftereven together. The side that has just moved answers each move right above
 * it, and so gets the even cells. Those that are playable already go to the enemy: when one is
 * taken, the answer is another of them. That needs an even number of empty cells. Otherwise it
 * takes a threat on an odd row, in whose column the follower gets the odd cells. */
#ifndef BOARDTOOLS_TTT_SEARCH_CONNECT4_FOLLOW_UP_H
#define BOARDTOOLS_TTT_SEARCH_CONNECT4_FOLLOW_UP_H

#include "ttt/search/connect4/bitboard.h"

struct follow_up {
    lanes in_play; /* the empty cells, less those above a threat that the follower will get */
    lanes gains;   /* those of them that the follower gets */
    lanes flaws;   /* 0 if the strategy keeps the enemy from ever making a line */
};

static ALWAYS_INLINE struct follow_up
follow_up(struct grid_masks grid, const struct child_batch *batch, bool odd_cells_left)
{
    struct follow_up plan = {.gains = batch->empty & grid.even};
    if (odd_cells_left) {
        lanes threats = batch->threats & ~grid.even & ~batch->playable;
        lanes above = ((threats & -threats) + grid.board) & grid.spare;
        plan.gains ^= batch->empty & (above - (above >> grid.height));
        plan.flaws = ~(threats | -threats) >> 63;
    }
    plan.gains &= ~batch->playable;
    plan.in_play = batch->empty & up_to(grid, batch->threats & plan.gains);
    plan.gains &= plan.in_play;
    lanes own = batch->own | plan.gains, other = batch->other | (plan.in_play ^ plan.gains);
    plan.flaws |= line_starts(other, 1);
#pragma GCC unroll 3
    for (unsigned i = 0; i < 3; i++) {
        /* A line right above one of the follower's comes too late. */
        unsigned step = grid.height + i;
        plan.flaws |= line_starts(other, step) & up_to(grid, line_starts(own, step));
    }
    return plan;
}

/* The least that a flawless follow-up scores. The cells above its line are never filled. */
static ALWAYS_INLINE int follow_up_score(struct grid_masks grid, uint64_t own, uint64_t gains,
                                         uint64_t in_play, unsigned stones)
{
    int score = 0;
    for (unsigned end = stones + ttt_count(in_play); has_line(grid, own | (gains & in_play));
         end -= 2) {
        score = ttt_win_score(grid.width * grid.height, end);
        in_play &= in_play >> 1 & in_play >> 2;
    }
    return score;
}

#endif
