/* The skills, states and fates of lemmings, and what files call them. */
#ifndef BOARDTOOLS_LEM_LEVEL_NAMES_H
#define BOARDTOOLS_LEM_LEVEL_NAMES_H

#include <stdbool.h>

enum skill {
    SKILL_CLIMBER,
    SKILL_FLOATER,
    SKILL_BOMBER,
    SKILL_BLOCKER,
    SKILL_BUILDER,
    SKILL_BASHER,
    SKILL_MINER,
    SKILL_DIGGER,
    SKILL_COUNT
};

enum state {
    STATE_WALK,
    STATE_STEP, /* up a step of 3 to 6 pixels */
    STATE_FALL,
    STATE_FLOAT,
    STATE_CLIMB,
    STATE_HOIST, /* over the top of a wall */
    STATE_BUILD, /* a brick takes 16 frames */
    STATE_SHRUG, /* out of bricks */
    STATE_BASH,  /* a stroke takes 16 frames */
    STATE_MINE,  /* a stroke takes 24 frames */
    STATE_DIG,   /* a row takes 8 frames */
    STATE_BLOCK,
    STATE_BOMB,    /* the 16 frames before the blast */
    STATE_EXPLODE, /* one frame */
    STATE_SPLAT,   /* 16 frames */
    STATE_DROWN,   /* 16 frames */
    STATE_BURN,    /* 14 frames */
    STATE_EXIT,    /* 8 frames */
    STATE_COUNT
};

enum fate {
    FATE_NONE,
    FATE_SAVED,
    FATE_SPLAT,
    FATE_WATER,
    FATE_FIRE,
    FATE_TRAP,
    FATE_BOMB,
    FATE_EDGE
};

const char *lem_fate_name(enum fate fate);
const char *lem_skill_name(enum skill skill);
bool lem_skill_named(const char *name, enum skill *skill);
const char *lem_state_name(enum state state);
const char *lem_facing_name(int facing); /* 1 is right, -1 left */

#endif
