/* tttplay: play and analyse tic-tac-toe and its relatives perfectly. */
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/cli.h"
#include "cli/ttt_options.h"
#include "ttt/play/dialogue.h"
#include "ttt/play/players.h"
#include "ttt/play/report.h"
#include "ttt/table/format.h"

static const double flush_seconds = 0.1; /* the longest that a finished line waits for others */

static const char *table_path, *book_path;
static bool analyse, list_moves, value_only, self_play, interactive, game_given, time_given;
static size_t level;
static struct ttt_defaults defaults;
static struct ttt_players players;
static struct ttt_dialogue_settings dialogue;

static const struct cli_option options[] = {
    {"game", 'g', "GAME", "the game of lines with no game= (default: the table's, or 3x3k3)",
     .parse = option_game, .value = &defaults.game, .given = &game_given},
    {"analyse", 'a', NULL, "write the same board, with its value and best moves", .parse = cli_flag,
     .value = &analyse},
    {"moves", 'm', NULL, "analyse, and list the value of every move", .parse = cli_flag,
     .value = &list_moves},
    {"value", 0, NULL, "write the same board, with only its value", .parse = cli_flag,
     .value = &value_only},
    {"self", 0, NULL, "write every board from this one to the game's end", .parse = cli_flag,
     .value = &self_play},
    {"interactive", 'i', NULL, "play against a person (the default on a terminal)",
     .parse = cli_flag, .value = &interactive},
    {"side", 0, "SIDE", "the person's side, instead of asking", .parse = option_side,
     .value = &dialogue.side, .choice = ttt_side_name, .given = &dialogue.side_chosen},
    OPTION_FIRST(defaults),
    {"level", 0, "LEVEL", "how well to play", .parse = cli_choice, .value = &level,
     .choice = ttt_level_name},
    {"seed", 0, "S", "draw among equal moves, instead of taking the lowest cell",
     .parse = cli_count, .value = &players.settings.seed, .given = &players.settings.seeded},
    {"from", 0, "FORMAT", "what bare digits are", .parse = option_notation,
     .value = &defaults.notation, .choice = ttt_notation_name},
    {"table", 't', "FILE", "use this table (default: the game's in the data folder, or a search)",
     .parse = cli_text, .value = &table_path},
    {"plies", 0, NULL, "find exact plies with a misere table of more than 20 cells too (slow)",
     .parse = cli_flag, .value = &players.settings.exact_plies},
    {"time", 0, "SECONDS", "search each position for at most this long", .parse = cli_real,
     .value = &players.search.seconds, .given = &time_given, .max = INT_MAX},
    {"memory", 0, "SIZE", "let a search's table grow to this, as in 8G (default: 1G)",
     .parse = cli_bytes, .value = &players.search.memory, .min = 1},
    {"book", 0, "FILE", "search with this opening book (default: the game's in the data folder)",
     .parse = cli_text, .value = &book_path},
    {"no-book", 0, NULL, "search without an opening book", .parse = cli_flag,
     .value = &players.no_book},
    {0},
};

static const struct cli_tool tool = {
    .name = "tttplay",
    .operands = "[file ...]",
    .summary = "For each tic-tac-toe or Connect Four board, write the board after a best move.",
    .options = options,
    .examples = "tttplay --level medium\n"
                "tttplay -g 7x6k4-gravity\n"
                "echo x.o/.x./..o | tttplay --moves\n"
                "echo 0x0 | tttplay --self | boardshow\n"
                "echo 4453 | tttplay -m -g 7x6k4-gravity --from moves | boardshow\n"
                "echo 0x0 | tttplay --value -g 6x5k4 --time 120\n",
    .always_answers = true,
};

static bool make_move(struct ttt_player *player, struct ttt_record *record, struct error *error)
{
    unsigned cell;
    if (!ttt_player_choose(player, record->board, &cell, error))
        return false;
    record->board = ttt_play(record->board, cell);
    record->last_move = ttt_bit(cell);
    return true;
}

static bool write_line(struct ttt_player *player, const struct ttt_record *record,
                       struct error *error)
{
    static double next_flush;
    enum ttt_detail detail = list_moves   ? TTT_WITH_MOVES
                             : analyse    ? TTT_WITH_BEST
                             : value_only ? TTT_WITH_GUESS
                                          : TTT_WITH_VALUE;
    if (!ttt_report(player, record, detail, cli_output(), error))
        return false;
    if (ttt_player_timed_out(player))
        cli_raise_status(CLI_OUT_OF_BUDGET);
    cli_end_record();
    if (bt_clock_seconds() >= next_flush) {
        cli_flush();
        next_flush = bt_clock_seconds() + flush_seconds;
    }
    return true;
}

