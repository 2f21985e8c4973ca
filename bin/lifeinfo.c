/* lifeinfo: say what Life boards are, and what becomes of them. */
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>

#include "base/text.h"
#include "cli/cli.h"
#include "cli/life_options.h"
#include "life/analysis/batch.h"
#include "life/analysis/condition.h"
#include "life/analysis/report_keys.h"

static bool json, census, samples, sum, bound_given, rule_given;
static struct rule rule;
static struct life_batch_settings settings = {.bounds = {.generations = DEFAULT_GENERATIONS}};
static struct read_settings reading = {.warn = cli_warn, .rules = &cli_rules};
static struct board_writer writer = {.warn = cli_warn};
static struct life_condition conditions[32];
static size_t condition_count;

static bool add_condition(const struct cli_option *option, const char *text, struct error *error)
{
    (void)option;
    return condition_count < COUNT_OF(conditions)
               ? life_condition_parse(text, &conditions[condition_count++], error)
               : FAIL(error, "there is room for only %zu conditions", COUNT_OF(conditions));
}

static const struct cli_option options[] = {
    {"generations", 'n', "N", "try N generations (default 1e6, and fewer if they are much work)",
     .parse = cli_count, .value = &settings.bounds.generations, .given = &bound_given, .min = 1,
     .max = COORDINATE_LIMIT},
    {"json", 0, NULL, "write JSON, one object a line", .parse = cli_flag, .value = &json},
    {"census", 0, NULL, "write only the totals of the objects that all boards leave",
     .parse = cli_flag, .value = &census},
    {"samples", 0, NULL, "in a census, name the first board that left each object",
     .parse = cli_flag, .value = &samples},
    {"sum", 0, NULL, "read censuses in place of boards, and add them up", .parse = cli_flag,
     .value = &sum},
    {"select", 0, "CONDITION", "pass on the boards that meet this, and each other --select",
     .parse = add_condition},
    OPTION_TO(writer),
    {"rule", 0, "RULE", "use this rule and its grid in place of the board's", .parse = option_rule,
     .value = &rule, .given = &rule_given},
    OPTIONS_FOR_READING(reading),
    {0},
};

static const struct cli_tool tool = {
    .name = "lifeinfo",
    .operands = "[file ...]",
    .summary = "Say what Life boards are, and what becomes of them.",
    .options = options,
    .examples = "lifeinfo patterns/acorn.lif\n"
                "echo xq4_153 | lifeinfo --json\n"
                "lifegen --count 10000 | lifeinfo --census --samples\n"
                "lifegen --count 10000 | lifeinfo --select 'lifespan>10000' -t rle\n",
};

static struct {
    struct life_batch *batch;
    struct input *input;
    uint64_t in_input, in_all; /* boards delivered */
    struct life_census totals;
} run;

/* lifegen's comment is the command that makes the board again. */
static const char *name_sample(const struct board *board, char *text, size_t room)
{
    for (size_t i = 0; i < board->comment_count; i++)
        if (bt_text_starts_with(board->comments[i], "lifegen "))
            return board->comments[i];
    snprintf(text, room, "board %" PRIu64 " of %s", run.in_input, input_name(run.input));
    return text;
}

static void add_to_totals(const struct life_batch_entry *entry)
{
    struct error error;
    char text[sizeof error.file];
    const char *sample = samples ? name_sample(&entry->board, text, sizeof text) : NULL;
    for (size_t i = 0; i < entry->report.census.count; i++) {
        const struct life_census_row *row = &entry->report.census.rows[i];
        if (!life_census_add(&run.totals, row->code, row->count, row->name, sample, &error))
            cli_fail(&error);
    }
    bt_monitor_report(cli_monitor(), -1, "%" PRIu64 " boards", run.in_all);
}

static void pass_if_selected(const struct life_batch_entry *entry)
{
    const struct life_report *report = settings.task == BATCH_REPORTS ? &entry->report : NULL;
    struct error error;
    for (size_t i = 0; i < condition_count; i++)
        if (!life_condition_holds(&conditions[i], report, &entry->board, input_name(run.input)))
            return;
    if (!cli_write_board(&writer, &entry->board, &error))
        cli_report(&error);
    cli_flush();
}

