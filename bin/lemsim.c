/* lemsim: play lemming levels without a window. */
#include <sys/stat.h>

#include "base/text.h"
#include "cli/folders.h"
#include "cli/life_options.h"
#include "lem/format/batch.h"
#include "lem/format/events.h"
#include "lem/format/report.h"
#include "lem/format/step.h"
#include "lem/format/terrain.h"
#include "lem/frame/recorder.h"

static struct {
    const char *plans, *terrain;
    uint64_t trace, every, at;
    bool at_given, events, step, verify, stop_at_target, no_skip;
    struct read_settings reading;
} settings = {.reading = {.warn = cli_warn, .rules = &cli_rules}};

static const struct cli_option options[] = {
    {"verify", 0, NULL, "name each run that misses its target, and exit 1 if any does",
     .parse = cli_flag, .value = &settings.verify},
    {"stop-at-target", 0, NULL, "end a run as soon as it succeeds", .parse = cli_flag,
     .value = &settings.stop_at_target},
    {"plans", 0, "FILE", "run each {\"assignments\": [...]} of FILE on the level",
     .parse = cli_text, .value = &settings.plans},
    {"trace", 0, "K", "write 'frame id x y facing state' rows for every Kth frame",
     .parse = cli_count, .value = &settings.trace, .min = 1, .max = FRAME_LIMIT},
    {"every", 0, "K", "write every Kth frame and the last, as Life 1.05", .parse = cli_count,
     .value = &settings.every, .min = 1, .max = FRAME_LIMIT},
    {"at", 0, "FRAME", "write that one frame", .parse = cli_count, .value = &settings.at,
     .given = &settings.at_given, .max = FRAME_LIMIT},
    {"events", 0, NULL, "write a line of JSON for each assignment, exit and death",
     .parse = cli_flag, .value = &settings.events},
    {"step", 0, NULL, "play one level by requests, a line of JSON each, from standard input",
     .parse = cli_flag, .value = &settings.step},
    {"terrain", 0, "FILE", "take the earth from a Life board or a picture", .parse = cli_text,
     .value = &settings.terrain},
    OPTIONS_FOR_READING(settings.reading),
    {"no-skip", 0, NULL, "play every frame, also when nothing can change any more",
     .parse = cli_flag, .value = &settings.no_skip},
    {0},
};

static const struct cli_tool tool = {
    .name = "lemsim",
    .operands = "[level | folder ...]",
    .summary = "Play lemming levels with their assignments, and write one line of JSON a run.",
    .options = options,
    .examples = "lemsim data/levels/demo.json\n"
                "lemsim --every 1 data/levels/demo.json | boardshow --fps 60\n"
                "lemsim --plans plans.jsonl level.json | jq -s 'max_by(.saved)'\n"
                "echo '{\"frames\": 60}' | lemsim --step data/levels/demo.json\n"
                "lemsim --verify data/levels\n",
    .always_answers = true,
};

struct session {
    struct cells *earth; /* or NULL */
    struct pool *pool;
    bool plans_were_read;
};

static void name_failure(const struct level *level, int saved, const char *file, unsigned long line)
{
    char title[81];
    bt_text_make_plain(title, sizeof title, level->title ? level->title : "", false);
    cli_flush();
    cli_note("%s:%lu: %s%sfails: it saves %d of %d, and needs %d", file, line, title,
             *title ? " " : "", saved, level->lemmings, level->target);
    cli_raise_status(CLI_NO);
}

static bool write_frames(struct run *run, struct error *error)
{
    struct lem_recorder recorder = {.board.in_series = true};
    struct board_writer writer = {.warn = cli_warn};
    bool ok = lem_recorder_init(&recorder, run->sim.level, error);
    for (int frame = (int)settings.at; ok && !sim_over(&run->sim); frame += (int)settings.every) {
        lem_run_until(run, frame + 1);
        ok = lem_sim_check(&run->sim, error) && lem_recorder_capture(&recorder, &run->sim, error) &&
             board_write(&writer, &recorder.board, cli_output(), error);
        cli_flush();
        if (settings.at_given)
            break;
    }
    if (ok && settings.at > recorder.board.generation)
        cli_note("the run ends in frame %d, so that is the frame written",
                 run->sim.world.frame - 1);
    lem_recorder_clear(&recorder);
    return ok;
}

static void write_trace(struct run *run)
{
    for (int frame = 0; !sim_over(&run->sim); frame += (int)settings.trace) {
        lem_run_until(run, frame + 1);
        if (run->sim.world.frame == frame + 1)
            lem_report_trace(&run->sim, cli_output());
        cli_flush();
    }
}

