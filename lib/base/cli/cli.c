#include "base/cli/cli.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cli/private.h"
#include "base/cli/terminal.h"
#include "base/cpu.h"
#include "base/pool.h"
#include "base/text.h"

static struct {
    const struct cli_tool *tool;
    const char *invoked_as, *output_path;
    struct output *output;
    uint64_t threads;
    enum cli_status status;
    void (*make_way)(void);
} cli;

static cli_parser show_help, show_version;

static const struct cli_option common_options[] = {
    {"output", 'o', "FILE", "write to FILE, which appears whole or not at all", .parse = cli_text,
     .value = &cli.output_path},
    {"threads", 'j', "N", "use up to N threads (default: the cores allowed)", .parse = cli_count,
     .value = &cli.threads, .min = 1, .max = POOL_MAX_THREADS},
    {"help", 'h', NULL, "show this help", .parse = show_help},
    {"version", 'V', NULL, "show the version", .parse = show_version},
    {0},
};

static bool show_help(const struct cli_option *option, const char *text, struct error *error)
{
    (void)option, (void)text, (void)error;
    cli.output_path = NULL;
    options_write_help(cli.tool, common_options, cli_output());
    cli_exit();
}

static bool show_version(const struct cli_option *option, const char *text, struct error *error)
{
    (void)option, (void)text, (void)error;
    cli.output_path = NULL;
    output_printf(cli_output(), "%s (boardtools) %s\n", cli.tool->name, BOARDTOOLS_VERSION);
    cli_exit();
}

char **cli_start(const struct cli_tool *tool, int argc, char **argv)
{
    struct error error;
    cli.tool = tool;
    cli.invoked_as = argv[0];
    signals_install();
    int first = options_parse(tool, common_options, argc, argv, &error);
    if (first < 0)
        cli_usage_error("%s", error.message);
    if (!tool->operands && first < argc)
        cli_usage_error("unexpected argument '%s'", argv[first]);
    return argv + first;
}

const char *cli_invoked_as(void)
{
    return cli.invoked_as;
}

unsigned cli_threads(void)
{
    if (!cli.threads)
        cli.threads = cpu_cores();
    return (unsigned)cli.threads;
}

struct output *cli_output(void)
{
    if (cli.output)
        return cli.output;
    struct error error;
    /* No signal may come between making a draft and noting it. A FIFO has none, and may wait. */
    struct stat file;
    bool may_wait = cli.output_path && stat(cli.output_path, &file) == 0 && S_ISFIFO(file.st_mode);
    signals_hold(!may_wait);
    cli.output = output_open(cli.output_path, &error);
    signals_set_draft(cli.output ? output_draft_path(cli.output) : NULL);
    signals_hold(false);
    if (!cli.output)
        cli_fail(&error);
    return cli.output;
}

const char *cli_output_path(void)
{
    return cli.output_path && strcmp(cli.output_path, "-") != 0 ? cli.output_path : NULL;
}

bool cli_output_replaces(const struct input *input)
{
    struct stat in, out;
    const char *name = input_name(input);
    return output_draft_path(cli_output()) && stat(cli.output_path, &out) == 0 &&
           (strcmp(name, "<stdin>") == 0 ? fstat(STDIN_FILENO, &in) : stat(name, &in)) == 0 &&
           in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

/* Where SIGPIPE is ignored, a closed pipe shows as a failed write, and is still no news. */
static _Noreturn void fail_to_write(const struct error *error)
{
    if (errno != EPIPE)
        cli_fail(error);
    signals_run_cleanup();
    exit(CLI_TROUBLE);
}

void cli_flush(void)
{
    struct error error;
    if (!output_is_regular_file(cli_output())) /* It may be on its way to the same screen. */
        progress_yield();
    if (!output_flush(cli_output(), &error))
        fail_to_write(&error);
}

bool cli_wants_colour(void)
{
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && !terminal_is_dumb() && output_is_terminal(cli_output());
}

void cli_each_input(char **paths, cli_handler *handle, void *context)
{
    static char *standard_input[] = {"-", NULL};
    cli_output(); /* A bad -o should not wait for a long job. */
    for (paths = *paths ? paths : standard_input; *paths && !cli_interrupted(); paths++) {
        struct error error;
        struct input *input = input_open(*paths, &error);
        if (!input || !handle(input, context, &error)) {
            cli_flush();
            error_locate(&error, input ? input_name(input) : *paths, 0, 0);
            cli_report(&error);
        }
        input_close(input);
    }
}

void cli_answer(enum cli_status status)
{
    static const int rank[] = {[CLI_NO] = 1, [CLI_OUT_OF_BUDGET] = 2, [CLI_TROUBLE] = 3};
    if (rank[status] > rank[cli.status])
        cli.status = status;
}

enum cli_status cli_status(void)
{
    return cli.status;
}

void cli_before_diagnostics(void (*make_way)(void))
{
    cli.make_way = make_way;
}

static void print_diagnostic(const struct error *error, const char *kind)
{
    char place[48] = "", text[sizeof *error + 100], plain[2 * sizeof text];
    if (error->column)
        snprintf(place, sizeof place, ":%lu:%lu", error->line, error->column);
    else if (error->line)
        snprintf(place, sizeof place, ":%lu", error->line);
    snprintf(text, sizeof text, "%s%s%s: %s%s", error->file[0] ? ":" : "", error->file, place, kind,
             error->message);
    text_make_plain(plain, sizeof plain, text, false);
    progress_erase();
    if (cli.make_way && cli.output)
        cli.make_way();
    fprintf(stderr, "%s%s\n", cli.tool->name, plain);
}

void cli_report(const struct error *error)
{
    print_diagnostic(error, "");
    cli_answer(CLI_TROUBLE);
}

void cli_refute(const struct error *reason)
{
    print_diagnostic(reason, "");
    cli_answer(CLI_NO);
}

void cli_warn(const struct error *warning)
{
    print_diagnostic(warning, "warning: ");
}

static void print_remark(const char *format, va_list values)
{
    struct error remark = {0};
    vsnprintf(remark.message, sizeof remark.message, format, values);
    print_diagnostic(&remark, "");
}

void cli_note(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_remark(format, values);
    va_end(values);
}

static void discard_output(void)
{
    struct error ignored;
    if (cli.output)
        output_flush(cli.output, &ignored);
    output_discard(cli.output);
    cli.output = NULL;
    signals_set_draft(NULL);
}

void cli_fail(const struct error *error)
{
    discard_output();
    signals_run_cleanup();
    cli_report(error);
    exit(CLI_TROUBLE);
}

void cli_usage_error(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_remark(format, values);
    va_end(values);
    fprintf(stderr, "Try '%s --help'.\n", cli.tool->name);
    discard_output();
    exit(CLI_TROUBLE);
}

int cli_finish(void)
{
    progress_erase();
    if (cli.status == CLI_TROUBLE) {
        if (cli.output && output_draft_path(cli.output))
            cli_note("%s was not written, because of the trouble above", cli.output_path);
        discard_output();
    } else {
        struct error error;
        struct output *output = cli_output();
        cli.output = NULL;
        if (!output_close(output, &error))
            fail_to_write(&error);
        signals_set_draft(NULL);
    }
    signals_deliver_deferred();
    return (int)cli.status;
}

void cli_exit(void)
{
    exit(cli_finish());
}
