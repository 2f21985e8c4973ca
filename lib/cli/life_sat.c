#include "cli/life_sat.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

#include "cli/cli.h"
#include "cli/life_io.h"
#include "life/solver/periodicity.h"
#include "life/solver/solve.h"

static struct sat_solver *solver; /* for the signal handler */

struct sat_job {
    const struct cli_sat_settings *settings;
    struct life_solver_settings solving;
    struct ancestor_question ancestor;
    const struct read_settings *reading;
    char place[256]; /* where the question stands in the input, for messages */
    struct input *input;
    uint64_t board_count;
};

static void kill_solver(void)
{
    life_sat_solver_kill(solver);
}

/* An ancestor takes on its board's name and comments. */
static bool write_answer(const struct board *answer, void *context, struct error *error)
{
    const struct sat_job *job = context;
    struct board named = job->ancestor.target ? *job->ancestor.target : *answer;
    named.cells = answer->cells;
    named.generation = answer->generation;
    named.in_series |= job->settings->all;
    bool done = cli_write_board(job->settings->writer, &named, error);
    cli_flush();
    return done;
}

static void start_job(struct sat_job *job, const struct cli_sat_settings *settings)
{
    struct error error;
    bool needs_solver = !settings->all || settings->fewest || settings->solver;
    if (!settings->dimacs && !(solver = life_sat_solver_new(settings->solver, &error)) &&
        needs_solver)
        cli_fail(&error);
    signal(SIGCHLD, SIG_DFL);
    cli_on_abort(solver ? kill_solver : NULL);
    *job = (struct sat_job){
        .settings = settings,
        .solving = {.solver = solver,
                    .most_cells = settings->most_cells,
                    .fewest = settings->fewest,
                    .visit = settings->all ? write_answer : NULL,
                    .context = job,
                    .enumerates_outside = settings->solver},
    };
}

static void end_job(void)
{
    cli_on_abort(NULL);
    life_sat_solver_free(solver);
    solver = NULL;
}

/* Clears the spacetime. `is_encoded` is false after a failure. */
static bool write_formula(const struct sat_job *job, bool is_encoded, struct spacetime *spacetime,
                          struct error *error)
{
    if (is_encoded)
        life_spacetime_limit_population(spacetime, job->solving.most_cells);
    bool done = is_encoded && life_formula_check(&spacetime->formula, error);
    if (done)
        life_spacetime_write(spacetime, cli_output());
    life_spacetime_clear(spacetime);
    return done;
}

/* After an interrupt, the smallest answer so far is still written. */
static void begin_question(struct sat_job *job)
{
    job->solving.budget =
        (struct sat_budget){bt_clock_seconds() + job->settings->seconds, cli_monitor(), 0};
    cli_defer_interrupts(true);
}

static bool end_question(struct sat_job *job, bool done, struct life_answer *answer,
                         struct error *error)
{
    cli_defer_interrupts(false);
    done = done && (!answer->board.cells || write_answer(&answer->board, job, error));
    if (done && answer->verdict == SAT_UNKNOWN) {
        cli_note("%s%s %s", job->place, cli_interrupted() ? "interrupted" : "gave up",
                 answer->count         ? "before all the answers were found"
                 : answer->board.cells ? "before the answer was proved the smallest"
                                       : "without an answer");
        cli_raise_status(CLI_OUT_OF_BUDGET);
    }
    if (done && answer->verdict == SAT_UNSATISFIABLE)
        cli_raise_status(CLI_NO);
    board_clear(&answer->board);
    if (done && cli_interrupted())
        cli_exit();
    return done;
}

struct phrase {
    char text[64];
};

static struct phrase population_bound(const struct sat_job *job)
{
    struct phrase phrase = {""};
    if (job->solving.most_cells != UINT64_MAX)
        snprintf(phrase.text, sizeof phrase.text, " of at most %" PRIu64 " cells",
                 job->solving.most_cells);
    return phrase;
}

static void explain_no_ancestor(const struct sat_job *job, const struct life_answer *answer)
{
    uint64_t generations = job->ancestor.generations;
    struct phrase sought = {"parent"};
    if (generations > 1)
        snprintf(sought.text, sizeof sought.text, "ancestor %" PRIu64 " generations back",
                 generations);
    if (answer->proof == PROVED_NO_MORE)
        cli_note("%sno %s%s within a margin of %" PRIu64, job->place, sought.text,
                 population_bound(job).text, job->ancestor.margin);
    else
        cli_note("%s%sit has no %s%s", job->place, generations == 1 ? "a Garden of Eden: " : "",
                 sought.text,
                 answer->proof == PROVED_ORPHAN ? ", whatever surrounds it"
                 : answer->proof == PROVED_ON_GRID
                     ? " on this grid"
                     : " of any size, while the cells around it are dead");
}

