/* Signals that end a tool: what runs first, and how a tool can put the end off to write its work.
 */
#ifndef BOARDTOOLS_CLI_SIGNALS_H
#define BOARDTOOLS_CLI_SIGNALS_H

#include <stdatomic.h>
#include <stdbool.h>

/* While deferred, a first signal only stops the monitor, so that the tool can write what it
 * has. Do not defer around a read that may wait. */
void cli_defer_interrupts(bool defer);
bool cli_interrupted(void);
/* Has `cleanup` run before a signal or cli_fail ends the tool. It must be safe in a signal
 * handler. There is room for one; NULL removes it. */
void cli_on_abort(void (*cleanup)(void));

/* For this folder: */

/* `before_end` runs in the handler, after the tool's own cleanup. */
void signals_install(void (*before_end)(void));
/* Holds signals back until the matching release. Holds nest. */
void signals_hold(bool hold);
const atomic_bool *signals_stop_flag(void);
void signals_run_cleanup(void);
/* Ends the process by the deferred signal, if there was one. */
void signals_deliver_deferred(void);

#endif
