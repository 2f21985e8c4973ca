/* Finds the generation at which a board settled. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_LIFESPAN_H
#define BOARDTOOLS_LIFE_ANALYSIS_LIFESPAN_H

#include "life/analysis/ash.h"

/* The first generation, from that of `start`, since which the board has been nothing but the pieces
 * of its ash; and its population then. It overwrites the universe. */
bool life_find_lifespan(const struct life_ash *ash, struct universe *universe,
                        const struct board *start, uint64_t *generation, uint64_t *population,
                        struct error *error);

#endif
