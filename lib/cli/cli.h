/* What every tool does. Only this folder prints diagnostics, exits or holds signal state; the rest
 * of the library returns errors. All of it is for the main thread. */
#ifndef BOARDTOOLS_CLI_CLI_H
#define BOARDTOOLS_CLI_CLI_H

#include "base/input_internal.h"
#include "base/monitor_internal.h"
#include "base/output_internal.h"
#include "cli/options.h"

enum cli_status { CLI_DONE, CLI_NO, CLI_TROUBLE, CLI_OUT_OF_BUDGET };

/* Parses the options, adding -o, -j, --help and --version. Returns the operands, ending in NULL. */
char **cli_start(const struct cli_tool *tool, int argc, char **argv);
/* Closes the output and returns the exit status. Only a complete result gets the name that -o gave
 * (see boardtools(7)). After a deferred signal, the process then ends by that signal. */
int cli_finish(void);

_Noreturn void cli_exit(void); /* cli_finish, for a tool that is not back in main */

unsigned cli_threads(void);

struct output *cli_output(void);   /* Opened on first use; failure ends the tool. */
const char *cli_output_path(void); /* NULL without -o */
/* Says that the result is of the same kind as the inputs, and so may replace one of them. Without
 * this, such an -o is refused. Call it before cli_each_input. */
void cli_allow_in_place(bool allow);
/* Refuses an output that is this file. For what is read apart from cli_each_input. Accepts NULL. */
void cli_protect(const char *path);
/* Whether the -o file is to take the place of this input. */
bool cli_output_replaces(const struct input *input);
/* Call one of these after each record, so that it is saved whatever ends the run. cli_flush also
 * shows it live in a pipe; its failure ends the tool. */
void cli_end_record(void);
void cli_flush(void);
/* Whether the output is a terminal whose user wants colour. */
bool cli_wants_colour(void);

/* Hands each file, or standard input if there is none, to `handle`. A failure is reported, under
 * the file's name if it has no place yet, and the other files still run. */
typedef bool cli_handler(struct input *input, void *context, struct error *error);
void cli_each_input(char **paths, cli_handler *handle, void *context);

/* Raises the exit status. Trouble outranks an exhausted budget, which outranks no. */
void cli_answer(enum cli_status status);
enum cli_status cli_status(void);            /* so far */
void cli_report(const struct error *error);  /* Prints it, and answers CLI_TROUBLE. */
void cli_refute(const struct error *reason); /* Prints it, and answers CLI_NO. */
void cli_warn(const struct error *warning);
/* A remark on standard error, after the tool's name. */
PRINTF_LIKE(1) void cli_note(const char *format, ...);
_Noreturn void cli_fail(const struct error *error);
PRINTF_LIKE(1) _Noreturn void cli_usage_error(const char *format, ...);
/* Has `make_way` run before each message, while the output is open. NULL removes it. */
void cli_before_diagnostics(void (*make_way)(void));

/* Stops on a deferred interrupt, and draws progress if standard error is a terminal. */
const struct monitor *cli_monitor(void);
/* While deferred, a first signal only stops the monitor, so that the tool can write what it
 * has. Do not defer around a read that may wait. */
void cli_defer_interrupts(bool defer);
bool cli_interrupted(void);
/* Has `cleanup` run before a signal or cli_fail ends the tool. It must be safe in a signal
 * handler. There is room for one; NULL removes it. */
void cli_on_abort(void (*cleanup)(void));

/* Where `name` belongs in the data folder, whether it exists or not. The caller frees it. */
char *cli_data_path(const char *name);

#endif
