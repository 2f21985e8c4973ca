/* boardshow: draws Life boards, lemming frames and tic-tac-toe boards. */
#include "base/cli/cli.h"
#include "life/options.h"
#include "show/options.h"
#include "show/reader.h"
#include "show/show.h"

static struct scene_source source;
static struct show_settings settings;
static struct show *show;
static bool to_given, troubled;

static const struct cli_option options[] = {
    {"to", 't', "FORMAT", "write this format (default: by the extension of -o, else text)",
     .parse = cli_choice, .value = &settings.to, .given = &to_given, .choice = back_end_name},
    {"fps", 0, "N", "play N boards a second", .parse = option_fps, .value = &settings.fps},
    {"scale", 0, "N", "draw N pixels a cell, or with 1/N, N cells a pixel (default: to fit)",
     .parse = option_zoom, .value = &settings.zoom},
    {"view", 0, "X,Y,WxH", "show only these cells; X,Y is the top left one", .parse = option_view,
     .value = &settings.view},
    {"theme", 0, "NAME", "use these colours", .parse = cli_choice, .value = &settings.theme,
     .choice = theme_name},
    {"glyphs", 0, "KIND", "draw on a terminal with these characters", .parse = cli_choice,
     .value = &settings.glyphs, .choice = glyphs_name},
    {"no-caption", 0, NULL, "leave out the title and the counters", .parse = cli_flag,
     .value = &settings.no_caption},
    {"no-grid", 0, NULL, "leave out the lines between large cells", .parse = cli_flag,
     .value = &settings.no_grid},
    {"game", 'g', "GAME", "the game of hex lines that name none (default: 3x3k3)",
     .parse = option_scene_game, .value = &source.games.game},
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
    .examples = "  lifestep -n 100 patterns/gun.lif | boardshow\n"
                "  lifegen --size 50 --torus | lifestep -n inf --every 1 | boardshow\n"
                "  lifestep -n 200 --every 1 patterns/gun.lif | boardshow -o gun.html\n"
                "  lemsim --every 4 data/levels/demo.json | boardshow -o demo.gif\n"
                "  echo 0x165A9 | boardshow -o game.png\n",
};

/* A message must not land in the middle of a picture. */
static void make_way(void)
{
    struct error error;
    if (!show_rest(show, &error))
        cli_report(&error);
    cli_flush();
}

static void warn(const struct error *warning)
{
    make_way();
    cli_warn(warning);
}

static void report(const struct error *error)
{
    make_way();
    cli_report(error);
    troubled = true;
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
    input_set_waiter(input, (struct input_waiter){.wait = await});
    bool ok = show_was_quit(show) || scenes_each(input, &source, add, context, error) ||
              show_was_quit(show);
    troubled |= !ok;
    make_way();
    return ok;
}

int main(int argc, char **argv)
{
    source = (struct scene_source){
        .boards.warn = warn,
        .games.game = ttt_game_default(),
        .report = report,
    };
    char **paths = cli_start(&tool, argc, argv);
    struct error error;
    if (!to_given && cli_output_path() &&
        !back_end_for_path(cli_output_path(), &settings.to, &error))
        cli_usage_error("%s", error.message);
    if (!(show = show_new(&settings, cli_output(), &error)))
        cli_fail(&error);

    cli_each_input(paths, add_all, NULL);
    if (!(troubled && show_is_empty(show)) && !show_finish(show, &error)) {
        cli_flush();
        cli_report(&error);
    }
    show_free(show);
    return cli_finish();
}
