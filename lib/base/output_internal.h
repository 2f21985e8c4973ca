/* What the library's own writers and the command line need of an output. */
#ifndef BOARDTOOLS_BASE_OUTPUT_INTERNAL_H
#define BOARDTOOLS_BASE_OUTPUT_INTERNAL_H

#include <sys/types.h>

#include "base/fail.h"
#include "base/output.h"

enum { OUTPUT_RESERVE_LIMIT = 4096 };

struct atomic_file;

void bt_output_char(struct output *output, char c);
PRINTF_LIKE(2) void bt_output_printf(struct output *output, const char *format, ...);

/* For hot loops: room for `size` bytes (OUTPUT_RESERVE_LIMIT at most) to be filled in place, and
 * then how many of them were. */
char *bt_output_reserve(struct output *output, size_t size);
void bt_output_advance(struct output *output, size_t size);

/* False, with the cause, once a write has failed. Long writers ask now and then. */
bool bt_output_check(const struct output *output, struct error *error);
void bt_output_clear(struct output *output); /* Empties a memory output. */

bool bt_output_is_terminal(const struct output *output);
bool bt_output_is_regular_file(const struct output *output);

/* The rest saves the complete records of a run that fails or is interrupted. */

const struct atomic_file *bt_output_file(const struct output *output);
bool bt_output_is_empty(const struct output *output);
/* Says that what has been written so far makes sense without what follows. */
void bt_output_end_record(struct output *output);
/* Cuts the temporary file after its last record, and returns its size. No write may follow. */
off_t bt_output_keep_records(struct output *output);
/* With `hold_signals` called around each write to the file, bt_output_keep_records is safe in a
 * signal handler. */
void bt_output_guard(struct output *output, void (*hold_signals)(bool hold));
/* As output_close, but frees nothing, and after a failure the temporary file is still there. */
bool bt_output_finish(struct output *output, struct error *error);

#endif
