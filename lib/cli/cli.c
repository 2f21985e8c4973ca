#include "cli/cli.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/cpu.h"
#include "base/pool.h"
#include "cli/terminal.h"

static struct {
    const struct cli_tool *tool;
    uint64_t threads;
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

static void before_fatal_signal(void)
{
    progress_erase();
    abort_save_partial();
}

char **cli_start(const struct cli_tool *tool, int argc, char **argv)
{
    struct error error;
    cli.tool = tool;
    diagnostics_set_tool(tool->name);
    data_set_program(argv[0]);
    reserve_standard_descriptors();
    signals_install(before_fatal_signal);
    int first = options_parse(tool, common_options, argc, argv, &error);
    if (first < 0)
        cli_usage_error("%s", error.message);
    if (!tool->operands && first < argc)
        cli_usage_error("unexpected argument '%s'", argv[first]);
    result_check_path(tool);
    return argv + first;
}

unsigned cli_threads(void)
{
    if (!cli.threads)
        cli.threads = bt_cpu_cores();
    return (unsigned)cli.threads;
}

bool cli_wants_colour(void)
{
    return terminal_allows_colour() && !terminal_is_dumb() && bt_output_is_terminal(cli_output());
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

int cli_finish(void)
{
    progress_erase();
    result_finish(cli.tool);
    signals_deliver_deferred();
    return (int)cli_status();
}

void cli_exit(void)
{
    exit(cli_finish());
}
