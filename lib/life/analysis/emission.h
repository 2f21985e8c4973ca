/* Finds the objects that a gun, puffer or rake makes in one period. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_EMISSION_H
#define BOARDTOOLS_LIFE_ANALYSIS_EMISSION_H

#include "life/analysis/workspace.h"

/* It subtracts the board's census from that of a period later. `*known` is false if that does not
 * account for the growth, as with a wickstretcher. The caller clears `emitted`. */
bool life_find_emission(struct life_workspace *work, const struct board *board, uint64_t period,
                        struct life_census *emitted, bool *known, struct error *error);

#endif
