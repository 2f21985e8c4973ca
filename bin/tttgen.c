/* tttgen: solve tic-tac-toe and its relatives. */
#include <inttypes.h>
#include <string.h>

#include "cli/cli.h"
#include "ttt/solver/solver.h"
#include "ttt/table/table.h"

static bool stats_only, as_json, sampling_given;
static const char *verify_path;
static struct ttt_solver_settings settings;
static struct ttt_verification verification = {.samples = 100000};

static bool count_or_all(const struct cli_option *option, const char *text, struct error *error)
{
    verification.samples = UINT64_MAX;
    return strcmp(text, "all") == 0 || cli_count(option, text, error);
}

static const struct cli_option options[] = {
    {"stats", 's', NULL, "count the game's positions instead", .parse = cli_flag,
     .value = &stats_only},
    {"json", 0, NULL, "the same as --stats, as one line of JSON", .parse = cli_flag,
     .value = &as_json},
    {"verify", 0, "FILE", "check a table's checksums and values instead", .parse = cli_text,
     .value = &verify_path},
    {"samples", 0, "N", "have --verify try up to about N values (default 100000), or all",
     .parse = count_or_all, .value = &verification.samples, .given = &sampling_given},
    {"seed", 0, "S", "have --verify try other values", .parse = cli_count,
     .value = &verification.seed, .given = &sampling_given},
    {"memory", 0, "SIZE", "refuse a game that needs more, as in 8G (default: what there is)",
     .parse = cli_bytes, .value = &settings.memory, .min = 1},
    {0},
};

static const struct cli_tool tool = {
    .name = "tttgen",
    .operands = "[game]",
    .summary = "Write the table of a game: WxHkK, then -misere or -gravity if so (default 3x3k3).",
    .options = options,
    .examples = "tttgen 4x4k4 -o 4x4k4.ttt\n"
                "tttgen --stats 5x4k4-gravity\n"
                "tttgen --verify 4x4k4.ttt\n",
};

/* `game` is NULL if any will do. */
static void verify(const struct ttt_game *game)
{
    struct error error;
    bool damaged;
    struct ttt_table *table = ttt_table_open(verify_path, &damaged, &error);
    enum ttt_verdict verdict = damaged ? TTT_UNSOUND : TTT_UNCHECKED;
    verification.monitor = cli_monitor();
    if (table && game && !ttt_game_equal(game, ttt_table_game(table))) {
        verdict = TTT_UNSOUND;
        bt_error_set_at(&error, verify_path, 0, 0, "the table is for %s, not %s",
                        ttt_game_name(ttt_table_game(table)).text, ttt_game_name(game).text);
    } else if (table) {
        verdict = ttt_table_verify(table, &verification, &error);
    }
    if (verdict == TTT_SOUND) {
        bt_output_printf(cli_output(),
                         "ok game=%s blocks=%" PRIu64 " values=%" PRIu64 " checked=%" PRIu64 "\n",
                         ttt_game_name(ttt_table_game(table)).text, verification.blocks,
                         verification.values, verification.values_checked);
    } else if (verdict == TTT_UNSOUND) {
        cli_refute(&error);
    } else {
        cli_report(&error);
    }
    ttt_table_close(table);
}

static void write_stats(const struct ttt_game *game)
{
    struct error error;
    struct ttt_stats stats;
    struct output *output = cli_output();
    if (!ttt_stats_find(game, &settings, &stats, &error))
        cli_fail(&error);
    if (as_json)
        ttt_stats_write_json(&stats, output);
    else
        ttt_stats_write(&stats, output);
}

static void write_table(const struct ttt_game *game)
{
    struct error error;
    if (bt_output_is_terminal(cli_output()))
        cli_usage_error("a table is not for a terminal; name a file with -o, or ask for --stats");
    if (!ttt_generate(game, &settings, cli_output(), &error))
        cli_fail(&error);
}

int main(int argc, char **argv)
{
    char **names = cli_start(&tool, argc, argv);
    struct ttt_game game = ttt_game_default();
    struct error error;
    if (names[0] && names[1])
        cli_usage_error("unexpected argument '%s'; name the table's file with -o", names[1]);
    if (names[0] && !ttt_game_parse(&game, names[0], strlen(names[0]), &error))
        cli_usage_error("%s", error.message);
    if (verify_path && (stats_only || as_json))
        cli_usage_error("--verify cannot go with --stats or --json");
    if (sampling_given && !verify_path)
        cli_usage_error("--samples and --seed are for --verify");
    cli_protect(verify_path);
    settings.threads = cli_threads();
    settings.monitor = cli_monitor();
    if (verify_path)
        verify(names[0] ? &game : NULL);
    else if (stats_only || as_json)
        write_stats(&game);
    else
        write_table(&game);
    return cli_finish();
}
