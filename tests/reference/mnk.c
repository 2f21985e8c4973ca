#include "reference/mnk.h"

#include <limits.h>
#include <string.h>

#include "check.h"

enum { HASH_SLOTS = 1 << 20, TOP_SCORE = 100 };

struct mnk {
    struct ttt_game game;
    unsigned line_count;
    uint32_t lines[4 * TTT_MAX_CELLS];
    uint32_t powers[17];
    signed char *scores; /* by base-3 index; 0 if unknown */
    struct bounds {
        uint64_t key;
        signed char low, high;
    } * hash;
};

static void add_line(struct mnk *mnk, int x, int y, int dx, int dy)
{
    uint32_t line = 0;
    for (unsigned i = 0; i < mnk->game.k; i++, x += dx, y += dy) {
        if (x < 0 || x >= (int)mnk->game.width || y >= (int)mnk->game.height)
            return;
        line |= 1u << (y * (int)mnk->game.width + x);
    }
    mnk->lines[mnk->line_count++] = line;
}

struct mnk *mnk_new(const char *name)
{
    struct error error;
    struct mnk *mnk = calloc(1, sizeof *mnk);
    CHECK(mnk && ttt_game_parse(&mnk->game, name, strlen(name), &error));
    for (int y = 0; y < (int)mnk->game.height; y++) {
        for (int x = 0; x < (int)mnk->game.width; x++) {
            add_line(mnk, x, y, 1, 0);
            for (int dx = -1; dx <= 1; dx++)
                add_line(mnk, x, y, dx, 1);
        }
    }
    for (size_t i = 0; i < COUNT_OF(mnk->powers); i++)
        mnk->powers[i] = i ? 3 * mnk->powers[i - 1] : 1;
    return mnk;
}

void mnk_free(struct mnk *mnk)
{
    free(mnk->scores);
    free(mnk->hash);
    free(mnk);
}

const struct ttt_game *mnk_game(const struct mnk *mnk)
{
    return &mnk->game;
}

static bool has_line(const struct mnk *mnk, uint32_t stones)
{
    for (unsigned i = 0; i < mnk->line_count; i++)
        if ((stones & mnk->lines[i]) == mnk->lines[i])
            return true;
    return false;
}

static uint32_t free_cells(const struct mnk *mnk, uint32_t occupied)
{
    uint32_t cells = 0;
    for (unsigned cell = 0; cell < mnk->game.cells; cell++) {
        unsigned below = cell + mnk->game.width;
        if (!mnk->game.gravity || below >= mnk->game.cells || occupied >> below & 1)
            cells |= 1u << cell;
    }
    return cells & ~occupied;
}

uint32_t mnk_moves(const struct mnk *mnk, struct ttt_board board)
{
    return has_line(mnk, board.stones[!board.turn]) ? 0 : free_cells(mnk, ttt_occupied(board));
}

struct ttt_board mnk_random_board(const struct mnk *mnk, unsigned stones, struct random *random)
{
    struct ttt_board board = {.turn = (enum ttt_side)random_below(random, 2)};
    for (unsigned ply = 0; ply < stones; ply++) {
        uint32_t moves = mnk_moves(mnk, board);
        if (!moves)
            return mnk_random_board(mnk, stones, random);
        for (uint64_t skip = random_below(random, ttt_count(moves)); skip; skip--)
            moves &= moves - 1;
        board = ttt_play(board, ttt_first(moves));
    }
    return board;
}

/* A score is TOP_SCORE less the stones at the end for a win, minus that for a loss, and 0 for a
 * draw. `index` has 1 for a stone of the mover and 2 for the other's, and `swapped` the reverse. */
