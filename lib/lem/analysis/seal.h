/* Whether steel parts all exits from all entrances. That alone proves nothing: a lemming steps up
 * through a thin plate as through any other low step. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_SEAL_H
#define BOARDTOOLS_LEM_ANALYSIS_SEAL_H

#include "lem/analysis/flood.h"

bool lem_survey_is_sealed(const struct survey *survey, bool *sealed, struct error *error);

#endif
