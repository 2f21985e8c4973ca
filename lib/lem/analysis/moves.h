/* The interface between the two halves of the reachability analysis: moves.c generates successors,
 * and reach.c records them. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_MOVES_H
#define BOARDTOOLS_LEM_ANALYSIS_MOVES_H

#include "lem/analysis/reach.h"
#include "lem/analysis/visited.h"

struct abstract_world { /* What the moves read. A pixel may be both solid and air. */
    struct lem_reach *reach;
    struct lem_reach_rules rules;
    struct lem_layer maybe_solid, surely_solid, steel;
    struct lem_layer covered, zoned;
    bool has_sand;
    struct visited_set visited;
};

/* Reports all that these lemmings may do next, through the functions below. */
void lem_pose_move(const struct abstract_world *world, enum lem_pose pose, struct column_mask feet);

void lem_reach_enter(struct lem_reach *reach, enum lem_pose pose, struct column_mask feet);
/* As lem_reach_enter, for the start of a skill, which may have to wait for the next round. */
void lem_reach_offer(struct lem_reach *reach, enum skill skill, enum lem_pose pose,
                     struct column_mask feet);
/* For each pixel that a foot passes, if it is new or in a zone. Returns those who go on. */
uint32_t lem_reach_pass(struct lem_reach *reach, struct column_mask feet, bool may_exit);
/* Bit i of `pixels` is (x, y + i). */
void lem_reach_cut(struct lem_reach *reach, int x, int y, uint64_t pixels);
void lem_reach_lay(struct lem_reach *reach, int x, int y, uint64_t pixels);

#endif
