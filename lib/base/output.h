/* Buffered output to standard output, to memory, or to a file that appears whole or not at all.
 * A write cannot fail: the first failure is kept for output_flush and output_close to return. */
#ifndef BOARDTOOLS_BASE_OUTPUT_H
#define BOARDTOOLS_BASE_OUTPUT_H

#include <stddef.h>

#include "base/error.h"

enum { OUTPUT_RESERVE_LIMIT = 4096 };

struct output;

/* NULL or "-" is standard output. A name that ends in ".gz" is compressed. NULL on failure. */
struct output *output_open(const char *path, struct error *error);
struct output *output_to_memory(struct error *error);

void output_write(struct output *output, const void *bytes, size_t size);
void output_text(struct output *output, const char *text);
void output_char(struct output *output, char c);
PRINTF_LIKE(2) void output_printf(struct output *output, const char *format, ...);

/* For hot loops: room for `size` bytes (OUTPUT_RESERVE_LIMIT at most) to be filled in place, and
 * then how many of them were. */
char *output_reserve(struct output *output, size_t size);
void output_advance(struct output *output, size_t size);

/* False, with the cause, once a write has failed. Long writers ask now and then. */
bool output_check(const struct output *output, struct error *error);
/* Hands what was written to whoever may be waiting for it. */
bool output_flush(struct output *output, struct error *error);
/* Finishes the file, gives it its name and frees `output`, also on failure. */
bool output_close(struct output *output, struct error *error);
/* Frees `output`, and leaves any older file of that name as it was. Accepts NULL. */
void output_discard(struct output *output);

/* What a memory output holds, followed by a NUL. Valid until the next write. `size` may be NULL. */
const char *output_contents(struct output *output, size_t *size);
void output_clear(struct output *output); /* Empties a memory output. */

bool output_is_terminal(const struct output *output);
bool output_is_regular_file(const struct output *output);
/* Where the unfinished file is, for a signal handler to remove; NULL if there is none. */
const char *output_draft_path(const struct output *output);

#endif
