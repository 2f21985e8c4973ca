/* lifesolve: find parents, oscillators and spaceships, by rows or with a SAT solver. */
#include <math.h>

#include "cli/cli.h"
#include "cli/life_options.h"
#include "cli/life_rows.h"
#include "cli/life_sat.h"
#include "life/cells/symmetry.h"

static struct read_settings reading = {.warn = cli_warn, .rules = &cli_rules};
static struct board_writer writer = {.warn = cli_warn};
static struct cli_sat_settings sat = {.most_cells = UINT64_MAX, .writer = &writer};
static struct cli_row_settings rows = {.interval = 60, .writer = &writer};
static struct life_ship_question ship = {.shard = 1, .shards = 1};

static struct rule rule;
static uint64_t generations = 1, margin = 4, period;
static struct cli_pair box, shift;
static size_t symmetry;
static const char *template;
static double seconds = INFINITY;
static struct {
    bool rule, generations, margin, motion, for_sat, for_rows;
} given;

static const struct cli_option options[] = {
    {"generations", 'n', "N", "go N generations back (default 1)", .parse = cli_count,
     .value = &generations, .given = &given.generations, .min = 1, .max = SPACETIME_CELL_LIMIT},
    {"margin", 'm', "M", "stay within M cells of the board or the template (default 4)",
     .parse = cli_count, .value = &margin, .given = &given.margin, .max = SPACETIME_CELL_LIMIT},
    {"width", 0, "W", "search by rows for a ship of any length, W cells wide", .parse = cli_count,
     .value = &ship.width, .min = 1},
    {"box", 0, "WxH", "search this box for an oscillator or ship", .parse = cli_size, .value = &box,
     .min = 1, .max = SPACETIME_CELL_LIMIT},
    {"template", 0, "FILE", "fill in the open cells of this template", .parse = cli_text,
     .value = &template},
    {"period", 0, "P", "its exact period", .parse = cli_count, .value = &period,
     .given = &given.motion, .min = 1, .max = SPACETIME_CELL_LIMIT},
    {"shift", 0, "DX,DY", "how far it moves in a period (default 0,0)", .parse = cli_offset,
     .value = &shift, .given = &given.motion},
    {"symmetry", 0, "NAME", "its symmetry about the middle", .parse = cli_choice,
     .value = &symmetry, .given = &given.motion, .choice = life_symmetry_name},
    {"rule", 0, "RULE", "use this rule and its grid (default: the board's, or B3/S23)",
     .parse = option_rule, .value = &rule, .given = &given.rule},
    {"time", 0, "SECONDS", "give up on a question after this long", .parse = cli_real,
     .value = &seconds},

    {"gutter", 0, NULL, "rows: mirror the ship about an empty middle column", .parse = cli_flag,
     .value = &ship.gutter, .given = &given.for_rows},
    {"partial", 0, NULL, "rows: if there is no ship, write the longest partial result",
     .parse = cli_flag, .value = &rows.partial, .given = &given.for_rows},
    {"memory", 0, "SIZE", "rows: the most to use, as in 500M (default: half of what there is)",
     .parse = cli_bytes, .value = &rows.memory, .given = &given.for_rows, .min = 1},
    {"checkpoint", 0, "FILE", "rows: save the search here, and resume it from here",
     .parse = cli_text, .value = &rows.checkpoint, .given = &given.for_rows},
    {"save-every", 0, "SECONDS", "rows: how often to save the search (default 60)",
     .parse = cli_real, .value = &rows.interval, .given = &given.for_rows},
    {"shard", 0, "I/N", "rows: search only part I of N", .parse = option_shard, .value = &ship,
     .given = &given.for_rows},

    {"all", 0, NULL, "write every answer once", .parse = cli_flag, .value = &sat.all,
     .given = &given.for_sat},
    {"max-population", 0, "N", "accept no answer with more than N cells", .parse = cli_count,
     .value = &sat.most_cells, .given = &given.for_sat},
    {"fewest", 0, NULL, "find the answer with the fewest cells", .parse = cli_flag,
     .value = &sat.fewest, .given = &given.for_sat},
    {"solver", 0, "COMMAND", "run this SAT solver (default: cadical or kissat)", .parse = cli_text,
     .value = &sat.solver, .given = &given.for_sat},
    {"dimacs", 0, NULL, "write the formula, and run no solver", .parse = cli_flag,
     .value = &sat.dimacs, .given = &given.for_sat},
    OPTION_TO(writer),
    OPTIONS_FOR_READING(reading),
    {0},
};

static const struct cli_tool tool = {
    .name = "lifesolve",
    .operands = "[file ...]",
    .summary = "Find a parent of each Life board, or search for a spaceship or an oscillator.",
    .options = options,
    .examples = "lifesolve patterns/acorn.lif | lifestep | boardshow\n"
                "lifesolve --width 13 --symmetry D2 --period 4 --shift 0,1 | lifeinfo\n"
                "lifesolve --box 8x8 --period 4 | boardshow\n"
                "lifesolve --all --box 6x6 --period 1 --max-population 8 | lifeinfo --census\n",
};

static void check_question(char **paths)
{
    const char *search = ship.width ? "--width" : box.x ? "--box" : template ? "--template" : NULL;
    if (!!ship.width + !!box.x + !!template > 1)
        cli_usage_error("--width, --box and --template are three searches: choose one");
    if (!search && given.motion)
        cli_usage_error("--period, --shift and --symmetry need --width, --box or --template");
    if (search && !period && (!template || shift.x || shift.y))
        cli_usage_error("%s needs --period", template ? "--shift" : search);
    if (search && (given.generations || (given.margin && !template) || *paths))
        cli_usage_error("%s reads no boards, so files%s have no use", search,
                        template ? " and -n" : ", -n and --margin");
}

static void check_method(void)
{
    if (ship.width && given.for_sat)
        cli_usage_error("--width uses no SAT solver, so it takes none of --all, --max-population, "
                        "--fewest, --solver and --dimacs");
    if (!ship.width && given.for_rows)
        cli_usage_error(
            "--gutter, --partial, --memory, --checkpoint, --save-every and --shard need --width");
    if (sat.dimacs && sat.fewest)
        cli_usage_error(
            "--fewest takes many formulas, and --dimacs writes one: use --max-population");
    if (sat.dimacs && sat.all)
        cli_usage_error("--dimacs runs no solver, so --all has no use");
}

int main(int argc, char **argv)
{
    rule = rule_conway();
    char **paths = cli_start(&tool, argc, argv);
    check_question(paths);
    check_method();
    const struct rule of_boards = rule;
    reading.rule = given.rule ? &of_boards : NULL;
    if (rule.family == LIFE_HISTORY)
        rule = life_rule_base(&rule);
    writer.path = cli_output_path();
    sat.seconds = rows.seconds = seconds;
    ship.rule = rule;
    ship.motion = (struct motion){period, shift.x, shift.y};
    ship.symmetry = symmetry;
    struct box_question question = {rule, box.x, box.y, ship.motion, symmetry, .margin = margin};
    if (ship.width)
        cli_search_rows(&rows, &ship);
    else if (box.x)
        cli_search_box(&sat, &question);
    else if (template)
        cli_fill_template(&sat, question, template);
    else
        cli_find_ancestors(&sat, generations, margin, paths, &reading);
    return cli_finish();
}
