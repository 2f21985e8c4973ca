/* The state of a reachability analysis, and the functions by which moves add to it: positions that
 * are reached, and terrain that may change. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_REACH_STATE_H
#define BOARDTOOLS_LEM_ANALYSIS_REACH_STATE_H

#include "lem/analysis/context.h"
#include "lem/analysis/visited.h"

struct abstract_world { /* What the moves read. A pixel may be both solid and air. */
    struct lem_reach *reach;
    struct lem_reach_rules rules;
    struct lem_layer maybe_solid, surely_solid, steel;
    struct lem_layer covered, zoned;
    bool has_sand;
    struct visited_set visited;
};

enum { BUCKET_COUNT = 32 }; /* more frames than any move takes */

struct arrival {
    enum lem_pose pose;
    struct column_mask feet;
};

struct arrivals {
    struct arrival *items;
    size_t count, capacity;
};

struct lem_reach {
    struct abstract_world world; /* With `within`, the layers are borrowed. */
    struct lem_reach_context *context;
    struct arrivals next_round;
    struct arrivals later[BUCKET_COUNT]; /* if `timed`: a bucket queue, by frame */
    int round, clock, last_due, exit_frames;
    bool landed, out_of_memory;
    bool sand_at_rest; /* The map has sand, and nothing that could move it has been found. */
};

void lem_reach_enter(struct lem_reach *reach, enum lem_pose pose, struct column_mask feet);
/* As lem_reach_enter, for the start of a skill, which may have to wait for the next round. */
void lem_reach_offer(struct lem_reach *reach, enum skill skill, enum lem_pose pose,
                     struct column_mask feet);
/* For each pixel that a foot passes, if it is new or in a zone. Returns those who go on. */
uint32_t lem_reach_pass(struct lem_reach *reach, struct column_mask feet, bool may_exit);
/* Bit i of `pixels` is (x, y + i). */
void lem_reach_cut(struct lem_reach *reach, int x, int y, uint64_t pixels);
void lem_reach_lay(struct lem_reach *reach, int x, int y, uint64_t pixels);

/* From now on any grain may be gone, and any pixel that one could get to may be solid. */
void lem_reach_loosen_sand(struct lem_reach *reach);

#endif
