/* What the files of this folder ask of each other. */
#ifndef BOARDTOOLS_CLI_PRIVATE_H
#define BOARDTOOLS_CLI_PRIVATE_H

#include "cli/cli.h"

const struct cli_tool *cli_tool(void);
const char *cli_invoked_as(void);

cli_parser result_choose_path;
/* These two end the tool if its result would do harm. */
void result_check_path(void);
void result_check_inputs(char **paths);
void result_count_input(const struct input *input); /* after it has been read; accepts NULL */
bool result_is_open(void);
/* Flushes the output, so that it comes before a last message. */
void result_show(void);
/* Closes the output at the end of a run, in the way that the exit status calls for. */
void result_finish(void);
/* Gives up on the output, and returns whether some of it went to FILE.partial. */
bool result_abandon(void);

/* From now on, partial_save looks after `output`, an atomic file. NULL ends that. */
void partial_watch(struct output *output);
/* Moves its finished records to FILE.partial and says so, or else removes the temporary file.
 * Returns whether there were any. Safe in a signal handler. */
bool partial_save(void);

void signals_install(void);
/* Holds signals back until the matching release. Holds nest. */
void signals_hold(bool hold);
const atomic_bool *signals_stop_flag(void);
void signals_run_cleanup(void);
/* Ends the process by the deferred signal, if there was one. */
void signals_deliver_deferred(void);

/* Takes the progress line off the screen. Safe in a signal handler. */
void progress_erase(void);
/* Erases it, and keeps it away until the tool has been silent for a while again. */
void progress_yield(void);

#endif
