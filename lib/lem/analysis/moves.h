/* The successor function of the reachability analysis. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_MOVES_H
#define BOARDTOOLS_LEM_ANALYSIS_MOVES_H

#include "lem/analysis/reach_state.h"

/* Reports all that these lemmings may do next, through reach_state.h. */
void lem_pose_move(const struct abstract_world *world, enum lem_pose pose, struct column_mask feet);

#endif
