/* lifesolve: find parents, oscillators and spaceships with a SAT solver. */
#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>

#include "base/clock.h"
#include "cli/cli.h"
#include "cli/life_options.h"
#include "life/cells/symmetry.h"
#include "life/solver/solve.h"

enum { DEFAULT_MARGIN = 4 };

static struct ancestor_question ancestor = {.generations = 1, .margin = DEFAULT_MARGIN};
static struct periodic_question periodic;
static struct life_solving solving = {.most_cells = UINT64_MAX};
static struct cli_pair box, shift;
static const char *solver_command;
static double seconds = INFINITY;
static bool dimacs, rule_given, about_ancestors, about_boxes;
static struct read_settings reading = {.warn = cli_warn, .rules = &cli_rules};
static struct board_writer writer = {.warn = cli_warn};

static const struct cli_option options[] = {
    {"generations", 'n', "N", "go N generations back (default 1)", .parse = cli_count,
     .value = &ancestor.generations, .given = &about_ancestors, .min = 1,
     .max = SPACETIME_CELL_LIMIT},
    {"margin", 'm', "M", "stay within M cells of the pattern's bounding box (default 4)",
     .parse = cli_count, .value = &ancestor.margin, .given = &about_ancestors,
     .max = SPACETIME_CELL_LIMIT},
    {"box", 0, "WxH", "read nothing, and search this box for an oscillator or ship",
     .parse = cli_size, .value = &box, .min = 1, .max = SPACETIME_CELL_LIMIT},
    {"period", 0, "P", "its exact period", .parse = cli_count, .value = &periodic.motion.period,
     .given = &about_boxes, .min = 1, .max = SPACETIME_CELL_LIMIT},
    {"shift", 0, "DX,DY", "how far it moves in a period (default 0,0)", .parse = cli_offset,
     .value = &shift, .given = &about_boxes},
    {"symmetry", 0, "NAME", "its symmetry about the middle of the box", .parse = cli_choice,
     .value = &periodic.symmetry, .given = &about_boxes, .choice = life_symmetry_name},
    {"max-population", 0, "N", "accept no answer with more than N cells", .parse = cli_count,
     .value = &solving.most_cells},
    {"fewest", 0, NULL, "find the answer with the fewest cells", .parse = cli_flag,
     .value = &solving.fewest},
    {"rule", 0, "RULE", "use this rule and its grid (default: the board's, or B3/S23)",
     .parse = option_rule, .value = &periodic.rule, .given = &rule_given},
    {"time", 0, "SECONDS", "give up on a question after this long", .parse = cli_real,
     .value = &seconds},
    {"solver", 0, "COMMAND", "run this SAT solver (default: cadical or kissat)", .parse = cli_text,
     .value = &solver_command},
    {"dimacs", 0, NULL, "write the formula, and run no solver", .parse = cli_flag,
     .value = &dimacs},
    OPTION_TO(writer),
    OPTIONS_FOR_READING(reading),
    {0},
};

static const struct cli_tool tool = {
    .name = "lifesolve",
    .operands = "[file ...]",
    .summary = "Find a parent of each Life board, or search a box for an oscillator or spaceship.",
    .options = options,
    .examples = "lifesolve patterns/acorn.lif | lifestep | boardshow\n"
                "lifesolve -n 2 --fewest --time 60 patterns/glider.lif\n"
                "lifesolve --box 16x6 --period 3 --shift 0,1 | lifeinfo\n",
};

static void kill_solver(void)
{
    life_sat_solver_kill(solving.solver);
}

static bool write_formula(struct spacetime *spacetime, struct error *error)
{
    static bool written;
    if (written)
        return FAIL(error, "--dimacs writes one formula, and this is a second board");
    life_spacetime_limit_population(spacetime, solving.most_cells);
    if ((written = life_formula_check(&spacetime->formula, error)))
        life_spacetime_write(spacetime, cli_output());
    return written;
}

/* After an interrupt, the smallest answer so far is still written. */
static void begin_question(void)
{
    solving.budget = (struct sat_budget){bt_clock_seconds() + seconds, cli_monitor()};
    cli_defer_interrupts(true);
}

static bool end_question(bool done, const char *place, const struct life_answer *answer,
                         const struct board *board, struct error *error)
{
    cli_defer_interrupts(false);
    done = done && (!answer->board.cells || cli_write_board(&writer, board, error));
    cli_flush();
    if (done && answer->verdict == SAT_UNKNOWN) {
        cli_note("%s%s %s", place, cli_interrupted() ? "interrupted" : "gave up",
                 answer->board.cells ? "before the answer was proved the smallest"
                                     : "without an answer");
        cli_answer(CLI_OUT_OF_BUDGET);
    }
    if (done && answer->verdict == SAT_UNSATISFIABLE)
        cli_answer(CLI_NO);
    if (done && cli_interrupted())
        cli_exit();
    return done;
}

