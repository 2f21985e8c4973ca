#include "cli/life_rows.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/number_internal.h"
#include "base/random.h"
#include "cli/cli.h"
#include "cli/life_io.h"
#include "cli/life_sat.h"
#include "life/solver/rows/checkpoint.h"

/* A shorter search is quickly run again, so it leaves no file unasked. */
static const double seconds_worth_saving = 10;

struct row_job {
    const struct cli_row_settings *settings;
    const struct life_ship_question *question;
    struct life_ship_title title;
    struct life_row_search *search;
    struct life_row_progress *progress;
    char *path; /* of the checkpoint, or NULL */
    double started;
    bool is_saved; /* There is a checkpoint at the path. */
};

bool option_shard(const struct cli_option *option, const char *text, struct error *error)
{
    struct life_ship_question *question = option->value;
    return (bt_scan_unsigned(&text, &question->shard) && *text++ == '/' &&
            bt_scan_unsigned(&text, &question->shards) && !*text && question->shard >= 1 &&
            question->shard <= question->shards && question->shards <= LIFE_SHARD_LIMIT) ||
           FAIL(error, "expected I/N, with I from 1 to N and N at most %d", LIFE_SHARD_LIMIT);
}

/* As the XDG Base Directory Specification has it. NULL without a home. */
static char *default_path(const char *title)
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    bool has_state = state && *state == '/';
    if (!has_state && !(home && *home))
        return NULL;
    uint64_t hash = 0;
    for (; *title; title++)
        hash = hash_pair(hash, (unsigned char)*title);
    char *path;
    return asprintf(&path, "%s%s/boardtools/lifesolve-%016" PRIx64, has_state ? state : home,
                    has_state ? "" : "/.local/state", hash) < 0
               ? NULL
               : path;
}

/* A failure shows when the file is opened. */
static void make_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

static bool resume(struct row_job *job, int width, struct error *error)
{
    struct stat status;
    if (!job->path || stat(job->path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size)
        return true;
    struct input *input = input_open(job->path, error);
    job->is_saved =
        input && life_checkpoint_read(job->title.text, width, input, job->progress, error);
    input_close(input);
    if (job->is_saved && !job->settings->checkpoint)
        cli_note("resuming from %s", job->path);
    return job->is_saved;
}

static bool save(struct row_job *job, struct error *error)
{
    bool is_asked_for = job->settings->checkpoint;
    bool is_due =
        is_asked_for || job->is_saved ||
        bt_clock_seconds() - job->started >= MIN(seconds_worth_saving, job->settings->interval);
    if (!job->path || !is_due || !job->progress->is_shared_out)
        return true;
    if (!is_asked_for)
        make_folders(job->path);
    struct output *output = output_open(job->path, error);
    if (!output)
        return false;
    life_checkpoint_write(job->title.text, job->progress, output);
    if (!output_close(output, error))
        return false;
    return job->is_saved = true;
}

/* A named checkpoint is first saved at once, so that a bad name does not wait for a long job. A
 * later failure is no reason to give the search up. */
static bool run(struct row_job *job, enum life_row_outcome *outcome, struct error *error)
{
    const struct cli_row_settings *settings = job->settings;
    struct life_row_limits limits = {job->started + (settings->checkpoint ? 0 : settings->interval),
                                     job->started + settings->seconds, cli_monitor()};
    for (bool must_save = settings->checkpoint;; must_save = false) {
        if (!life_row_search_run(job->search, &limits, outcome, error))
            return false;
        if (*outcome != LIFE_ROWS_PAUSED)
            return true;
        if (!save(job, error)) {
            if (must_save)
                cli_fail(error);
            cli_warn(error);
        }
        limits.pause = bt_clock_seconds() + settings->interval;
    }
}

static bool write_result(const struct row_job *job, struct error *error)
{
    if (!job->progress->has_ship && !job->settings->partial)
        return true;
    struct board board;
    bool done = life_ship_draw(job->question, job->progress, &board, error) &&
                (!board.cells || cli_write_board(job->settings->writer, &board, error));
    board_clear(&board);
    cli_flush();
    return done;
}

static void explain(const struct row_job *job, enum life_row_outcome outcome)
{
    const struct life_ship_question *question = job->question;
    const char *name = cli_motion_name(question->motion);
    if (outcome == LIFE_ROWS_SHIP)
        return;
    cli_raise_status(outcome == LIFE_ROWS_EXHAUSTED ? CLI_NO : CLI_OUT_OF_BUDGET);
    if (outcome == LIFE_ROWS_EXHAUSTED && question->shards > 1)
        cli_note("shard %" PRIu64 " of %" PRIu64 " holds no such %s", question->shard,
                 question->shards, name);
    else if (outcome == LIFE_ROWS_EXHAUSTED)
        cli_note("a width of %" PRIu64 " holds no such %s, of any length", question->width, name);
    else
        cli_note("%s without an answer", outcome == LIFE_ROWS_OUT_OF_MEMORY
                                             ? "ran out of the memory that --memory allows,"
                                         : cli_interrupted() ? "interrupted"
                                                             : "gave up");
}

/* The checkpoint comes first, as writing the result can end the tool. */
static void finish(struct row_job *job, bool has_run, enum life_row_outcome outcome)
{
    struct error error;
    bool is_over = has_run && (outcome == LIFE_ROWS_SHIP || outcome == LIFE_ROWS_EXHAUSTED);
    bool is_named = job->settings->checkpoint;
    bool is_current = (is_over && !is_named) || save(job, &error);
    if (!is_current)
        (is_named && !is_over ? cli_report : cli_warn)(&error);
    if (has_run && !write_result(job, &error))
        cli_report(&error);
    else if (has_run)
        explain(job, outcome);
    struct stat status;
    if (!job->is_saved || stat(job->path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    if (!is_over && is_current)
        cli_note("the search is saved in %s: the same command resumes it", job->path);
    if (is_over && !is_named && cli_status() != CLI_TROUBLE)
        unlink(job->path);
}

static void check_checkpoint_name(const char *path)
{
    const char *output = cli_output_path();
    cli_protect(path);
    if (path && (strcmp(path, "-") == 0 || (output && strcmp(path, output) == 0)))
        cli_usage_error("--checkpoint needs a file of its own");
}

void cli_search_rows(const struct cli_row_settings *settings,
                     const struct life_ship_question *question)
{
    struct error error;
    struct life_row_problem problem;
    if (cli_refuse_speed(&question->rule, question->motion))
        return;
    if (!life_ship_problem(question, &problem, &error))
        cli_fail(&error);
    check_checkpoint_name(settings->checkpoint);
    cli_output(); /* A bad -o should not wait for a long job. */
    struct row_job job = {settings, question, life_ship_title(question),
                          .started = bt_clock_seconds()};
    uint64_t memory = settings->memory ? settings->memory : bt_memory_limit() / 2;
    if (!(job.search = life_row_search_new(&problem, cli_threads(), memory, &error)))
        cli_fail(&error);
    job.progress = life_row_search_progress(job.search);
    char *own_path = settings->checkpoint ? NULL : default_path(job.title.text);
    job.path = own_path ? own_path : (char *)settings->checkpoint;
    if (!resume(&job, problem.strip.width, &error))
        cli_fail(&error);
    enum life_row_outcome outcome = LIFE_ROWS_STOPPED;
    cli_defer_interrupts(true);
    bool has_run = run(&job, &outcome, &error);
    if (!has_run)
        cli_report(&error);
    finish(&job, has_run, outcome);
    cli_defer_interrupts(false);
    life_row_search_free(job.search);
    free(own_path);
}
