/* What the files of this folder ask of each other. */
#ifndef BOARDTOOLS_BASE_CLI_PRIVATE_H
#define BOARDTOOLS_BASE_CLI_PRIVATE_H

#include "base/cli/cli.h"

const char *cli_invoked_as(void);

void signals_install(void);
/* Holds signals back, so that a file cannot come into being without being known to the handler. */
void signals_hold(bool hold);
/* Names the file that a fatal signal removes; NULL for none. */
void signals_set_draft(const char *path);
const atomic_bool *signals_stop_flag(void);
void signals_run_cleanup(void);
/* Ends the process by the deferred signal, if there was one. */
void signals_deliver_deferred(void);

/* Takes the progress line off the screen. Safe in a signal handler. */
void progress_erase(void);
/* Erases it, and keeps it away until the tool has been silent for a while again. */
void progress_yield(void);

#endif
