/* tttplay: play and analyse tic-tac-toe and its relatives perfectly. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/ttt_options.h"
#include "ttt/play/dialogue.h"
#include "ttt/play/report.h"

static const char *table_path;
static bool analyse, list_moves, self_play, interactive, game_given;
static size_t level;
static struct ttt_defaults defaults;
static struct ttt_player_settings settings;
static struct ttt_dialogue_settings dialogue;
static struct ttt_player *given_player, *data_player; /* for -t, and for the last other game */

static const struct cli_option options[] = {
    {"table", 't', "FILE", "use this table (default: the game's, in the data folder)",
     .parse = cli_text, .value = &table_path},
    {"game", 'g', "GAME", "the game of lines with no game= (default: the table's, or 3x3k3)",
     .parse = option_game, .value = &defaults.game, .given = &game_given},
    {"analyse", 'a', NULL, "write the same board, with its value and best moves", .parse = cli_flag,
     .value = &analyse},
    {"moves", 'm', NULL, "analyse, and list the value of every move", .parse = cli_flag,
     .value = &list_moves},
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
     .parse = cli_count, .value = &settings.seed, .given = &settings.seeded},
    {"plies", 0, NULL, "find exact plies on more than 20 cells too, which may be slow",
     .parse = cli_flag, .value = &settings.exact_plies},
    {"from", 0, "FORMAT", "what bare digits are", .parse = option_notation,
     .value = &defaults.notation, .choice = ttt_notation_name},
    {0},
};

static const struct cli_tool tool = {
    .name = "tttplay",
    .operands = "[file ...]",
    .summary = "For each tic-tac-toe board, write the board after a best move.",
    .options = options,
    .examples = "tttplay --level medium\n"
                "echo x.o/.x./..o | tttplay --moves\n"
                "echo 0x0 | tttplay --self | boardshow\n"
                "tttgen 5x4k4-gravity -o four.ttt && tttplay -t four.ttt\n",
};

static struct ttt_player *open_player(const char *path, struct error *error)
{
    struct ttt_table *table = ttt_table_open(path, NULL, error);
    return table ? ttt_player_new(table, &settings, error) : NULL;
}

static bool plays(const struct ttt_player *player, const struct ttt_game *game)
{
    return player && ttt_game_equal(ttt_player_game(player), game);
}

static void explain_missing(const char *game, const char *path, struct error *error)
{
    char *folder = cli_data_path("");
    if (access(folder, W_OK) == 0 && !strchr(path, '\''))
        error_set(error, "there is no table for %s; make it with: tttgen %s -o '%s'", game, game,
                  path);
    else
        error_set(
            error,
            "there is no table for %s; make it with: tttgen %s -o %s.ttt (then use -t %s.ttt)",
            game, game, game, game);
    free(folder);
}

/* NULL on failure. */
static struct ttt_player *player_for(const struct ttt_game *game, struct error *error)
{
    if (plays(given_player, game))
        return given_player;
    if (plays(data_player, game))
        return data_player;
    struct ttt_game_name name = ttt_game_name(game);
    char file[sizeof name.text + sizeof ".ttt"];
    snprintf(file, sizeof file, "%s.ttt", name.text);
    char *path = cli_data_path(file);
    ttt_player_free(data_player);
    data_player = NULL;
    if (access(path, F_OK) != 0 && errno == ENOENT)
        explain_missing(name.text, path, error);
    else if ((data_player = open_player(path, error)) && !plays(data_player, game))
        bt_error_set_at(error, path, 0, 0, "the table is for %s, not %s",
                        ttt_game_name(ttt_player_game(data_player)).text, name.text);
    free(path);
    return plays(data_player, game) ? data_player : NULL;
}

static bool make_move(struct ttt_player *player, struct ttt_record *record, struct error *error)
{
    unsigned cell;
    if (!ttt_player_choose(player, record->board, &cell, error))
        return false;
    record->board = ttt_play(record->board, cell);
    record->last_move = ttt_bit(cell);
    return true;
}

static bool answer(struct ttt_record *record, struct error *error)
{
    const struct ttt_game *game = &record->game;
    enum ttt_detail detail = list_moves ? TTT_WITH_MOVES : analyse ? TTT_WITH_BEST : TTT_WITH_VALUE;
    struct ttt_player *player;
    if (!ttt_board_check(game, record->board, error) || !(player = player_for(game, error)))
        return false;
    bool moves_first = !self_play && detail == TTT_WITH_VALUE && ttt_moves(game, record->board);
    if (moves_first && !make_move(player, record, error))
        return false;
    while (ttt_report(player, record, detail, cli_output(), error)) {
        if (!self_play || !ttt_moves(game, record->board))
            return true;
        if (!make_move(player, record, error))
            break;
    }
    return false;
}

static bool answer_lines(struct input *input, void *context, struct error *error)
{
    struct bt_line line;
    enum read_result result;
    (void)context;
    while ((result = input_line(input, &line, error)) == READ_OK) {
        struct ttt_record record;
        if (line.number == 1 && ttt_table_sniff(line.text, line.length))
            return FAIL(error, "this is a table, not boards; name it with -t");
        if (!ttt_hex_is_blank(line.text) &&
            !(ttt_hex_parse(input_name(input), &line, &defaults, &record, error) &&
              answer(&record, error))) {
            cli_flush();
            bt_error_locate(error, input_name(input), line.number, 0);
            cli_report(error);
        }
        cli_end_record();
        if (!bt_input_ready(input))
            cli_flush();
    }
    return result == READ_END;
}

static bool converse(struct input *input, void *player, struct error *error)
{
    return ttt_dialogue_run(player, &dialogue, input, cli_output(), error);
}

int main(int argc, char **argv)
{
    defaults.game = ttt_game_default();
    char **paths = cli_start(&tool, argc, argv);
    bool as_filter = analyse || list_moves || self_play;
    interactive = interactive || dialogue.side_chosen;
    if (interactive && as_filter)
        cli_usage_error("--interactive and --side cannot go with --analyse, --moves or --self");
    interactive = interactive || (!as_filter && !*paths && isatty(STDIN_FILENO));
    cli_allow_in_place(!interactive);
    cli_protect(table_path);
    settings.level = (enum ttt_level)level;
    dialogue.first = defaults.first;
    dialogue.colour = cli_wants_colour();

    struct error error;
    if (table_path && !(given_player = open_player(table_path, &error)))
        cli_fail(&error);
    if (given_player && !game_given)
        defaults.game = *ttt_player_game(given_player);
    struct ttt_player *opponent = NULL;
    if (interactive && !(opponent = player_for(&defaults.game, &error)))
        cli_fail(&error);
    cli_each_input(paths, interactive ? converse : answer_lines, opponent);
    ttt_player_free(given_player);
    ttt_player_free(data_player);
    return cli_finish();
}