static bool answer(struct ttt_record *record, struct error *error)
{
    const struct ttt_game *game = &record->game;
    struct ttt_player *player;
    if (!ttt_board_check(game, record->board, error) ||
        !(player = ttt_players_find(&players, game, error)))
        return false;
    ttt_player_start_clock(player);
    bool moves_first = !self_play && !analyse && !list_moves && !value_only;
    if (moves_first && ttt_moves(game, record->board) && !make_move(player, record, error))
        return false;
    while (write_line(player, record, error)) {
        if (!self_play || !ttt_moves(game, record->board))
            return true;
        ttt_player_start_clock(player);
        if (!make_move(player, record, error))
            break;
    }
    return false;
}

/* Text never starts as our binary files do, so a live pipe is not kept waiting for more bytes. */
static bool check_is_text(struct input *input, struct error *error)
{
    unsigned char head[4];
    size_t first = 1, rest = sizeof head - 1;
    struct bt_input_mark start = bt_input_mark(input);
    bool ok = bt_input_bytes(input, head, &first, error);
    bool binary = ok && ttt_table_sniff(head, first);
    ok = ok && (!binary || bt_input_bytes(input, head + 1, &rest, error));
    bt_input_rewind(input, start);
    if (ok && binary && ttt_book_sniff(head, 1 + rest))
        return FAIL(error, "this is a book, not boards; name it with --book");
    if (ok && binary && ttt_table_sniff(head, 1 + rest))
        return FAIL(error, "this is a table, not boards; name it with -t");
    return ok;
}

static bool answer_lines(struct input *input, void *context, struct error *error)
{
    struct bt_line line;
    enum read_result result;
    (void)context;
    if (!check_is_text(input, error))
        return false;
    while ((result = input_line(input, &line, error)) == READ_OK) {
        struct ttt_record record;
        if (!ttt_hex_is_blank(line.text) &&
            !(ttt_hex_parse(input_name(input), &line, &defaults, &record, error) &&
              answer(&record, error))) {
            cli_flush();
            bt_error_locate(error, input_name(input), line.number, 0);
            cli_report(error);
        }
        if (!bt_input_ready(input))
            cli_flush();
    }
    return result == READ_END;
}

static bool converse(struct input *input, void *player, struct error *error)
{
    return ttt_dialogue_run(player, &dialogue, input, cli_output(), error);
}

static void check_options(bool as_filter)
{
    if (interactive && as_filter)
        cli_usage_error(
            "--interactive and --side cannot go with --analyse, --moves, --value or --self");
    if (value_only && (analyse || list_moves))
        cli_usage_error("--value cannot go with --analyse or --moves");
    if (book_path && (table_path || players.no_book))
        cli_usage_error("--book cannot go with --table or --no-book");
    if (time_given && players.search.seconds <= 0)
        cli_usage_error("--time must be more than 0");
}

int main(int argc, char **argv)
{
    defaults.game = ttt_game_default();
    char **paths = cli_start(&tool, argc, argv), *folder = cli_data_path("");
    bool as_filter = analyse || list_moves || value_only || self_play;
    interactive = interactive || dialogue.side_chosen;
    check_options(as_filter);
    interactive = interactive || (!as_filter && !*paths && isatty(STDIN_FILENO));
    players.folder = folder;
    players.settings.level = (enum ttt_level)level;
    players.search.threads = cli_threads();
    players.search.monitor = interactive ? NULL : cli_monitor();
    dialogue.first = defaults.first;
    dialogue.colour = cli_wants_colour();
    cli_allow_in_place(!interactive);
    cli_protect(table_path);
    cli_protect(book_path);

    struct error error;
    if ((table_path && !ttt_players_use_table(&players, table_path, &error)) ||
        (book_path && !ttt_players_use_book(&players, book_path, &error)))
        cli_fail(&error);
    if (players.named.player && !game_given)
        defaults.game = *ttt_player_game(players.named.player);
    struct ttt_player *opponent = NULL;
    if (interactive && !(opponent = ttt_players_find(&players, &defaults.game, &error)))
        cli_fail(&error);
    cli_each_input(paths, interactive ? converse : answer_lines, opponent);
    ttt_players_clear(&players);
    free(folder);
    return cli_finish();
}
