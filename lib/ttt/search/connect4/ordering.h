/* Move ordering for Connect Four: a linear evaluation of the position after each move. */
#ifndef BOARDTOOLS_TTT_SEARCH_CONNECT4_ORDERING_H
#define BOARDTOOLS_TTT_SEARCH_CONNECT4_ORDERING_H

#include "ttt/search/connect4/bitboard.h"
#include "ttt/search/movegen.h"

enum { JUDGED_PLIES = 7 }; /* Nearer to the deadline, counting threats is judgement enough. */

/* What is counted, after a move, to judge it. A side's own rows are those that it gets when the
 * board fills up in turn. A pair is a line that holds two stones of one side and none of the other.
 */
enum feature {
    THREATS,
    THREATS_ON_OWN_ROWS,
    THREATS_ON_OTHER_ROWS,
    THREATS_TO_ANSWER_NOW,
    THREATS_ONE_ABOVE,
    THREATS_STACKED,
    SPOILT_ON_OWN_ROWS, /* by a move right below one's own threat */
    SPOILT_ON_OTHER_ROWS,
    MOVE_ON_OWN_ROWS,
    SAFE_REPLIES,
    PAIRS,
    PAIR_GAPS_ON_OWN_ROWS,
    PAIR_GAPS_PLAYABLE,
    LINES_ON_OWN_ROWS,
    ENEMY_LINES_BEGUN,
    ENEMY_PAIR_GAPS_ON_OWN_ROWS,
    ENEMY_PAIR_GAPS_PLAYABLE,
    ENEMY_LINES_ON_OWN_ROWS,
    CENTRALITY, /* the columns between the move and the edge; not a set of cells */
    FEATURE_COUNT,
};

/* What each is worth: by whether the move leaves an odd number of empty cells, and then by whether
 * the mover is the attacker. They affect only the speed. They were fitted to the moves that gave
 * the cheapest cut-offs in random positions of 7x6, and then tuned on counts of nodes. */
static const int weights[FEATURE_COUNT][2][2] = {
    [THREATS] = {{35, 10}, {33, 27}},
    [THREATS_ON_OWN_ROWS] = {{81, 99}, {79, 69}},
    [THREATS_ON_OTHER_ROWS] = {{69, 94}, {70, 78}},
    [THREATS_TO_ANSWER_NOW] = {{220, 168}, {232, 119}},
    [THREATS_ONE_ABOVE] = {{36, 51}, {85, 46}},
    [THREATS_STACKED] = {{7, 59}, {4, 50}},
    [SPOILT_ON_OWN_ROWS] = {{-70, -52}, {-84, -60}},
    [SPOILT_ON_OTHER_ROWS] = {{-72, -84}, {-65, -6}},
    [MOVE_ON_OWN_ROWS] = {{7, 16}, {-14, -37}},
    [SAFE_REPLIES] = {{-39, -17}, {-21, -44}},
    [PAIRS] = {{18, 27}, {16, 27}},
    [PAIR_GAPS_ON_OWN_ROWS] = {{7, 15}, {22, 20}},
    [PAIR_GAPS_PLAYABLE] = {{9, 2}, {9, 4}},
    [LINES_ON_OWN_ROWS] = {{-2, 19}, {0, -6}},
    [ENEMY_LINES_BEGUN] = {{-11, 0}, {-20, 2}},
    [ENEMY_PAIR_GAPS_ON_OWN_ROWS] = {{-22, 5}, {-16, -3}},
    [ENEMY_PAIR_GAPS_PLAYABLE] = {{-13, -4}, {-19, -11}},
    [ENEMY_LINES_ON_OWN_ROWS] = {{-22, -26}, {-6, 1}},
    [CENTRALITY] = {{18, 11}, {19, 12}},
};

/* One side's prospects. Lines are kept as their first cells, with the three directions that are not
 * vertical packed into one word. On boards larger than 7x6 some overlap, which only blurs a count.
 */
struct prospects {
    lanes begun, pairs, pair_gaps, on_own_rows;
};

