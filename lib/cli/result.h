/* The tool's result, and the rules of -o that boardtools(7) states: which outputs are refused, and
 * which endings of a run may replace a file. */
#ifndef BOARDTOOLS_CLI_RESULT_H
#define BOARDTOOLS_CLI_RESULT_H

#include "base/input_internal.h"
#include "base/output_internal.h"
#include "cli/options.h"

struct output *cli_output(void);   /* Opened on first use; failure ends the tool. */
const char *cli_output_path(void); /* NULL without -o */
bool cli_names_picture(const char *path);
/* Says that the result is of the same kind as the inputs, and so may replace one of them. Without
 * this, such an -o is refused. Call it before cli_each_input. */
void cli_allow_in_place(bool allow);
/* Refuses an output that is this file. For what is read apart from cli_each_input. Accepts NULL. */
void cli_protect(const char *path);
/* The same, for an open input that turns out to be of another kind than the result. */
void cli_protect_input(const struct input *input);
/* Whether the -o file is to take the place of this input. */
bool cli_output_replaces(const struct input *input);
/* Call one of these after each record, so that it is saved whatever ends the run. cli_flush also
 * shows it live in a pipe; its failure ends the tool. */
void cli_end_record(void);
void cli_flush(void);

/* For this folder: */

cli_parser result_choose_path;
/* These two end the tool if its result would do harm. */
void result_check_path(const struct cli_tool *tool);
void result_check_inputs(char **paths);
void result_count_input(const struct input *input); /* after it has been read; accepts NULL */
/* Closes the output at the end of a run, in the way that the exit status calls for. */
void result_finish(const struct cli_tool *tool);

#endif
