/* A flood fill that tells whether steel separates all exits from all entrances. That alone proves
 * nothing: a lemming steps up through a thin plate as through any other low step. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_SEAL_H
#define BOARDTOOLS_LEM_ANALYSIS_SEAL_H

#include "lem/analysis/context.h"

bool lem_exits_are_sealed(const struct lem_reach_context *context, bool *sealed,
                          struct error *error);

#endif