static ALWAYS_INLINE struct prospects prospects(struct grid_masks grid, lanes stones, lanes empty,
                                                lanes due)
{
    struct prospects found = {0};
#pragma GCC unroll 3
    for (unsigned i = 0; i < 3; i++) {
        unsigned step = grid.height + i, place = i == 1 ? MIN(4 * step, 32) : 0;
        lanes open = line_starts(stones | empty, step);
        lanes either = stones | stones >> step, both = stones & stones >> step;
        lanes pairs = open & (both | both >> 2 * step | (either & either >> 2 * step));
        found.begun |= (open & (either | either >> 2 * step)) << place;
        found.pairs |= pairs << place;
        found.on_own_rows |= line_starts(stones | due, step) << place;
        pairs |= pairs << step;
        found.pair_gaps |= pairs | pairs << 2 * step;
    }
    return found;
}

static ALWAYS_INLINE void find_features(struct grid_masks grid, const struct child_batch *batch,
                                        uint64_t enemy_threats, bool odd_cells_left,
                                        lanes features[CENTRALITY])
{
    uint64_t rows = odd_cells_left ? ~grid.even : grid.even;
    lanes threats = batch->threats, playable = batch->playable, later = batch->empty & ~playable;
    lanes against = enemy_threats & batch->empty;
    lanes useful = threats & later & ~(against << 1) & up_to(grid, against & ~rows);
    struct prospects own = prospects(grid, batch->own, batch->empty, later & rows);
    struct prospects enemy =
        prospects(grid, batch->other, batch->empty, playable | (later & ~rows));
    features[THREATS] = threats;
    features[THREATS_ON_OWN_ROWS] = useful & rows;
    features[THREATS_ON_OTHER_ROWS] = useful & ~rows;
    features[THREATS_TO_ANSWER_NOW] = threats & playable;
    features[THREATS_ONE_ABOVE] = threats & playable << 1;
    features[THREATS_STACKED] = threats & threats >> 1;
    features[SPOILT_ON_OWN_ROWS] = threats & batch->move << 1 & rows;
    features[SPOILT_ON_OTHER_ROWS] = threats & batch->move << 1 & ~rows;
    features[MOVE_ON_OWN_ROWS] = batch->move & rows;
    features[SAFE_REPLIES] = playable & ~(threats >> 1);
    features[PAIRS] = own.pairs;
    features[PAIR_GAPS_ON_OWN_ROWS] = own.pair_gaps & later & rows;
    features[PAIR_GAPS_PLAYABLE] = own.pair_gaps & playable;
    features[LINES_ON_OWN_ROWS] = own.on_own_rows;
    features[ENEMY_LINES_BEGUN] = enemy.begun;
    features[ENEMY_PAIR_GAPS_ON_OWN_ROWS] = enemy.pair_gaps & later & ~rows;
    features[ENEMY_PAIR_GAPS_PLAYABLE] = enemy.pair_gaps & playable;
    features[ENEMY_LINES_ON_OWN_ROWS] = enemy.on_own_rows;
}

/* For the first `count` moves of a batch. `centrality` is by bit. */
static ALWAYS_INLINE void prioritise(struct grid_masks grid, const int *centrality,
                                     const struct ttt_node *node, const struct child_batch *batch,
                                     unsigned count, int beta, int *priorities)
{
    if (ttt_plies_to_deadline(grid.width * grid.height, node->stones, beta) < JUDGED_PLIES) {
        for (unsigned i = 0; i < LANES; i++)
            priorities[i] = (int)(ttt_count(batch->threats[i]) +
                                  4 * ttt_count(batch->threats[i] & batch->playable[i]));
        return;
    }
    bool odd_cells_left = (grid.width * grid.height - node->stones - 1) % 2;
    bool attacking = beta > 0;
    lanes features[CENTRALITY];
    find_features(grid, batch, node->threats, odd_cells_left, features);
    for (unsigned i = 0; i < count; i++) {
        int sum =
            weights[CENTRALITY][odd_cells_left][attacking] * centrality[ttt_first(batch->move[i])];
#pragma GCC unroll 32
        for (int f = 0; f < CENTRALITY; f++)
            sum += weights[f][odd_cells_left][attacking] * (int)ttt_count(features[f][i]);
        priorities[i] = sum;
    }
}

#endif
