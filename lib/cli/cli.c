#include "cli/cli.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/cpu.h"
#include "base/pool.h"
#include "base/text.h"
#include "cli/private.h"
#include "cli/terminal.h"

static struct {
    const struct cli_tool *tool;
    const char *invoked_as;
    uint64_t threads;
    enum cli_status status;
    void (*make_way)(void);
} cli;

static cli_parser show_help, show_version;

static const struct cli_option common_options[] = {
    {"output", 'o', "FILE", "write to FILE; an unfinished result goes to FILE.partial",
     .parse = result_choose_path},
    {"threads", 'j', "N", "use up to N threads (default: the cores allowed)", .parse = cli_count,
     .value = &cli.threads, .min = 1, .max = POOL_MAX_THREADS},
    {"help", 'h', NULL, "show this help", .parse = show_help},
    {"version", 'V', NULL, "show the version", .parse = show_version},
    {0},
};

static bool show_help(const struct cli_option *option, const char *text, struct error *error)
{
    (void)text;
    result_choose_path(option, NULL, error);
    options_write_help(cli.tool, common_options, cli_output());
    cli_exit();
}

static bool show_version(const struct cli_option *option, const char *text, struct error *error)
{
    (void)text;
    result_choose_path(option, NULL, error);
    bt_output_printf(cli_output(), "%s (boardtools) %s\n", cli.tool->name, BOARDTOOLS_VERSION);
    cli_exit();
}

/* A closed descriptor's number would go to the next file that is opened, and with it what was
 * meant for the descriptor. The stand-in is open the wrong way, so that using it still fails. */
static void reserve_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0 &&
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0)
            exit(CLI_TROUBLE);
}

char **cli_start(const struct cli_tool *tool, int argc, char **argv)
{
    struct error error;
    cli.tool = tool;
    cli.invoked_as = argv[0];
    reserve_standard_descriptors();
    signals_install();
    int first = options_parse(tool, common_options, argc, argv, &error);
    if (first < 0)
        cli_usage_error("%s", error.message);
    if (!tool->operands && first < argc)
        cli_usage_error("unexpected argument '%s'", argv[first]);
    result_check_path();
    return argv + first;
}

const struct cli_tool *cli_tool(void)
{
    return cli.tool;
}

const char *cli_invoked_as(void)
{
    return cli.invoked_as;
}

unsigned cli_threads(void)
{
    if (!cli.threads)
        cli.threads = bt_cpu_cores();
    return (unsigned)cli.threads;
}

bool cli_wants_colour(void)
{
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && !terminal_is_dumb() && bt_output_is_terminal(cli_output());
}

void cli_each_input(char **paths, cli_handler *handle, void *context)
{
    static char *standard_input[] = {"-", NULL};
    paths = *paths ? paths : standard_input;
    result_check_inputs(paths);
    for (; *paths && !cli_interrupted(); paths++) {
        struct error error;
        struct input *input = input_open(*paths, &error);
        if (!input || !handle(input, context, &error)) {
            cli_flush();
            bt_error_locate(&error, input ? input_name(input) : *paths, 0, 0);
            cli_report(&error);
        }
        result_count_input(input);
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
    bt_text_make_plain(plain, sizeof plain, text, false);
    progress_erase();
    if (cli.make_way && result_is_open())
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

void cli_fail(const struct error *error)
{
    cli.make_way = NULL;
    result_show();
    signals_run_cleanup();
    cli_report(error);
    result_abandon();
    exit(CLI_TROUBLE);
}

void cli_usage_error(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_remark(format, values);
    va_end(values);
    fprintf(stderr, "Try '%s --help'.\n", cli.tool->name);
    result_abandon();
    exit(CLI_TROUBLE);
}

int cli_finish(void)
{
    progress_erase();
    result_finish();
    signals_deliver_deferred();
    return (int)cli.status;
}

void cli_exit(void)
{
    exit(cli_finish());
}
