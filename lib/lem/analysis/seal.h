/* Whether steel parts all exits from all entrances. This only names the cause of a proof: it is
 * none itself, as bricks can turn a thin plate into a step. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_SEAL_H
#define BOARDTOOLS_LEM_ANALYSIS_SEAL_H

#include "lem/analysis/flood.h"

bool survey_is_sealed(const struct survey *survey, bool *sealed, struct error *error);

#endif
