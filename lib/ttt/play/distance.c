#include "ttt/play/distance.h"

enum {
    LOOK_UP_PLIES = 4,     /* a shallower search is cheaper than a look-up */
    BOUNDS_LIMIT = 1 << 21 /* positions remembered */
};

void ttt_distance_start(struct ttt_distance *search, struct ttt_table *table)
{
    *search = (struct ttt_distance){.table = table, .game = ttt_table_game(table)};
    ttt_symmetries_find(&search->symmetries, search->game);
}

void ttt_distance_end(struct ttt_distance *search)
{
    bt_map_clear(&search->bounds);
}

enum ttt_value ttt_distance_value(struct ttt_distance *search, struct ttt_board board)
{
    enum ttt_value value = TTT_DRAW;
    search->failed =
        search->failed || !ttt_table_value(search->table, board, &value, &search->error);
    return value;
}

/* A win needs one move that does it, and a loss needs that none escapes. */
static bool try_moves(struct ttt_distance *search, struct ttt_board board, enum ttt_value end,
                      unsigned plies)
{
    const struct ttt_game *game = search->game;
    uint32_t occupied = ttt_occupied(board), moves = ttt_open_cells(game, occupied);
    if (ttt_winning_moves(game, board, board.turn))
        return end == TTT_WIN;
    uint32_t threats = ttt_winning_moves(game, board, ttt_other(board.turn));
    if (threats)
        moves = ttt_bit(ttt_first(threats));
    uint8_t *killer = &search->killers[ttt_count(occupied)];
    while (moves) {
        unsigned cell = moves >> *killer & 1 ? *killer : ttt_first(moves);
        moves &= ~ttt_bit(cell);
        if (ttt_ends_within(search, ttt_play(board, cell), ttt_opposite(end), plies - 1) ==
            (end == TTT_WIN)) {
            *killer = (uint8_t)cell;
            return end == TTT_WIN;
        }
    }
    return end != TTT_WIN;
}

/* What is remembered of a position is two sets of plies: those known to be enough, in the low half
 * of the word, and those known not to be. */
static bool search_deeply(struct ttt_distance *search, struct ttt_board board, enum ttt_value end,
                          unsigned plies, bool is_longest)
{
    struct map_key key = {ttt_least_image(&search->symmetries, ttt_pattern_of(board), NULL), end};
    uint64_t known = 0;
    bt_map_get(&search->bounds, key, &known);
    if (known >> (plies - 1) & 0x100000001)
        return known >> (plies - 1) & 1;
    bool ever = ttt_distance_value(search, board) == end;
    bool ends = ever && (is_longest || try_moves(search, board, end, plies));
    uint32_t enough = UINT32_MAX << (plies - 1), too_few = ever ? ~(enough << 1) : UINT32_MAX;
    known |= ends ? enough : (uint64_t)too_few << 32;
    if (search->bounds.count >= BOUNDS_LIMIT)
        bt_map_clear(&search->bounds);
    search->failed = search->failed || !bt_map_put(&search->bounds, key, known, &search->error);
    return ends;
}

bool ttt_ends_within(struct ttt_distance *search, struct ttt_board board, enum ttt_value end,
                     unsigned plies)
{
    const struct ttt_game *game = search->game;
    enum ttt_result result = ttt_result(game, board);
    if (result != TTT_UNFINISHED)
        return ttt_final_value(result, board.turn) == end;

    /* The last move is the winner's, or in misere play the loser's. */
    unsigned empty = game->cells - ttt_count(ttt_occupied(board));
    bool moves_last = (end == TTT_WIN) != game->misere;
    plies = MIN(plies, empty);
    if (plies && plies % 2 != moves_last)
        plies--;
    if (!plies || search->failed)
        return false;
    if (plies == 1 && !game->misere)
        return ttt_winning_moves(game, board, board.turn);
    return plies < LOOK_UP_PLIES ? try_moves(search, board, end, plies)
                                 : search_deeply(search, board, end, plies, plies + 1 >= empty);
}
