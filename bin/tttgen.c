/* tttgen: solve tic-tac-toe and its relatives. */
#include <inttypes.h>
#include <string.h>

#include "cli/cli.h"
#include "ttt/play/listing.h"
#include "ttt/search/book_make.h"
#include "ttt/search/book_verify.h"
#include "ttt/table/generator/generator.h"

enum { TABLE_SAMPLES = 100000, BOOK_SAMPLES = 20 };

static bool stats_only, as_json, as_list, as_book, samples_given, seed_given, plan_given;
static const char *verify_path, *resume_path;
static struct ttt_search_settings settings;
static struct ttt_verification verification;
static struct ttt_book_plan plan = {.plies = 6, .nodes = 1 << 21};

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
    {"list", 0, NULL, "write every position as a hex line with its value instead",
     .parse = cli_flag, .value = &as_list},
    {"book", 0, NULL, "write an opening book for a game with gravity instead", .parse = cli_flag,
     .value = &as_book},
    {"plies", 0, "N", "have --book solve all positions of up to N stones (default 6)",
     .parse = cli_count, .value = &plan.plies, .given = &plan_given, .max = TTT_MAX_CELLS},
    {"nodes", 0, "N", "have --book go on from those that take N nodes (default 2^21; 0: none)",
     .parse = cli_count, .value = &plan.nodes, .given = &plan_given},
    {"resume", 0, "FILE", "have --book add to this book", .parse = cli_text, .value = &resume_path,
     .given = &plan_given},
    {"verify", 0, "FILE", "check the checksums and values of a table or book instead",
     .parse = cli_text, .value = &verify_path},
    {"samples", 0, "N", "have --verify try about N values (default 100000; a book: 20), or all",
     .parse = count_or_all, .value = &verification.samples, .given = &samples_given},
    {"seed", 0, "S", "have --verify try other values", .parse = cli_count,
     .value = &verification.seed, .given = &seed_given},
    {"memory", 0, "SIZE", "use at most this, as in 8G (default: what there is; a search: 1G)",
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
                "tttgen --list 3x3k3 | grep -c value=draw\n"
                "tttgen --book 6x5k4-gravity --plies 4 -o 6x5k4-gravity.book\n"
                "tttgen --verify 4x4k4.ttt\n",
};

/* `wanted` is NULL if any game will do. */
static bool is_for(const struct ttt_game *wanted, const struct ttt_game *found, const char *kind,
                   const char *path, struct error *error)
{
    return !wanted || ttt_game_equal(wanted, found) ||
           FAIL_AT(error, path, 0, 0, "the %s is for %s, not %s", kind, ttt_game_name(found).text,
                   ttt_game_name(wanted).text);
}

static enum ttt_verdict verify_table(const struct ttt_game *game, struct error *error)
{
    bool damaged;
    struct ttt_table *table = ttt_table_open(verify_path, &damaged, error);
    if (!table)
        return damaged ? TTT_UNSOUND : TTT_UNCHECKED;
    enum ttt_verdict verdict = is_for(game, ttt_table_game(table), "table", verify_path, error)
                                   ? ttt_table_verify(table, &verification, error)
                                   : TTT_UNSOUND;
    if (verdict == TTT_SOUND)
        bt_output_printf(cli_output(), "ok game=%s blocks=%" PRIu64,
                         ttt_game_name(ttt_table_game(table)).text, verification.blocks);
    ttt_table_close(table);
    return verdict;
}

static enum ttt_verdict verify_book(const struct ttt_game *game, struct error *error)
{
    bool damaged;
    struct ttt_book book;
    if (!ttt_book_read(&book, verify_path, &damaged, error))
        return damaged ? TTT_UNSOUND : TTT_UNCHECKED;
    enum ttt_verdict verdict = is_for(game, &book.game, "book", verify_path, error)
                                   ? ttt_book_verify(&book, &settings, &verification, error)
                                   : TTT_UNSOUND;
    if (verdict == TTT_SOUND)
        bt_output_printf(cli_output(), "ok game=%s", ttt_game_name(&book.game).text);
    else
        bt_error_locate(error, verify_path, 0, 0);
    ttt_book_clear(&book);
    return verdict;
}

