/* Ends a tool in the middle of a run, with exit 2 or by a signal, and saves what it finished. */
#ifndef BOARDTOOLS_CLI_ABORT_H
#define BOARDTOOLS_CLI_ABORT_H

#include "base/output_internal.h"

_Noreturn void cli_fail(const struct error *error);
PRINTF_LIKE(1) _Noreturn void cli_usage_error(const char *format, ...);

/* For this folder: */

void abort_watch(struct output *output); /* NULL once it is closed */
/* Moves the finished records of an -o file to FILE.partial and says so, or else removes the
 * temporary file. Returns whether there were any. Safe in a signal handler. */
bool abort_save_partial(void);

#endif
