/* lemplay: play a lemming level by hand, on a terminal. */
#include <inttypes.h>
#include <limits.h>

#include "cli/cli.h"
#include "cli/lemplay/game.h"
#include "cli/show_options.h"
#include "lem/level/level_internal.h"
#include "show/palette.h"

static struct play_settings settings = {.show.fps = 20, .solver_seconds = 10};
static uint64_t wanted = 1, levels_read;

static const struct cli_option options[] = {
    {"level", 'l', "N", "play the Nth level of the input, and pass the others on (default: 1)",
     .parse = cli_count, .value = &wanted, .min = 1},
    {"fps", 0, "N", "play N frames a second (default: 20)", .parse = option_fps,
     .value = &settings.show.fps},
    {"time", 0, "SECONDS", "give the solver this long (default: 10)", .parse = cli_real,
     .value = &settings.solver_seconds, .max = INT_MAX},
    {"keys", 0, "KEYS", "press these keys first", .parse = cli_text, .value = &settings.keys},
    OPTIONS_FOR_LOOK(settings.show),
    {0},
};

static const struct cli_tool tool = {
    .name = "lemplay",
    .operands = "[file ...]",
    .summary = "Play a lemming level on the terminal, and write it with the assignments made.",
    .options = options,
    .examples = "lemplay data/levels/demo.json -o mine.json\n"
                "lemplay --level 3 pack.json -o pack.json\n"
                "lemconv cave.png | lemplay | lemsim --every 4 | boardshow -o cave.gif\n",
};

/* After a signal the other levels are still copied, so that a pack is never saved in part. */
static bool take_level(struct level *level, const struct json *document, void *context,
                       struct error *error)
{
    (void)context, (void)error;
    if (++levels_read == wanted) {
        struct error trouble;
        cli_defer_interrupts(true);
        if (!play_level(level, &settings, &trouble))
            cli_report(&trouble);
    }
    lem_level_write(document, &level->plan, cli_output());
    cli_flush();
    cli_defer_interrupts(false);
    return true;
}

static void skip_level(const struct error *error)
{
    levels_read++;
    cli_report(error);
}

static bool read_levels(struct input *input, void *context, struct error *error)
{
    const struct level_stream stream = {take_level, skip_level, context, NULL};
    return levels_each(input, &stream, error);
}

int main(int argc, char **argv)
{
    struct error error;
    char **paths = cli_start(&tool, argc, argv);
    cli_allow_in_place(true);
    settings_suit_terminal(&settings.show);
    cli_each_input(paths, read_levels, NULL);
    if (levels_read < wanted && cli_status() == CLI_DONE) {
        error_set(&error, "there is no level %" PRIu64 ": the input has %" PRIu64, wanted,
                  levels_read);
        cli_report(&error);
    }
    return cli_finish();
}
