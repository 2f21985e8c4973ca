/* Buffered output to standard output, to memory, or to a file that appears whole or not at all.
 * A write cannot fail: the first failure is kept for output_flush and output_close to return. */
#ifndef BOARDTOOLS_BASE_OUTPUT_H
#define BOARDTOOLS_BASE_OUTPUT_H

#include <stddef.h>

#include "base/error.h"

struct output;

/* NULL or "-" is standard output. A name that ends in ".gz" is compressed. NULL on failure. */
struct output *output_open(const char *path, struct error *error);
struct output *output_to_memory(struct error *error);

void output_write(struct output *output, const void *bytes, size_t size);
void output_text(struct output *output, const char *text);

/* Flushes the buffer, so that the reader of a pipe or terminal sees it. */
bool output_flush(struct output *output, struct error *error);
/* Finishes the file, gives it its name and frees `output`, also on failure. */
bool output_close(struct output *output, struct error *error);
/* Frees `output`, and leaves any older file of that name as it was. Accepts NULL. */
void output_discard(struct output *output);

/* What a memory output holds, followed by a NUL. Valid until the next write. `size` may be NULL. */
const char *output_contents(struct output *output, size_t *size);

#endif
