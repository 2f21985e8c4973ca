/* The states of the reachability analysis. It is bit-parallel: one mask stands for up to 32
 * lemmings in a column, which have the same pose and facing. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_COLUMN_MASK_H
#define BOARDTOOLS_LEM_ANALYSIS_COLUMN_MASK_H

#include <stdint.h>

#include "lem/sim/constants.h"

enum { STRIP_BITS = 5, STRIP = 1 << STRIP_BITS };
enum { BUILD_STAGES = BRICKS, BASH_STAGES = 12, MINE_STAGES = 3 };

/* A lemming's state, with as much of its phase as matters. */
enum lem_pose {
    POSE_WALK,       /* or in any other state that takes a job */
    POSE_FALL,       /* at the top of a fall */
    POSE_FATAL_FALL, /* too far down to survive */
    POSE_FLOAT,
    POSE_BOMBER_FALL, /* a bomber with no floor */
    POSE_CLIMB,
    POSE_BLAST,
    POSE_DIG,
    POSE_BUILD,
    POSE_BASH = POSE_BUILD + BUILD_STAGES,
    POSE_MINE = POSE_BASH + BASH_STAGES,
    POSE_COUNT = POSE_MINE + MINE_STAGES
};

struct column_mask {
    uint32_t mask; /* Bit i is a lemming at (x, y + i). */
    int x, y;
    int16_t facing;
    int16_t frames; /* since the start of the move */
};

static inline struct column_mask filter_mask(struct column_mask feet, uint32_t mask)
{
    feet.mask &= mask;
    return feet;
}

#endif
