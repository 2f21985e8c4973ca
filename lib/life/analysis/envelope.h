/* The envelope of a pattern: the cells that are alive at any time in a span of generations. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_ENVELOPE_H
#define BOARDTOOLS_LIFE_ANALYSIS_ENVELOPE_H

#include "life/analysis/workspace.h"

/* Adds the cells of `window` generations, which begin `skip` after the board's. It stops early if
 * the budget is spent, and adds nothing if the list would be too long. It overwrites the universe.
 */
bool life_envelope_extend(struct points *envelope, struct life_workspace *work,
                          const struct board *board, uint64_t skip, uint64_t window,
                          struct error *error);

#endif
