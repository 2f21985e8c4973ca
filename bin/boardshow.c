/* boardshow: draws Life boards, lemming levels, tic-tac-toe boards and population curves. */
#include <string.h>

#include "base/clock.h"
#include "cli/cli.h"
#include "cli/life_options.h"
#include "cli/show_options.h"
#include "cli/terminal.h"
#include "cli/ttt_options.h"
#include "cli/view/level.h"
#include "cli/view/player.h"
#include "show/show.h"

static struct show_source source = {.boards = {.warn = cli_warn, .rules = &cli_rules},
                                    .report = cli_report,
                                    .read_levels = view_read_levels};
static struct show_settings settings;
static size_t to;
static bool to_given, plot, logarithmic;

static const struct show_back_end *back_end;
static struct show *show;
static struct show_series series;
static uint64_t samples_shown;

static const struct cli_option options[] = {
    {"to", 't', "FORMAT", "write this format (default: by the extension of -o, else text)",
     .parse = cli_choice, .value = &to, .given = &to_given, .choice = show_back_end_name},
    {"fps", 0, "N", "play N boards a second", .parse = option_fps, .value = &settings.fps},
    {"scale", 0, "N", "draw N pixels a cell, or with 1/N, N cells a pixel (default: to fit)",
     .parse = option_zoom, .value = &settings.zoom},
    {"view", 0, "X,Y,WxH", "show only these cells; X,Y is the top left one", .parse = option_view,
     .value = &settings.view},
    {"track", 0, NULL, "follow a Life pattern, so that a spaceship stands still", .parse = cli_flag,
     .value = &settings.track},
    {"plot", 0, NULL, "draw population against generation, from lifestep -p or from boards",
     .parse = cli_flag, .value = &plot},
    {"log", 0, NULL, "give a plot's population a logarithmic scale", .parse = cli_flag,
     .value = &logarithmic},
    {"ids", 0, NULL, "label lemmings with their numbers", .parse = cli_flag,
     .value = &settings.ids},
    {"trails", 0, NULL, "draw lemmings' paths, and mark assignments and deaths", .parse = cli_flag,
     .value = &settings.trails},
    OPTIONS_FOR_LOOK(settings),
    {"legend", 0, NULL, "add the legend, also to plain text", .parse = cli_flag,
     .value = &settings.legend},
    {"no-legend", 0, NULL, "leave out the legend", .parse = cli_flag, .value = &settings.no_legend},
    {"no-caption", 0, NULL, "leave out the title, the counters and the legend", .parse = cli_flag,
     .value = &settings.no_caption},
    {"no-grid", 0, NULL, "leave out the lines between large cells", .parse = cli_flag,
     .value = &settings.no_grid},
    {"game", 'g', "GAME", "the game of hex lines that name none (default: 3x3k3)",
     .parse = option_game, .value = &source.games.game},
    OPTION_FIRST(source.games),
    {"from", 0, "FORMAT", "read this format, whatever the content suggests",
     .parse = option_scene_format, .value = &source, .choice = scene_format_name},
    OPTIONS_FOR_XLIFE(source.boards),
    {0},
};

static const struct cli_tool tool = {
    .name = "boardshow",
    .operands = "[file ...]",
    .summary = "Draw Life boards, lemming levels, games and plots, as text, pictures or pages.",
    .options = options,
    .examples = "lifestep -n 100 patterns/gun.lif | boardshow\n"
                "lifegen --size 50 --torus | lifestep -n inf --every 1 | boardshow\n"
                "lifestep -n 200 --every 1 patterns/gun.lif | boardshow -o gun.html\n"
                "lifestep -n 1200 --every 1 -p patterns/r-pentomino.lif | boardshow --plot\n"
                "boardshow data/levels/demo.json -o level.png\n"
                "lemsim --every 4 data/levels/demo.json | boardshow --ids --trails -o run.gif\n"
                "echo x.o/.x./..o | tttplay -m | boardshow\n",
    .writes_pictures = true,
};

/* A message must not land in the middle of a picture. If this fails, show_finish will too. */
static void make_way(void)
{
    struct error ignored;
    show_end_animation(show, &ignored);
}

