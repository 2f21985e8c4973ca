/* Whether steel parts all exits from all entrances. This only names the cause of a proof: it is
 * none itself, as bricks can turn a thin plate into a step. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_SEAL_H
#define BOARDTOOLS_LEM_ANALYSIS_SEAL_H

#include "lem/level/level.h"

bool map_is_sealed(const struct level_map *map, bool *sealed, struct error *error);

#endif
