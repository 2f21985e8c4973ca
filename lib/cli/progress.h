/* The progress line: it appears once work has lasted a while, and leaves no trace. */
#ifndef BOARDTOOLS_CLI_PROGRESS_H
#define BOARDTOOLS_CLI_PROGRESS_H

#include "base/monitor_internal.h"

/* Stops on a deferred interrupt, and draws progress if standard error is a terminal. */
const struct monitor *cli_monitor(void);

/* Takes the progress line off the screen. Safe in a signal handler. */
void progress_erase(void);
/* Erases it, and keeps it away until the tool has been silent for a while again. */
void progress_yield(void);

#endif