static bool solve_board(struct board *board, void *context, struct error *error)
{
    struct sat_job *job = context;
    if (board->rule.family == LIFE_HISTORY && !life_board_has_walls(board) &&
        !life_board_drop_marks(board, error))
        return false;
    job->ancestor.target = board;
    if (job->settings->dimacs) {
        struct spacetime spacetime;
        return job->board_count++
                   ? FAIL(error, "--dimacs writes one formula, and this is a second board")
                   : write_formula(job, life_ancestor_encode(&job->ancestor, &spacetime, error),
                                   &spacetime, error);
    }
    snprintf(job->place, sizeof job->place, "%.200s: board %" PRIu64 ": ", input_name(job->input),
             ++job->board_count);
    struct life_answer answer;
    begin_question(job);
    bool done = life_solve_ancestor(&job->solving, &job->ancestor, &answer, error);
    if (done && answer.verdict == SAT_UNSATISFIABLE)
        explain_no_ancestor(job, &answer);
    return end_question(job, done, &answer, error);
}

static bool solve_input(struct input *input, void *context, struct error *error)
{
    struct sat_job *job = context;
    job->input = input;
    if (!job->settings->dimacs)
        job->board_count = 0;
    return boards_each(input, job->reading, solve_board, job, error);
}

void cli_find_ancestors(const struct cli_sat_settings *settings, uint64_t generations,
                        uint64_t margin, char **paths, const struct read_settings *reading)
{
    struct sat_job job;
    start_job(&job, settings);
    job.ancestor = (struct ancestor_question){.generations = generations, .margin = margin};
    job.reading = reading;
    cli_allow_in_place(!settings->dimacs);
    cli_each_input(paths, solve_input, &job);
    end_job();
}

const char *cli_motion_name(struct motion motion)
{
    return motion_moves(motion) ? "spaceship"
           : motion.period > 1  ? "oscillator"
           : motion.period      ? "still life"
                                : "pattern";
}

bool cli_refuse_speed(const struct rule *rule, struct motion motion)
{
    const char *limit = life_speed_limit_broken(rule, motion);
    if (limit) {
        cli_note("%s", limit);
        cli_raise_status(CLI_NO);
    }
    return limit;
}

static bool solve_box(struct sat_job *job, const struct box_question *question, struct error *error)
{
    struct spacetime spacetime;
    if (job->settings->dimacs)
        return write_formula(job, life_box_encode(question, &spacetime, error), &spacetime, error);
    struct life_answer answer;
    begin_question(job);
    bool done = life_solve_box(&job->solving, question, &answer, error);
    const char *name = cli_motion_name(question->motion);
    if (done && answer.verdict == SAT_UNSATISFIABLE && question->template)
        cli_note("no %s%s fits the template, within a margin of %" PRIu64, name,
                 population_bound(job).text, question->margin);
    else if (done && answer.verdict == SAT_UNSATISFIABLE)
        cli_note("the box holds no such %s%s", name, population_bound(job).text);
    return end_question(job, done, &answer, error);
}

void cli_search_box(const struct cli_sat_settings *settings, const struct box_question *question)
{
    struct error error;
    if (!life_box_validate(question, &error))
        cli_fail(&error);
    if (!settings->dimacs && cli_refuse_speed(&question->rule, question->motion))
        return;
    struct sat_job job;
    start_job(&job, settings);
    cli_output(); /* A bad -o should not wait for a long job. */
    if (!solve_box(&job, question, &error))
        cli_report(&error);
    end_job();
}

void cli_fill_template(const struct cli_sat_settings *settings, struct box_question question,
                       const char *path)
{
    struct error error;
    struct life_template template = {0};
    cli_protect(path);
    struct input *input = input_open(path, &error);
    bool is_read = input && life_template_read(input, &template, &error);
    input_close(input);
    question.template = &template;
    question.width = template.width;
    question.height = template.height;
    if (is_read)
        cli_search_box(settings, &question);
    else
        cli_report(&error);
    life_template_clear(&template);
}
