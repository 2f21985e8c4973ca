#include "reference/mnk.h"

#include <limits.h>
#include <string.h>

#include "check.h"

enum { HASH_SLOTS = 1 << 19, TOP_SCORE = 100 };

struct mnk {
    struct ttt_game game;
    unsigned line_count;
    uint64_t lines[4 * TTT_MAX_CELLS];
    uint64_t powers[17];
    signed char *scores; /* by base-3 index; 0 if unknown */
    struct bounds {
        uint64_t mine, theirs;
        signed char low, high;
    } * hash;
};

static void add_line(struct mnk *mnk, int x, int y, int dx, int dy)
{
    uint64_t line = 0;
    for (unsigned i = 0; i < mnk->game.k; i++, x += dx, y += dy) {
        if (x < 0 || x >= (int)mnk->game.width || y >= (int)mnk->game.height)
            return;
        line |= UINT64_C(1) << (y * (int)mnk->game.width + x);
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

static bool has_line(const struct mnk *mnk, uint64_t stones)
{
    for (unsigned i = 0; i < mnk->line_count; i++)
        if ((stones & mnk->lines[i]) == mnk->lines[i])
            return true;
    return false;
}

static uint64_t free_cells(const struct mnk *mnk, uint64_t occupied)
{
    uint64_t cells = 0;
    for (unsigned cell = 0; cell < mnk->game.cells; cell++) {
        unsigned below = cell + mnk->game.width;
        if (!mnk->game.gravity || below >= mnk->game.cells || occupied >> below & 1)
            cells |= UINT64_C(1) << cell;
    }
    return cells & ~occupied;
}

uint64_t mnk_moves(const struct mnk *mnk, struct ttt_board board)
{
    return has_line(mnk, board.stones[!board.turn]) ? 0 : free_cells(mnk, ttt_occupied(board));
}

struct ttt_board mnk_random_board(const struct mnk *mnk, unsigned stones, struct random *random)
{
    struct ttt_board board = {.turn = (enum ttt_side)random_below(random, 2)};
    for (unsigned ply = 0; ply < stones; ply++) {
        uint64_t moves = mnk_moves(mnk, board);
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
static int score(struct mnk *mnk, uint64_t mine, uint64_t theirs, uint64_t index, uint64_t swapped)
{
    if (mnk->scores[index])
        return mnk->scores[index] == SCHAR_MAX ? 0 : mnk->scores[index];
    int best;
    if (has_line(mnk, theirs)) {
        best = (mnk->game.misere ? 1 : -1) * (TOP_SCORE - (int)ttt_count(mine | theirs));
    } else {
        uint64_t moves = free_cells(mnk, mine | theirs);
        for (best = moves ? -TOP_SCORE : 0; moves; moves &= moves - 1) {
            unsigned cell = ttt_first(moves);
            int child = -score(mnk, theirs, mine | UINT64_C(1) << cell,
                               swapped + 2 * mnk->powers[cell], index + mnk->powers[cell]);
            best = MAX(best, child);
        }
    }
    mnk->scores[index] = (signed char)(best ? best : SCHAR_MAX);
    return best;
}

static int score_of(struct mnk *mnk, struct ttt_board board)
{
    uint64_t mine = board.stones[board.turn], theirs = board.stones[!board.turn];
    uint64_t index = 0, swapped = 0;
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

static struct mnk_answer answer_for(const struct mnk *mnk, struct ttt_board board, int result)
{
    unsigned end = result ? (unsigned)(TOP_SCORE - abs(result)) : mnk->game.cells;
    return (struct mnk_answer){TTT_DRAW + (result > 0) - (result < 0),
                               end - ttt_count(ttt_occupied(board))};
}

struct mnk_answer mnk_negamax(struct mnk *mnk, struct ttt_board board)
{
    return answer_for(mnk, board, score_of(mnk, board));
}

uint64_t mnk_best_moves(struct mnk *mnk, struct ttt_board board)
{
    uint64_t best = 0;
    for (uint64_t moves = mnk_moves(mnk, board); moves; moves &= moves - 1)
        if (-score_of(mnk, ttt_play(board, ttt_first(moves))) == score_of(mnk, board))
            best |= moves & -moves;
    return best;
}

static bool wins_at_once(const struct mnk *mnk, uint64_t mine, uint64_t moves)
{
    for (; moves && !mnk->game.misere; moves &= moves - 1)
        if (has_line(mnk, mine | (moves & -moves)))
            return true;
    return false;
}

static int alpha_beta(struct mnk *mnk, uint64_t mine, uint64_t theirs, int alpha, int beta)
{
    int now = TOP_SCORE - (int)ttt_count(mine | theirs);
    if (has_line(mnk, theirs))
        return mnk->game.misere ? now : -now;
    uint64_t moves = free_cells(mnk, mine | theirs);
    if (!moves || wins_at_once(mnk, mine, moves))
        return moves ? now - 1 : 0;
    struct bounds *slot = &mnk->hash[hash_pair(mine, theirs) % HASH_SLOTS];
    bool found = slot->mine == ~mine && slot->theirs == ~theirs;
    struct bounds known =
        found ? *slot : (struct bounds){~mine, ~theirs, (signed char)-now, (signed char)now};
    if (known.low >= beta || known.low == known.high)
        return known.low;
    if (known.high <= alpha)
        return known.high;
    int best = -TOP_SCORE;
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

static struct mnk_answer search(struct mnk *mnk, struct ttt_board board, int window)
{
    if (!mnk->hash)
        mnk->hash = calloc(HASH_SLOTS, sizeof *mnk->hash);
    CHECK(mnk->hash);
    uint64_t mine = board.stones[board.turn], theirs = board.stones[!board.turn];
    return answer_for(mnk, board, alpha_beta(mnk, mine, theirs, -window, window));
}

enum ttt_value mnk_alpha_beta(struct mnk *mnk, struct ttt_board board)
{
    return search(mnk, board, 1).value;
}

struct mnk_answer mnk_exact_alpha_beta(struct mnk *mnk, struct ttt_board board)
{
    return search(mnk, board, TOP_SCORE);
}
