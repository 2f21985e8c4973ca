#include "ttt/play/report.h"

static void write_numbers(struct output *output, const char *key, uint64_t numbers)
{
    for (const char *before = key; numbers; numbers &= numbers - 1, before = ",")
        bt_output_printf(output, "%s%u", before, ttt_first(numbers) + 1);
}

static void write_moves(struct output *output, uint64_t moves, const struct ttt_judgement *after)
{
    for (const char *before = " moves="; moves; moves &= moves - 1, before = ",") {
        const struct ttt_judgement *child = &after[ttt_first(moves)];
        bt_output_printf(output, "%s%u:%s", before, ttt_first(moves) + 1,
                         child->unknown ? "unknown" : ttt_value_name(ttt_opposite(child->value)));
        if (child->plies != TTT_UNKNOWN_PLIES)
            bt_output_printf(output, ":%d", child->plies + 1);
    }
}

static void write_judgement(struct output *output, const struct ttt_record *record,
                            const struct ttt_judgement *judgement)
{
    static const char *const results[] = {
        [TTT_X_WON] = " result=x",
        [TTT_O_WON] = " result=o",
        [TTT_DRAWN] = " result=draw",
        [TTT_UNFINISHED] = "",
    };
    bt_output_printf(output, " value=%s",
                     judgement->unknown ? "unknown" : ttt_value_name(judgement->value));
    if (judgement->plies != TTT_UNKNOWN_PLIES)
        bt_output_printf(output, " plies=%d", judgement->plies);
    output_text(output, results[ttt_result(&record->game, record->board)]);
    write_numbers(output, " best=", judgement->best);
    if (record->game.gravity)
        write_numbers(output, " columns=", ttt_move_numbers(&record->game, judgement->best));
}

bool ttt_report(struct ttt_player *player, const struct ttt_record *record, enum ttt_detail detail,
                struct output *output, struct error *error)
{
    struct ttt_board board = record->board;
    struct ttt_judgement judgement, after[TTT_MAX_CELLS];
    uint64_t moves = detail == TTT_WITH_MOVES ? ttt_moves(&record->game, board) : 0;
    if (detail < TTT_WITH_BEST && !ttt_player_judge(player, board, &judgement, error))
        return false;
    if ((detail >= TTT_WITH_BEST || (detail == TTT_WITH_GUESS && ttt_player_timed_out(player))) &&
        !ttt_player_analyse(player, board, &judgement, error))
        return false;
    for (uint64_t rest = moves; rest; rest &= rest - 1)
        if (!ttt_player_judge(player, ttt_play(board, ttt_first(rest)), &after[ttt_first(rest)],
                              error))
            return false;

    ttt_hex_write(output, record);
    write_judgement(output, record, &judgement);
    write_moves(output, moves, after);
    output_text(output, ttt_player_timed_out(player) ? " timeout=yes\n" : "\n");
    return true;
}