static void verify(const struct ttt_game *game)
{
    struct error error;
    as_book = as_book || ttt_book_is_at(verify_path);
    verification.monitor = settings.monitor;
    if (!samples_given)
        verification.samples = as_book ? BOOK_SAMPLES : TABLE_SAMPLES;
    enum ttt_verdict verdict = as_book ? verify_book(game, &error) : verify_table(game, &error);
    if (verdict == TTT_SOUND)
        bt_output_printf(cli_output(), " values=%" PRIu64 " checked=%" PRIu64 "\n",
                         verification.values, verification.values_checked);
    else if (verdict == TTT_UNSOUND)
        cli_report_no(&error);
    else
        cli_report(&error);
}

static struct output *binary_output(const char *complaint)
{
    if (bt_output_is_terminal(cli_output()))
        cli_usage_error("%s", complaint);
    return cli_output();
}

/* What a signal or a failure cuts short is still a sound book, and is saved. */
static bool write_book(const struct ttt_game *game, bool game_given, struct error *error)
{
    struct ttt_book book = {.game = *game};
    struct output *output = binary_output("a book is not for a terminal; name a file with -o");
    bool ok =
        !resume_path || (ttt_book_read(&book, resume_path, NULL, error) &&
                         is_for(game_given ? game : NULL, &book.game, "book", resume_path, error));
    cli_defer_interrupts(ok);
    if (ok && !ttt_book_fill(&book, &plan, &settings, error))
        cli_report(error);
    if (ok && (book.count || cli_status() == CLI_DONE)) {
        ok = ttt_book_write(&book, output, error);
        cli_end_record();
    }
    ttt_book_clear(&book);
    return ok;
}

static bool write_list(const struct ttt_game *game, struct error *error)
{
    struct ttt_search_settings search = {.threads = settings.threads, .memory = settings.memory};
    struct ttt_player *player =
        ttt_searching_player(game, &(struct ttt_player_settings){0}, &search, error);
    bool ok = player && ttt_list_positions(player, cli_output(), error);
    ttt_player_free(player);
    return ok;
}

static bool write_table_or_stats(const struct ttt_game *game, struct error *error)
{
    struct ttt_generator_settings generator = {settings.threads, settings.memory, settings.monitor};
    struct ttt_stats stats;
    if (!stats_only && !as_json)
        return ttt_generate(
            game, &generator,
            binary_output("a table is not for a terminal; name a file with -o, or ask for --stats"),
            error);
    struct output *output = cli_output();
    if (!ttt_stats_find(game, &generator, &stats, error))
        return false;
    (as_json ? ttt_stats_write_json : ttt_stats_write)(&stats, output);
    return true;
}

static void check_options(void)
{
    if (verify_path && (stats_only || as_json || as_list))
        cli_usage_error("--verify cannot go with --stats, --json or --list");
    if ((stats_only || as_json) + as_list + as_book > 1)
        cli_usage_error("--stats, --list and --book cannot go together");
    if ((samples_given || seed_given) && !verify_path)
        cli_usage_error("--samples and --seed are for --verify");
    if (plan_given && (!as_book || verify_path))
        cli_usage_error("--plies, --nodes and --resume are for making a book, with --book");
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
    check_options();
    cli_protect(verify_path);
    settings.threads = cli_threads();
    settings.monitor = cli_monitor();
    if (verify_path)
        verify(names[0] ? &game : NULL);
    else if (!(as_book   ? write_book(&game, names[0], &error)
               : as_list ? write_list(&game, &error)
                         : write_table_or_stats(&game, &error)))
        cli_fail(&error);
    return cli_finish();
}
