/* lifestep: advance Life boards. */
#include <inttypes.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/life_options.h"
#include "life/board_internal.h"
#include "life/engine/bounded/border.h"
#include "life/engine/engine.h"
#include "life/engine/universe.h"

static uint64_t generations = 1, every;
static bool endless, population_only, rule_given;
static bool in_place; /* Then an interrupt must not drop the boards that follow. */
static struct rule rule;
static struct cli_pair torus;
static size_t engine;
static struct universe_settings settings;
static struct read_settings reading = {.warn = cli_warn, .rules = &cli_rules};
static struct board_writer writer = {.warn = cli_warn};

static bool count_or_inf(const struct cli_option *option, const char *text, struct error *error)
{
    endless = strcmp(text, "inf") == 0;
    return endless || cli_count(option, text, error);
}

static const struct cli_option options[] = {
    {"generations", 'n', "N", "go on for N generations (default 1), or inf", .parse = count_or_inf,
     .value = &generations},
    {"every", 0, "K", "write the start, every Kth generation and the last", .parse = cli_count,
     .value = &every, .min = 1},
    {"population", 'p', NULL, "write GENERATION<tab>POPULATION in place of each board",
     .parse = cli_flag, .value = &population_only},
    {"rule", 0, "RULE", "use this rule and its grid in place of the board's", .parse = option_rule,
     .value = &rule, .given = &rule_given},
    {"torus", 0, "WxH", "wrap the pattern into a torus of this size", .parse = cli_size,
     .value = &torus, .min = 1, .max = GRID_SIDE_LIMIT},
    {"engine", 0, "NAME", "what runs the plane; the result is the same", .parse = cli_choice,
     .value = &engine, .choice = life_engine_name},
    {"memory", 0, "SIZE", "the most for the engines, as in 500M (default: half of what there is)",
     .parse = cli_bytes, .value = &settings.memory, .min = 1},
    OPTION_TO(writer),
    OPTIONS_FOR_READING(reading),
    {0},
};

static const struct cli_tool tool = {
    .name = "lifestep",
    .operands = "[file ...]",
    .summary = "Advance Life boards.",
    .options = options,
    .examples = "lifestep -n 100 patterns/gun.lif | boardshow\n"
                "lifestep -n 1e12 -p patterns/gun.lif\n"
                "lifegen --size 50 --torus | lifestep -n inf --every 1 | boardshow\n",
};

static bool wrap_into_torus(struct board *board, struct error *error)
{
    struct grid grid = {.kind = GRID_TORUS, .width = torus.x, .height = torus.y};
    return life_rule_set_grid(&board->rule, grid, error) &&
           life_cells_replace(&board->cells,
                              life_cells_wrapped(board->cells, &board->rule.grid, error));
}

static bool write_present(struct universe *universe, struct board *board, struct error *error)
{
    if (population_only) {
        uint128 population;
        if (!universe_population(universe, &population, error))
            return false;
        bt_output_printf(cli_output(), "%" PRIu64 "\t%s\n", universe_generation(universe),
                         decimal(population).text);
    } else {
        cli_flush(); /* A large board would land on the progress line. */
        if (!universe_store(universe, board, error) || !cli_write_board(&writer, board, error))
            return false;
    }
    cli_flush();
    return true;
}

/* An interrupt ends it early, after it has written the generation reached. */
static bool run_to(struct universe *universe, struct board *board, uint64_t last,
                   struct error *error)
{
    uint64_t now = board->generation;
    if (every && !write_present(universe, board, error))
        return false;
    do {
        uint64_t before = now;
        if (!universe_step(universe, every ? MIN(every, last - now) : last - now, error))
            return false;
        now = universe_generation(universe);
        if ((!every || now > before) && !write_present(universe, board, error))
            return false;
    } while (now < last && !cli_interrupted());
    return true;
}

static bool run_board(struct board *board, void *universe, struct error *error)
{
    uint64_t last = UINT64_MAX;
    if (!endless && __builtin_add_overflow(board->generation, generations, &last))
        return FAIL(error, "the generation count would pass 2^64 - 1");
    if ((torus.x && !wrap_into_torus(board, error)) || !universe_load(universe, board, error))
        return false;
    cells_free(board->cells); /* The universe has its own. */
    board->cells = NULL;
    if (!endless)
        universe_aim(universe, last);
    board->in_series |= every > 0;
    bool only_passing = cli_interrupted();
    cli_defer_interrupts(true);
    bool done = run_to(universe, board, last, error);
    cli_defer_interrupts(false);
    if (done && cli_interrupted() && !only_passing) {
        cli_note("interrupted at generation %" PRIu64, universe_generation(universe));
        if (!in_place)
            cli_exit();
    }
    return done;
}

static bool run_input(struct input *input, void *universe, struct error *error)
{
    in_place = cli_output_replaces(input);
    return boards_each(input, &reading, run_board, universe, error);
}

int main(int argc, char **argv)
{
    char **paths = cli_start(&tool, argc, argv);
    if (torus.x && grid_is_bounded(&rule.grid))
        cli_usage_error("--torus and --rule both name a grid");
    reading.rule = rule_given ? &rule : NULL;
    cli_allow_in_place(!population_only);
    writer.path = cli_output_path();
    settings.engine = (enum engine_choice)engine;
    settings.threads = cli_threads();
    settings.monitor = cli_monitor();
    struct error error;
    struct universe *universe = universe_new(&settings, &error);
    if (!universe)
        cli_fail(&error);
    cli_each_input(paths, run_input, universe);
    universe_free(universe);
    return cli_finish();
}
