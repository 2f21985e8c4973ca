/* The analysis follows up to 32 lemmings of a column at once, a bit for each. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_PARTY_H
#define BOARDTOOLS_LEM_ANALYSIS_PARTY_H

#include <stdint.h>

#include "lem/sim/measures.h"

enum { STRIP_BITS = 5, STRIP = 1 << STRIP_BITS };
enum { BUILD_STAGES = BRICKS, BASH_STAGES = 12, MINE_STAGES = 3 };

/* A state, with as much of its phase as matters. */
enum pose {
    POSE_WALK,   /* or in any other state that takes a job */
    POSE_FALL,   /* at the top of a fall */
    POSE_PLUNGE, /* too far down to survive */
    POSE_FLOAT,
    POSE_SINK, /* a bomber with no floor */
    POSE_CLIMB,
    POSE_BLAST,
    POSE_DIG,
    POSE_BUILD,
    POSE_BASH = POSE_BUILD + BUILD_STAGES,
    POSE_MINE = POSE_BASH + BASH_STAGES,
    POSE_COUNT = POSE_MINE + MINE_STAGES
};

struct party {
    uint32_t who; /* Bit i is a lemming at (x, y + i). */
    int x, y;
    int16_t facing;
    int16_t frames; /* since the start of the move */
};

static inline struct party only(struct party party, uint32_t who)
{
    party.who &= who;
    return party;
}

#endif
