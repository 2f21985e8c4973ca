/* Reverse search (Avis and Fukuda): a position is entered only from one of its parents, the one
 * that lacks the highest cell. So no set of the positions seen is needed, however large the game.
 */
#include "ttt/play/listing.h"

#include "ttt/play/report.h"

/* Whether a stone in a cell above `last` could also have been the last one played. */
static bool has_higher_parent(const struct ttt_game *game, struct ttt_board board, unsigned last)
{
    enum ttt_side side = ttt_other(board.turn);
    uint64_t stones = board.stones[side] & ttt_top_cells(game, ttt_occupied(board));
    for (stones &= ~UINT64_C(1) << last; stones; stones &= stones - 1) {
        struct ttt_board parent = board;
        struct error unused;
        parent.turn = side;
        parent.stones[side] ^= ttt_bit(ttt_first(stones));
        if (!ttt_lines(game, parent.stones[side]) &&
            (!game->gravity || ttt_board_check(game, parent, &unused)))
            return true;
    }
    return false;
}

static bool list_from(struct ttt_player *player, struct ttt_record record, struct output *output,
                      struct error *error)
{
    struct ttt_board board = record.board;
    if (!ttt_report(player, &record, TTT_WITH_VALUE, output, error) ||
        !bt_output_check(output, error))
        return false;
    bt_output_end_record(output);
    for (uint64_t moves = ttt_moves(&record.game, board); moves; moves &= moves - 1) {
        record.board = ttt_play(board, ttt_first(moves));
        if (!has_higher_parent(&record.game, record.board, ttt_first(moves)) &&
            !list_from(player, record, output, error))
            return false;
    }
    return true;
}

bool ttt_list_positions(struct ttt_player *player, struct output *output, struct error *error)
{
    return list_from(player, (struct ttt_record){.game = *ttt_player_game(player)}, output, error);
}
