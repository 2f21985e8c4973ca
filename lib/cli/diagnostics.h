/* Messages on standard error, and the exit status that they lead to. */
#ifndef BOARDTOOLS_CLI_DIAGNOSTICS_H
#define BOARDTOOLS_CLI_DIAGNOSTICS_H

#include <stdarg.h>

#include "base/fail.h"

enum cli_status { CLI_DONE, CLI_NO, CLI_TROUBLE, CLI_OUT_OF_BUDGET };

/* Raises the exit status. Trouble outranks an exhausted budget, which outranks no. */
void cli_raise_status(enum cli_status status);
enum cli_status cli_status(void);               /* so far */
void cli_report(const struct error *error);     /* Prints it, and answers CLI_TROUBLE. */
void cli_report_no(const struct error *reason); /* Prints it, and answers CLI_NO. */
void cli_warn(const struct error *warning);
/* A remark on standard error, after the tool's name. */
PRINTF_LIKE(1) void cli_note(const char *format, ...);
/* Has `hook` run before each message. NULL removes it. */
void cli_before_diagnostics(void (*hook)(void));

/* For this folder: */

void diagnostics_set_tool(const char *name);
const char *diagnostics_tool(void);
void diagnostics_note(const char *format, va_list values);

#endif
