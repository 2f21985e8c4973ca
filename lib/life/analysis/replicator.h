/* Looks for a replicator that has escaped from the rest of a board, which will then never settle.
 *
 * A replicator here is a cluster whose population, when it is alone, follows Pascal's triangle
 * modulo 2: each time the generation doubles, the peak rises by half or more, and yet the trough
 * does not rise. It has escaped if nothing but ships lies beyond it, in a direction in which it
 * spreads. That is evidence and no proof. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_REPLICATOR_H
#define BOARDTOOLS_LIFE_ANALYSIS_REPLICATOR_H

#include "life/analysis/workspace.h"

/* The cache must be prepared for the board's rule. It overwrites the universe. */
bool life_find_replicator(struct life_workspace *work, const struct board *board, bool *found,
                          struct error *error);

#endif
