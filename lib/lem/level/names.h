/* The terms that levels, the simulator and frames share: skills, states, fates, zones and events,
 * and what files call them. */
#ifndef BOARDTOOLS_LEM_LEVEL_NAMES_H
#define BOARDTOOLS_LEM_LEVEL_NAMES_H

#include <stdbool.h>

#include "lem/level/skill.h"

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

enum { FRAME_LIMIT = 1000000000, SKILL_LIMIT = 1000000000 };
enum { MAP_SIZE_LIMIT = 16384, LEMMING_LIMIT = 100000 };

/* In a good order for painting. A map's zones are exits, traps, water and fire; frames mark the
 * other kinds too. */
enum zone_kind {
    ZONE_STEEL,
    ZONE_SAND,
    ZONE_WATER,
    ZONE_FIRE,
    ZONE_TRAP,
    ZONE_BUSY_TRAP, /* harmless just now */
    ZONE_EXIT,
    /* An overlay of regions, drawn by the analysis: */
    ZONE_REACHED,   /* lemmings get there with no skill */
    ZONE_OPENED,    /* the level's skills may get them there */
    ZONE_UNREACHED, /* floor that they cannot get to */
    ZONE_KIND_COUNT
};

struct lem_entrance {
    int x, y;   /* where a lemming's foot appears */
    int facing; /* 1 is right, -1 left */
};

enum lem_event_kind { LEM_EVENT_ASSIGN, LEM_EVENT_SAVED, LEM_EVENT_DEATH, LEM_EVENT_KIND_COUNT };

struct lem_event {
    enum lem_event_kind kind;
    int frame, id;
    int x, y;         /* the lemming's foot */
    enum skill skill; /* of an assignment */
    enum fate fate;   /* the cause of a death */
};

const char *lem_fate_name(enum fate fate);
const char *lem_skill_name(enum skill skill);
bool lem_skill_named(const char *name, enum skill *skill);
const char *lem_state_name(enum state state);
const char *lem_facing_name(int facing); /* 1 is right, -1 left */

#endif
