#include <limits.h>
#include <math.h>
#include <stdio.h>

#include "base/number_internal.h"
#include "cli/folders.h"
#include "lem/solver/routes.h"

enum { DEFAULT_SECONDS = 10 };

static struct lem_solver_settings settings = {.nodes = UINT64_MAX};
static uint64_t max_skills = INT_MAX;
static bool time_given, nodes_given, all_routes, verbose;

static const char *skill_choice(size_t index)
{
    return index < SKILL_COUNT ? lem_skill_name((enum skill)index) : NULL;
}

static bool parse_forbidden(const struct cli_option *option, const char *text, struct error *error)
{
    for (;; text++) {
        char name[40];
        size_t length = strcspn(text, ","), index;
        snprintf(name, sizeof name, "%.*s", (int)MIN(length, sizeof name), text);
        enum skill skill;
        if (lem_skill_named(name, &skill))
            index = skill;
        else if (!cli_choice(&(struct cli_option){.choice = option->choice, .value = &index}, name,
                             error))
            return false;
        settings.forbidden |= 1u << index;
        if (!*(text += length))
            return true;
    }
}

static const struct cli_option options[] = {
    {"time", 0, "SECONDS", "give each level this long (default: 10, or no limit with --nodes)",
     .parse = cli_real, .value = &settings.seconds, .given = &time_given, .max = INT_MAX},
    {"nodes", 0, "N", "try at most N plans; the result is then reproducible", .parse = cli_count,
     .value = &settings.nodes, .given = &nodes_given, .min = 1},
    {"seed", 0, "S", "seed the search (default: 0)", .parse = cli_count, .value = &settings.seed},
    {"best", 0, NULL, "go on for the most saved, then the fewest skills", .parse = cli_flag,
     .value = &settings.best},
    {"routes", 0, NULL, "write a level for each different solution, cheapest first",
     .parse = cli_flag, .value = &all_routes},
    {"forbid", 0, "SKILL", "do without SKILL; may be repeated", .parse = parse_forbidden,
     .choice = skill_choice},
    {"max-skills", 0, "N", "use at most N assignments", .parse = cli_count, .value = &max_skills,
     .max = INT_MAX},
    {"keep", 0, NULL, "complete the level's own assignments", .parse = cli_flag,
     .value = &settings.keep},
    {"verbose", 'v', NULL, "say what a solution saves, and what it took", .parse = cli_flag,
     .value = &verbose},
    {0},
};

static const struct cli_tool tool = {
    .name = "lemsolve",
    .operands = "[level | folder ...]",
    .summary = "Search for assignments that win a lemming level, and write the level with them.",
    .options = options,
    .examples = "lemsolve level.json | lemsim --every 4 | boardshow -o solution.gif\n"
                "lemsolve --forbid builder level.json     # is there a back route?\n"
                "lemsolve --routes -v level.json >routes.json\n"
                "lemsolve --best --time 60 level.json -o level.json\n",
    .always_answers = true,
};

static void describe(const struct level *level, const struct json *document,
                     const struct lem_solution *solution, const char *verdict)
{
    size_t skills = solution->plan.count;
    cli_note("%s:%lu: %s after %s node%s: %s saves %d of %d, and needs %d; it has %zu assignment%s",
             document->file, document->line, verdict, decimal(solution->nodes).text,
             solution->nodes == 1 ? "" : "s",
             solution->is_own ? "the level keeps its plan, which" : "the plan", solution->saved,
             level->lemmings, level->target, skills, skills == 1 ? "" : "s");
}

static void describe_miss(const struct json *document, const struct lem_near_miss *miss)
{
    if (*miss->losses.text)
        cli_note("%s:%lu: of the rest, %s", document->file, document->line, miss->losses.text);
    if (*miss->advice.text)
        cli_note("%s:%lu: %s", document->file, document->line, miss->advice.text);
}

static void report(const struct level *level, const struct json *document,
                   const struct lem_solution *solution)
{
    lem_level_write(document, &solution->plan, cli_output());
    cli_flush();
    if (solution->proof.obstacle) {
        cli_note("%s:%lu: impossible: %s", document->file, document->line, solution->proof.why);
        cli_raise_status(CLI_NO);
    } else if (!solution->solved) {
        describe(level, document, solution, "unsolved");
        describe_miss(document, &solution->miss);
        cli_raise_status(CLI_OUT_OF_BUDGET);
    } else if (verbose || cli_interrupted()) {
        describe(level, document, solution, "solved");
    }
}

static void report_route(const struct level *level, const struct json *document,
                         const struct lem_route *route, int number)
{
    lem_level_write(document, &route->plan, cli_output());
    cli_flush();
    if (!verbose)
        return;
    char against[40] = "";
    if (route->nearest >= 0)
        snprintf(against, sizeof against, "unlike route %d, ", route->nearest + 1);
    cli_note("%s:%lu: route %d%s saves %d of %d with %zu assignment%s%s%s%s", document->file,
             document->line, number, route->is_own ? ", the level's own," : "", route->saved,
             level->lemmings, route->plan.count, route->plan.count == 1 ? "" : "s",
             separator_if_needed(&route->contrast, ": "), against, route->contrast.text);
}

static bool write_routes(const struct level *level, const struct json *document,
                         struct error *error)
{
    struct lem_routes routes = {0};
    bool ok = lem_routes_find(&routes, level, &settings, error);
    if (ok && !routes.count)
        report(level, document, &routes.first);
    for (int i = 0; ok && i < routes.count; i++)
        report_route(level, document, &routes.items[i], i + 1);
    lem_routes_clear(&routes);
    return ok;
}

static bool write_solution(const struct level *level, const struct json *document,
                           struct error *error)
{
    struct lem_solution solution = {0};
    bool ok = lem_level_solve(level, &settings, &solution, error);
    if (ok)
        report(level, document, &solution);
    plan_clear(&solution.plan);
    return ok;
}

static bool solve_level(struct level *level, const struct json *document, void *context,
                        struct error *error)
{
    (void)context;
    if (cli_interrupted()) {
        lem_level_write(document, &level->plan, cli_output());
        return true;
    }
    cli_defer_interrupts(true);
    bool ok = (all_routes ? write_routes : write_solution)(level, document, error);
    cli_defer_interrupts(settings.keep_own_plan);
    return ok;
}

/* A file that is being replaced is read to its end even after an interrupt, and its untried levels
 * are written as they came. The result is then complete. */
static bool solve_levels(struct input *input, void *context, struct error *error)
{
    settings.keep_own_plan = cli_output_replaces(input);
    cli_defer_interrupts(settings.keep_own_plan);
    const struct level_stream stream = {solve_level, cli_report, context,
                                        settings.keep_own_plan ? NULL : settings.monitor};
    return levels_each(input, &stream, error);
}

int main(int argc, char **argv)
{
    char **paths = cli_start(&tool, argc, argv);
    cli_allow_in_place(true);
    if (all_routes && settings.best)
        cli_usage_error("--routes and --best cannot be used together");
    if (!time_given)
        settings.seconds = nodes_given ? INFINITY : DEFAULT_SECONDS;
    settings.max_skills = (int)max_skills;
    settings.monitor = cli_monitor();
    struct error error;
    if (!(settings.pool = bt_pool_new(cli_threads(), &error)))
        cli_fail(&error);
    cli_each_input_or_folder(paths, ".json", solve_levels, NULL);
    bt_pool_free(settings.pool);
    return cli_finish();
}
