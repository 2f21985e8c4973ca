/* A row search's progress as text, in the format of lifesolve(1). */
#ifndef BOARDTOOLS_LIFE_SOLVER_ROWS_CHECKPOINT_H
#define BOARDTOOLS_LIFE_SOLVER_ROWS_CHECKPOINT_H

#include "base/input.h"
#include "base/output.h"
#include "life/solver/rows/search.h"

enum { LIFE_CHECKPOINT_LENGTH_LIMIT = 1 << 24 }; /* on the rows of a node */

/* `title` is one line that tells this search from every other. The progress must be shared out. */
void life_checkpoint_write(const char *title, const struct life_row_progress *progress,
                           struct output *output);

/* Fails unless the text is whole, and has this title and rows of this width. `progress` starts
 * zeroed, and must be cleared, also after a failure. */
bool life_checkpoint_read(const char *title, int width, struct input *input,
                          struct life_row_progress *progress, struct error *error);

#endif