static bool play_own_plan(const struct level *level, const struct json *document,
                          struct error *error)
{
    struct run run = {.every_frame = settings.no_skip,
                      .sim.stop_at_target = settings.stop_at_target};
    bool ok = run_init(&run, level, error) && lem_run_start(&run, &level->plan, error);
    if (ok && settings.trace)
        write_trace(&run);
    if (ok && (settings.every || settings.at_given))
        ok = write_frames(&run, error);
    if (ok && (!settings.at_given || settings.verify))
        ok = lem_run_finish(&run, error);
    if (ok && settings.events)
        ok = lem_write_event_lines(&run, document, cli_output(), error);
    else if (ok && !settings.trace && !settings.every && !settings.at_given)
        lem_report_result(&run, 0, cli_output());
    if (ok && settings.verify && !run_succeeded(&run))
        name_failure(level, run.sim.tally.saved, document->file, document->line);
    run_clear(&run);
    cli_flush();
    return ok;
}

static bool can_be_read_again(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && (stat(path, &status) != 0 || S_ISREG(status.st_mode));
}

static bool play_plans(const struct level *level, struct session *session, struct error *error)
{
    if (session->plans_were_read && !can_be_read_again(settings.plans))
        return FAIL(error, "plans from a pipe can serve only one level");
    session->plans_were_read = true;
    const struct batch_settings batch = {
        .pool = session->pool,
        .output = cli_output(),
        .stop_at_target = settings.stop_at_target,
        .every_frame = settings.no_skip,
        .flush = cli_flush,
        .report = cli_report,
        .failed = settings.verify ? name_failure : NULL,
    };
    struct input *plans = input_open(settings.plans, error);
    bool ok = plans && lem_batch_run(level, plans, &batch, error);
    input_close(plans);
    return ok;
}

static bool play_level(struct level *level, const struct json *document, void *context,
                       struct error *error)
{
    struct session *session = context;
    if (session->earth && !lem_terrain_apply(&level->map, session->earth, error))
        return false;
    return settings.plans ? play_plans(level, session, error)
                          : play_own_plan(level, document, error);
}

static bool play_levels(struct input *input, void *context, struct error *error)
{
    const struct level_stream stream = {play_level, cli_report, context, NULL};
    return levels_each(input, &stream, error);
}

static void end_reply(bool must_flush)
{
    (must_flush ? cli_flush : cli_end_record)();
}

static bool serve_steps(struct input *input, void *context, struct error *error)
{
    const struct session *session = context;
    const struct lem_step_settings step = {cli_output(), settings.stop_at_target, end_reply};
    struct level level = {0};
    struct input *requests = NULL;
    int saved;
    bool ok = lem_level_read(&level, input, error) &&
              (!session->earth || lem_terrain_apply(&level.map, session->earth, error)) &&
              (requests = input_open("-", error)) &&
              lem_step_serve(&level, requests, &step, &saved, error);
    if (ok && settings.verify && saved < level.target)
        name_failure(&level, saved, input_name(input), 1);
    input_close(requests);
    level_clear(&level);
    return ok;
}

static int is_standard_input(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

static void check_usage(char **paths)
{
    if (!!settings.plans + !!settings.trace + !!settings.every + settings.at_given +
            settings.events + settings.step >
        1)
        cli_usage_error("--plans, --trace, --every, --at, --events and --step exclude each other");
    if (settings.step && (!paths[0] || paths[1] || is_standard_input(paths[0]) ||
                          is_standard_input(settings.terrain)))
        cli_usage_error("--step takes one level, from a file: standard input has the requests");
    int levels = !*paths;
    for (; *paths; paths++)
        levels |= is_standard_input(*paths);
    if (levels + is_standard_input(settings.plans) + is_standard_input(settings.terrain) > 1)
        cli_usage_error("only one of levels, plans and terrain can come from standard input");
}

int main(int argc, char **argv)
{
    char **paths = cli_start(&tool, argc, argv);
    check_usage(paths);
    cli_protect(settings.step ? "-" : settings.plans);
    cli_protect(settings.terrain);
    struct error error;
    struct session session = {.pool = bt_pool_new(cli_threads(), &error)};
    if (!session.pool || (settings.terrain && !(session.earth = lem_terrain_load(
                                                    settings.terrain, &settings.reading, &error))))
        cli_fail(&error);
    if (settings.step)
        cli_each_input(paths, serve_steps, &session);
    else
        cli_each_input_or_folder(paths, ".json", play_levels, &session);
    cells_free(session.earth);
    bt_pool_free(session.pool);
    return cli_finish();
}
