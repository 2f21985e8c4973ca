/* boardshow: draws Life boards, lemming frames and tic-tac-toe boards. */
#include "cli/cli.h"
#include "cli/life_options.h"
#include "cli/show_options.h"
#include "cli/terminal.h"
#include "cli/ttt_options.h"
#include "show/reader.h"
#include "show/show.h"

static struct scene_source source = {.boards = {.warn = cli_warn, .rules = &cli_rules},
                                     .report = cli_report};
static struct show_settings settings;
static struct show *show;
static bool to_given;

static const struct cli_option options[] = {
    {"to", 't', "FORMAT", "write this format (default: by the extension of -o, else text)",
     .parse = cli_choice, .value = &settings.to, .given = &to_given, .choice = show_back_end_name},
    {"fps", 0, "N", "play N boards a second", .parse = option_fps, .value = &settings.fps},
    {"scale", 0, "N", "draw N pixels a cell, or with 1/N, N cells a pixel (default: to fit)",
     .parse = option_zoom, .value = &settings.zoom},
    {"view", 0, "X,Y,WxH", "show only these cells; X,Y is the top left one", .parse = option_view,
     .value = &settings.view},
    {"theme", 0, "NAME", "use these colours", .parse = cli_choice, .value = &settings.theme,
     .choice = show_theme_name},
    {"glyphs", 0, "KIND", "draw on a terminal with these characters", .parse = cli_choice,
     .value = &settings.glyphs, .choice = glyphs_name},
    {"no-caption", 0, NULL, "leave out the title and the counters", .parse = cli_flag,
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
    .summary =
        "Draw Life boards, lemming frames and tic-tac-toe boards, as text, pictures or films.",
    .options = options,
    .examples = "lifestep -n 100 patterns/gun.lif | boardshow\n"
                "lifegen --size 50 --torus | lifestep -n inf --every 1 | boardshow\n"
                "lifestep -n 200 --every 1 patterns/gun.lif | boardshow -o gun.html\n"
                "lemsim --every 4 data/levels/demo.json | boardshow -o demo.gif\n"
                "echo 0x165A9 | boardshow -o game.png\n",
    .writes_pictures = true,
};

/* A message must not land in the middle of a picture. If this fails, show_finish will too. */
static void make_way(void)
{
    struct error ignored;
    show_rest(show, &ignored);
}

static bool await(int descriptor, void *context, struct error *error)
{
    (void)context;
    return show_await(show, descriptor, error);
}

static bool add(struct scene *scene, void *context, struct error *error)
{
    (void)context;
    return show_add(show, scene, error);
}

static bool add_all(struct input *input, void *context, struct error *error)
{
    bt_input_set_waiter(input, (struct input_waiter){.wait = await});
    return show_was_quit(show) || show_scenes_each(input, &source, add, context, error) ||
           show_was_quit(show);
}

static void suit_the_output(void)
{
    struct error error;
    const char *path = cli_output_path();
    if (!to_given && path && !show_back_end_for_path(path, &settings.to, &error))
        cli_usage_error("%s", error.message);
    settings.on_terminal = !path && bt_output_is_terminal(cli_output()) && !terminal_is_dumb();
    settings.utf8 = terminal_has_utf8();
    if (cli_wants_colour())
        settings.colours = terminal_has_true_colour() ? COLOURS_TRUE : COLOURS_256;
}

int main(int argc, char **argv)
{
    struct error error;
    source.games.game = ttt_game_default();
    char **paths = cli_start(&tool, argc, argv);
    suit_the_output();
    if (!(show = show_new(&settings, cli_output(), &error)))
        cli_fail(&error);

    cli_before_diagnostics(make_way);
    cli_each_input(paths, add_all, NULL);
    cli_before_diagnostics(NULL);
    bool nothing_to_add = cli_status() == CLI_TROUBLE && show_is_empty(show);
    if (!nothing_to_add && !show_finish(show, &error))
        cli_fail(&error);
    show_free(show);
    return cli_finish();
}
