/* The frame of every tool: start, read each input, finish. It includes the rest that a tool needs.
 * Only this folder prints, exits or takes signals, and all of it is for the main thread. */
#ifndef BOARDTOOLS_CLI_CLI_H
#define BOARDTOOLS_CLI_CLI_H

#include "cli/abort.h"
#include "cli/data.h"
#include "cli/diagnostics.h"
#include "cli/progress.h"
#include "cli/result.h"
#include "cli/signals.h"

/* Parses the options, adding -o, -j, --help and --version. Returns the operands, ending in NULL. */
char **cli_start(const struct cli_tool *tool, int argc, char **argv);
/* Closes the output and returns the exit status. Only a complete result gets the name that -o gave
 * (see boardtools(7)). After a deferred signal, the process then ends by that signal. */
int cli_finish(void);

_Noreturn void cli_exit(void); /* cli_finish, for a tool that is not back in main */

unsigned cli_threads(void);

/* Whether the output is a terminal whose user wants colour. */
bool cli_wants_colour(void);

/* Hands each file, or standard input if there is none, to `handle`. A failure is reported, under
 * the file's name if it has no place yet, and the other files still run. */
typedef bool cli_handler(struct input *input, void *context, struct error *error);
void cli_each_input(char **paths, cli_handler *handle, void *context);

#endif