struct phrase {
    char text[64];
};

static struct phrase population_bound(void)
{
    struct phrase phrase = {""};
    if (solving.most_cells != UINT64_MAX)
        snprintf(phrase.text, sizeof phrase.text, " of at most %" PRIu64 " cells",
                 solving.most_cells);
    return phrase;
}

static void explain_no_ancestor(const char *place, const struct life_answer *answer)
{
    struct phrase sought = {"parent"};
    const char *garden = ancestor.generations == 1 ? "a Garden of Eden: " : "";
    if (ancestor.generations > 1)
        snprintf(sought.text, sizeof sought.text, "ancestor %" PRIu64 " generations back",
                 ancestor.generations);
    if (answer->proof == PROVED_NO_MORE)
        cli_note("%sno %s%s within a margin of %" PRIu64, place, sought.text,
                 population_bound().text, ancestor.margin);
    else
        cli_note("%s%sit has no %s%s", place, garden, sought.text,
                 answer->proof == PROVED_ORPHAN ? ", whatever surrounds it"
                 : answer->proof == PROVED_ON_GRID
                     ? " on this grid"
                     : " of any size, while the cells around it are dead");
}

struct source_of_boards {
    struct input *input;
    uint64_t count;
};

static bool solve_board(struct board *board, void *context, struct error *error)
{
    struct source_of_boards *source = context;
    ancestor.target = board;
    if (dimacs) {
        struct spacetime spacetime;
        bool done =
            life_ancestor_encode(&ancestor, &spacetime, error) && write_formula(&spacetime, error);
        life_spacetime_clear(&spacetime);
        return done;
    }
    char place[256];
    snprintf(place, sizeof place, "%.200s: board %" PRIu64 ": ", input_name(source->input),
             ++source->count);
    struct life_answer answer;
    begin_question();
    bool done = life_solve_ancestor(&solving, &ancestor, &answer, error);
    if (done && answer.verdict == SAT_UNSATISFIABLE)
        explain_no_ancestor(place, &answer);
    struct board named = *board; /* The answer takes on its name and comments. */
    named.cells = answer.board.cells;
    named.generation = answer.board.generation;
    done = end_question(done, place, &answer, &named, error);
    board_clear(&answer.board);
    return done;
}

static bool solve_input(struct input *input, void *context, struct error *error)
{
    (void)context;
    return boards_each(input, &reading, solve_board, &(struct source_of_boards){.input = input},
                       error);
}

static bool search_box(struct error *error)
{
    periodic.width = box.x;
    periodic.height = box.y;
    periodic.motion.dx = shift.x;
    periodic.motion.dy = shift.y;
    cli_output(); /* A bad -o should not wait for a long job. */
    if (dimacs) {
        struct spacetime spacetime;
        bool done =
            life_periodic_encode(&periodic, &spacetime, error) && write_formula(&spacetime, error);
        life_spacetime_clear(&spacetime);
        return done;
    }
    struct life_answer answer;
    begin_question();
    bool done = life_solve_periodic(&solving, &periodic, &answer, error);
    if (done && answer.verdict == SAT_UNSATISFIABLE)
        cli_note("the box holds no such %s%s",
                 motion_moves(periodic.motion) ? "spaceship"
                 : periodic.motion.period > 1  ? "oscillator"
                                               : "still life",
                 population_bound().text);
    done = end_question(done, "", &answer, &answer.board, error);
    board_clear(&answer.board);
    return done;
}

static void check_usage(char **paths)
{
    if (box.x ? !periodic.motion.period : about_boxes)
        cli_usage_error(box.x ? "--box needs --period"
                              : "--period, --shift and --symmetry need --box");
    if (box.x && (about_ancestors || *paths))
        cli_usage_error("--box reads no boards, so files, -n and --margin have no use");
    if (dimacs && solving.fewest)
        cli_usage_error(
            "--fewest takes many formulas, and --dimacs writes one: use --max-population");
}

int main(int argc, char **argv)
{
    periodic.rule = rule_conway();
    char **paths = cli_start(&tool, argc, argv);
    check_usage(paths);
    reading.rule = rule_given ? &periodic.rule : NULL;
    cli_allow_in_place(!dimacs);
    writer.path = cli_output_path();
    struct error error;
    if (!dimacs && !(solving.solver = life_sat_solver_new(solver_command, &error)))
        cli_fail(&error);
    signal(SIGCHLD, SIG_DFL);
    cli_on_abort(dimacs ? NULL : kill_solver);
    if (!box.x)
        cli_each_input(paths, solve_input, NULL);
    else if (!search_box(&error))
        cli_report(&error);
    cli_on_abort(NULL);
    life_sat_solver_free(solving.solver);
    return cli_finish();
}