static void deliver(struct life_batch_entry *entry, void *context)
{
    (void)context;
    run.in_input++;
    run.in_all++;
    if (entry->failed) {
        struct error error;
        bt_error_set_at(&error, input_name(run.input), 0, 0, "board %" PRIu64 ": %s", run.in_input,
                        entry->error.message);
        cli_report(&error);
    } else if (census) {
        add_to_totals(entry);
    } else if (condition_count) {
        pass_if_selected(entry);
    } else {
        if (!json && run.in_all > 1)
            bt_output_char(cli_output(), '\n');
        (json ? life_report_write_json : life_report_write)(&entry->report, &entry->board,
                                                            input_name(run.input), cli_output());
        cli_flush();
    }
}

static void write_totals(void)
{
    if (cli_status() == CLI_TROUBLE && cli_output_path() && !run.totals.count)
        return; /* A heading alone is no work to save. */
    life_census_sort(&run.totals);
    (json ? life_census_write_json : life_census_write)(&run.totals, samples, cli_output());
    life_census_clear(&run.totals);
}

static void end_if_interrupted(void)
{
    if (!cli_interrupted())
        return;
    cli_note("interrupted: the census is of the first %" PRIu64 " boards", run.in_all);
    write_totals();
    cli_exit();
}

/* Boards are not held back for others that may be long in coming. */
static bool work_while_waiting(int descriptor, void *context, struct error *error)
{
    (void)context, (void)error;
    enum { PATIENCE_MILLISECONDS = 20 };
    struct pollfd input = {descriptor, POLLIN, 0};
    while (poll(&input, 1, PATIENCE_MILLISECONDS) == 0 || cli_interrupted()) {
        life_batch_flush(run.batch);
        if (!census)
            break;
        end_if_interrupted();
    }
    return true;
}

static bool take_board(struct board *board, void *context, struct error *error)
{
    (void)context, (void)error;
    life_batch_add(run.batch, board);
    end_if_interrupted();
    return true;
}

static bool read_boards(struct input *input, void *context, struct error *error)
{
    run.input = input;
    run.in_input = 0;
    bt_input_set_waiter(input, (struct input_waiter){.wait = work_while_waiting});
    bool done = boards_each(input, &reading, take_board, context, error);
    life_batch_flush(run.batch);
    return done;
}

static bool read_census(struct input *input, void *context, struct error *error)
{
    (void)context;
    bool done = life_census_read(&run.totals, input, error);
    for (size_t i = 0; i < run.totals.count; i++)
        samples |= run.totals.rows[i].sample != NULL;
    return done;
}

static void settle_task(void)
{
    if (condition_count && (json || census || sum))
        cli_usage_error("--select writes boards; pipe them into another lifeinfo for the rest");
    if (writer.to && !condition_count)
        cli_usage_error("--to goes with --select");
    if (samples && !census && !sum)
        cli_usage_error("--samples goes with --census");
    if (sum && (bound_given || rule_given || reading.from))
        cli_usage_error("--sum reads no boards, so -n, --rule and --from have no use");
    settings.task = census ? BATCH_CENSUSES : condition_count ? BATCH_BOARDS_ONLY : BATCH_REPORTS;
    for (size_t i = 0; i < condition_count; i++)
        settings.task = conditions[i].needs_analysis ? BATCH_REPORTS : settings.task;
}

int main(int argc, char **argv)
{
    char **paths = cli_start(&tool, argc, argv);
    settle_task();
    cli_allow_in_place(sum || condition_count);
    writer.path = cli_output_path();
    reading.rule = rule_given ? &rule : NULL;
    settings.bounds.may_stop_early = !bound_given;
    settings.bounds.monitor = cli_monitor();
    settings.threads = cli_threads();
    settings.deliver = deliver;
    struct error error;
    if (!(run.batch = life_batch_new(&settings, &error)))
        cli_fail(&error);
    cli_defer_interrupts(census && !sum);
    cli_each_input(paths, sum ? read_census : read_boards, NULL);
    end_if_interrupted();
    life_batch_free(run.batch);
    if (census || sum)
        write_totals();
    if (condition_count && !writer.written)
        cli_raise_status(CLI_NO);
    return cli_finish();
}
