#include "lem/names.h"

#include <string.h>

const char *skill_name(enum skill skill)
{
    static const char *const names[SKILL_COUNT] = {
        [SKILL_CLIMBER] = "climber", [SKILL_FLOATER] = "floater", [SKILL_BOMBER] = "bomber",
        [SKILL_BLOCKER] = "blocker", [SKILL_BUILDER] = "builder", [SKILL_BASHER] = "basher",
        [SKILL_MINER] = "miner",     [SKILL_DIGGER] = "digger",
    };
    return names[skill];
}

bool skill_named(const char *name, enum skill *skill)
{
    if (strcmp(name, "climb") == 0)
        name = skill_name(SKILL_CLIMBER);
    for (*skill = 0; *skill < SKILL_COUNT; ++*skill)
        if (strcmp(name, skill_name(*skill)) == 0)
            return true;
    return false;
}

const char *fate_name(enum fate fate)
{
    static const char *const names[] = {
        [FATE_NONE] = "none",   [FATE_SAVED] = "saved", [FATE_SPLAT] = "splat",
        [FATE_WATER] = "water", [FATE_FIRE] = "fire",   [FATE_TRAP] = "trap",
        [FATE_BOMB] = "bomb",   [FATE_EDGE] = "edge",
    };
    return names[fate];
}

const char *facing_name(int facing)
{
    return facing < 0 ? "left" : "right";
}
