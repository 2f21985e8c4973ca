#include "ttt/game/rules.h"

#include <ctype.h>

#include "base/map.h"

char ttt_cell_letter(struct ttt_board board, unsigned cell)
{
    return " OX?"[(board.stones[TTT_X] >> cell & 1) * 2 + (board.stones[TTT_O] >> cell & 1)];
}

uint64_t ttt_winning_cells(const struct ttt_game *game, struct ttt_board board)
{
    uint64_t x = board.stones[TTT_X], o = board.stones[TTT_O];
    return ttt_lines(game, x & ~o) | ttt_lines(game, o & ~x);
}

enum ttt_result ttt_result(const struct ttt_game *game, struct ttt_board board)
{
    uint64_t lines = ttt_winning_cells(game, board);
    if (!lines)
        return ttt_occupied(board) == game->all ? TTT_DRAWN : TTT_UNFINISHED;
    bool made_by_x = lines & board.stones[TTT_X];
    return made_by_x != game->misere ? TTT_X_WON : TTT_O_WON;
}

uint64_t ttt_moves(const struct ttt_game *game, struct ttt_board board)
{
    return ttt_winning_cells(game, board) ? 0 : ttt_open_cells(game, ttt_occupied(board));
}

uint64_t ttt_winning_moves(const struct ttt_game *game, struct ttt_board board, enum ttt_side side)
{
    if (game->misere)
        return 0;
    return ttt_line_gaps(game, board.stones[side]) & ttt_open_cells(game, ttt_occupied(board));
}

enum ttt_side ttt_infer_turn(const struct ttt_game *game, struct ttt_board board,
                             enum ttt_side first)
{
    unsigned xs = ttt_count(board.stones[TTT_X]), os = ttt_count(board.stones[TTT_O]);
    if (xs != os)
        return xs < os ? TTT_X : TTT_O;
    uint64_t lines = ttt_winning_cells(game, board);
    return !lines ? first : lines & board.stones[TTT_X] ? TTT_O : TTT_X;
}

/* The stones that may have been played last: taking one back leaves no line. */
static uint64_t last_moves(const struct ttt_game *game, struct ttt_board board)
{
    uint64_t stones = board.stones[ttt_other(board.turn)];
    uint64_t moves = stones & ttt_top_cells(game, ttt_occupied(board));
    if (!ttt_lines(game, stones))
        return moves;
    for (uint64_t rest = moves; rest; rest &= rest - 1)
        if (ttt_lines(game, stones & ~ttt_bit(ttt_first(rest))))
            moves &= ~ttt_bit(ttt_first(rest));
    return moves;
}

/* Under gravity the stones must also come off the columns in turns, which takes a search. */
struct unstacking {
    const struct ttt_game *game;
    struct map dead_ends;
    struct error *error;
    bool failed;
};

/* Whether one of `moves` before `cell` tops a column like that of `cell`. */
static bool has_twin(const struct ttt_game *game, struct ttt_board board, uint64_t moves,
                     unsigned cell)
{
    uint64_t column = ttt_column(game, 0), xs = board.stones[TTT_X];
    for (; ttt_first(moves) < cell; moves &= moves - 1) {
        unsigned other = ttt_first(moves);
        if (other / game->width == cell / game->width && !((xs >> other ^ xs >> cell) & column))
            return true;
    }
    return false;
}

static bool unstack(struct unstacking *search, struct ttt_board board, uint64_t moves)
{
    const struct ttt_game *game = search->game;
    struct map_key key = {ttt_occupied(board), 0};
    uint64_t unused;
    if (!key.first)
        return true;
    if (search->failed || bt_map_get(&search->dead_ends, key, &unused))
        return false;
    for (uint64_t rest = moves; rest; rest &= rest - 1) {
        struct ttt_board before = board;
        before.turn = ttt_other(board.turn);
        before.stones[before.turn] &= ~ttt_bit(ttt_first(rest));
        uint64_t earlier = before.stones[board.turn] & ttt_top_cells(game, ttt_occupied(before));
        if (!has_twin(game, board, moves, ttt_first(rest)) && unstack(search, before, earlier))
            return true;
    }
    search->failed = search->failed || !bt_map_put(&search->dead_ends, key, 0, search->error);
    return false;
}

static bool check_stacking(const struct ttt_game *game, struct ttt_board board, struct error *error)
{
    struct unstacking search = {.game = game, .error = error};
    bool possible = unstack(&search, board, last_moves(game, board));
    bt_map_clear(&search.dead_ends);
    if (possible || search.failed)
        return possible;
    char last = ttt_side_letter(ttt_other(board.turn));
    bool either_began = ttt_infer_turn(game, board, TTT_X) != ttt_infer_turn(game, board, TTT_O);
    if (either_began)
        return FAIL(error,
                    "no game that %c began stacks the stones like this; if %c began, say turn=%c",
                    ttt_side_letter(board.turn), last, tolower(last));
    return FAIL(error, "no order of moves, with %c's the last, stacks the stones like this", last);
}

static bool check_cells(const struct ttt_game *game, struct ttt_board board, struct error *error)
{
    uint64_t occupied = ttt_occupied(board), both = board.stones[TTT_X] & board.stones[TTT_O];
    uint64_t floating = occupied & ttt_above(game, game->all & ~occupied);
    if (occupied & ~game->all)
        return FAIL(error, "there are bits beyond the %u cells of %s", game->cells,
                    ttt_game_name(game).text);
    if (both)
        return FAIL(error, "cell %u holds the illegal value 3", ttt_first(both) + 1);
    if (game->gravity && floating)
        return FAIL(error, "the stone in cell %u is floating", ttt_first(floating) + 1);
    return true;
}

bool ttt_board_check(const struct ttt_game *game, struct ttt_board board, struct error *error)
{
    uint64_t mover = board.stones[board.turn], waiter = board.stones[ttt_other(board.turn)];
    unsigned xs = ttt_count(board.stones[TTT_X]), os = ttt_count(board.stones[TTT_O]);
    char next = ttt_side_letter(board.turn), last = ttt_side_letter(ttt_other(board.turn));
    if (!check_cells(game, board, error))
        return false;
    if (xs > os + 1 || os > xs + 1)
        return FAIL(error, "the stone counts, %u X and %u O, differ by more than one", xs, os);
    if (ttt_count(mover) > ttt_count(waiter))
        return FAIL(error, "it cannot be %c's turn: %c has more stones", next, next);
    if (ttt_lines(game, mover))
        return ttt_lines(game, waiter)
                   ? FAIL(error, "both sides have a line")
                   : FAIL(error, "%c has a line, but %c moved after it", next, last);
    if (ttt_lines(game, waiter) && !last_moves(game, board))
        return FAIL(error, "%c had a line already before the last move", last);
    return !game->gravity || check_stacking(game, board, error);
}