/* Whether nothing is written before the input ends. A signal then ends the input, not the tool. */
static bool draws_at_end(void)
{
    return back_end->two_pass || (plot && back_end != &show_terminal_back_end);
}

static bool wait_for_input(int descriptor, void *context, struct error *error)
{
    (void)context;
    while (draws_at_end() && terminal_wait(descriptor, -1) != TERMINAL_READABLE)
        if (cli_interrupted())
            return FAIL(error, "interrupted");
    return show_wait_for_input(show, descriptor, error);
}

static bool add(struct show_scene *scene, void *context, struct error *error)
{
    (void)context;
    if (!show_add(show, scene, error))
        return false;
    if (!back_end->two_pass)
        cli_end_record();
    return true;
}

static bool add_plot(struct error *error)
{
    struct show_scene scene;
    if (samples_shown == series.count)
        return true;
    samples_shown = series.count;
    bool ok =
        show_scene_from_series(&scene, &series, logarithmic, error) && add(&scene, NULL, error);
    show_scene_clear(&scene);
    return ok;
}

/* On a terminal, a plot that is long in coming is shown as it grows. */
static bool add_sample(uint64_t generation, uint128 population, void *input, struct error *error)
{
    static const double interval = 0.25;
    static double shown_at;
    const char *name = strcmp(input_name(input), "<stdin>") == 0 ? "" : input_name(input);
    if (!show_series_add(&series, name, generation, population, error))
        return false;
    if (draws_at_end() || (series.count > 1 && bt_clock_seconds() < shown_at + interval))
        return true;
    bool ok = series.count == 1 || add_plot(error);
    shown_at = bt_clock_seconds();
    return ok;
}

static bool must_stop(void)
{
    return show_was_quit(show) || cli_interrupted();
}

static bool add_all(struct input *input, void *context, struct error *error)
{
    bt_input_set_waiter(input, (struct input_waiter){.wait = wait_for_input});
    series.starts_new_curve = true;
    return must_stop() ||
           (plot ? show_read_samples(input, &source.boards, add_sample, input, error)
                 : show_read_scenes(input, &source, add, context, error)) ||
           must_stop();
}

static void check_usage(void)
{
    if (logarithmic && !plot)
        cli_usage_error("--log goes with --plot");
    if (plot && (settings.track || settings.view.width || source.games.notation))
        cli_usage_error("--plot draws no boards, so --track, --view and games have no use");
    if (settings.legend && settings.no_legend)
        cli_usage_error("--legend and --no-legend exclude each other");
}

static void choose_back_end(void)
{
    struct error error;
    const char *path = cli_output_path();
    if (!to_given && path && !show_back_end_for_path(path, &to, &error))
        cli_usage_error("%s", error.message);
    back_end = show_back_end(to);
    if (back_end == &show_plain_back_end && !path && bt_output_is_terminal(cli_output()) &&
        !terminal_is_dumb()) {
        back_end = &show_terminal_back_end;
        settings_suit_terminal(&settings);
    }
}

static bool finish(struct error *error)
{
    if (!show_was_quit(show) && !add_plot(error) && !show_was_quit(show))
        return false;
    if (show_is_empty(show) && (cli_status() == CLI_TROUBLE || cli_interrupted()))
        return true;
    if (show_is_empty(show) && plot)
        return FAIL(error, "there is no population to plot");
    return show_finish(show, error);
}

int main(int argc, char **argv)
{
    struct error error;
    source.games.game = ttt_game_default();
    char **paths = cli_start(&tool, argc, argv);
    check_usage();
    choose_back_end();
    if (!(show = show_new(back_end, &settings, cli_output(), &error)))
        cli_fail(&error);

    cli_defer_interrupts(draws_at_end());
    cli_before_diagnostics(make_way);
    cli_each_input(paths, add_all, NULL);
    cli_before_diagnostics(NULL);
    if (!finish(&error))
        cli_fail(&error);
    cli_end_record();
    show_free(show);
    show_series_clear(&series);
    return cli_finish();
}