static int score(struct mnk *mnk, uint32_t mine, uint32_t theirs, uint32_t index, uint32_t swapped)
{
    if (mnk->scores[index])
        return mnk->scores[index] == SCHAR_MAX ? 0 : mnk->scores[index];
    int best;
    if (has_line(mnk, theirs)) {
        best = (mnk->game.misere ? 1 : -1) * (TOP_SCORE - (int)ttt_count(mine | theirs));
    } else {
        uint32_t moves = free_cells(mnk, mine | theirs);
        for (best = moves ? -TOP_SCORE : 0; moves; moves &= moves - 1) {
            unsigned cell = ttt_first(moves);
            int child = -score(mnk, theirs, mine | 1u << cell, swapped + 2 * mnk->powers[cell],
                               index + mnk->powers[cell]);
            best = MAX(best, child);
        }
    }
    mnk->scores[index] = (signed char)(best ? best : SCHAR_MAX);
    return best;
}

static int score_of(struct mnk *mnk, struct ttt_board board)
{
    uint32_t mine = board.stones[board.turn], theirs = board.stones[!board.turn];
    uint32_t index = 0, swapped = 0;
    CHECK(mnk->game.cells < COUNT_OF(mnk->powers));
    if (!mnk->scores)
        mnk->scores = calloc(mnk->powers[mnk->game.cells], 1);
    CHECK(mnk->scores);
    for (unsigned cell = 0; cell < mnk->game.cells; cell++) {
        index += ((mine >> cell & 1) + 2 * (theirs >> cell & 1)) * mnk->powers[cell];
        swapped += (2 * (mine >> cell & 1) + (theirs >> cell & 1)) * mnk->powers[cell];
    }
    return score(mnk, mine, theirs, index, swapped);
}

struct mnk_answer mnk_negamax(struct mnk *mnk, struct ttt_board board)
{
    int result = score_of(mnk, board);
    unsigned end = result ? (unsigned)(TOP_SCORE - abs(result)) : mnk->game.cells;
    return (struct mnk_answer){TTT_DRAW + (result > 0) - (result < 0),
                               end - ttt_count(ttt_occupied(board))};
}

uint32_t mnk_best_moves(struct mnk *mnk, struct ttt_board board)
{
    uint32_t best = 0;
    for (uint32_t moves = mnk_moves(mnk, board); moves; moves &= moves - 1)
        if (-score_of(mnk, ttt_play(board, ttt_first(moves))) == score_of(mnk, board))
            best |= moves & -moves;
    return best;
}

static bool wins_at_once(const struct mnk *mnk, uint32_t mine, uint32_t moves)
{
    for (; moves && !mnk->game.misere; moves &= moves - 1)
        if (has_line(mnk, mine | (moves & -moves)))
            return true;
    return false;
}

/* Values are -1, 0 and 1. */
static int alpha_beta(struct mnk *mnk, uint32_t mine, uint32_t theirs, int alpha, int beta)
{
    if (has_line(mnk, theirs))
        return mnk->game.misere ? 1 : -1;
    uint32_t moves = free_cells(mnk, mine | theirs);
    if (!moves || wins_at_once(mnk, mine, moves))
        return moves != 0;
    uint64_t key = ~((uint64_t)mine << 32 | theirs);
    struct bounds *slot = &mnk->hash[hash_mix(key) % HASH_SLOTS];
    struct bounds known = slot->key == key ? *slot : (struct bounds){key, -1, 1};
    if (known.low >= beta || known.low == known.high)
        return known.low;
    if (known.high <= alpha)
        return known.high;
    int best = -1;
    for (; moves && best < beta; moves &= moves - 1) {
        int child = -alpha_beta(mnk, theirs, mine | (moves & -moves), -beta, -MAX(alpha, best));
        best = MAX(best, child);
    }
    if (best > alpha)
        known.low = (signed char)best;
    if (best < beta)
        known.high = (signed char)best;
    *slot = known;
    return best;
}

enum ttt_value mnk_alpha_beta(struct mnk *mnk, struct ttt_board board)
{
    if (!mnk->hash)
        mnk->hash = calloc(HASH_SLOTS, sizeof *mnk->hash);
    CHECK(mnk->hash);
    return TTT_DRAW + alpha_beta(mnk, board.stones[board.turn], board.stones[!board.turn], -1, 1);
}
