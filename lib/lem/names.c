#include "lem/names.h"

const char *skill_name(enum skill skill)
{
    static const char *const names[SKILL_COUNT] = {
        [SKILL_CLIMBER] = "climber", [SKILL_FLOATER] = "floater", [SKILL_BOMBER] = "bomber",
        [SKILL_BLOCKER] = "blocker", [SKILL_BUILDER] = "builder", [SKILL_BASHER] = "basher",
        [SKILL_MINER] = "miner",     [SKILL_DIGGER] = "digger",
    };
    return names[skill];
}

const char *state_name(enum state state)
{
    static const char *const names[STATE_COUNT] = {
        "walk", "step", "fall",  "float", "climb",   "hoist", "build", "shrug", "bash",
        "mine", "dig",  "block", "bomb",  "explode", "splat", "drown", "burn",  "exit",
    };
    return names[state];
}

const char *facing_name(int facing)
{
    return facing < 0 ? "left" : "right";
}
