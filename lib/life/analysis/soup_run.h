/* The fast path for a small board on the plane: runs it until it seems to have stabilised.
 *
 * It steps in the strips of engine/strips.h. Ships that have left all else behind, upward or
 * downward, are taken out and moved by arithmetic, and put back if anything comes near their rows.
 * So the cells are exact, and most soups end with nothing left that changes. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_SOUP_RUN_H
#define BOARDTOOLS_LIFE_ANALYSIS_SOUP_RUN_H

#include "life/analysis/ash.h"

struct life_soup_run;

struct life_soup_run *life_soup_run_new(struct error *error); /* NULL on failure */
void life_soup_run_free(struct life_soup_run *run);           /* Accepts NULL. */

bool life_soup_run_suits(const struct board *board);

/* Runs up to `generations`, and leaves the result in the `cells` and `generation` of `ash`. `*calm`
 * says whether it stopped because it seems to have settled. The cache must be prepared. */
bool life_soup_run(struct life_soup_run *run, struct life_workspace *work,
                   const struct board *board, uint64_t generations, struct life_ash *ash,
                   bool *calm, struct error *error);

#endif
