#include "lem/level/names.h"

#include <string.h>

const char *lem_skill_name(enum skill skill)
{
    static const char *const names[SKILL_COUNT] = {
        [SKILL_CLIMBER] = "climber", [SKILL_FLOATER] = "floater", [SKILL_BOMBER] = "bomber",
        [SKILL_BLOCKER] = "blocker", [SKILL_BUILDER] = "builder", [SKILL_BASHER] = "basher",
        [SKILL_MINER] = "miner",     [SKILL_DIGGER] = "digger",
    };
    return names[skill];
}

bool lem_skill_named(const char *name, enum skill *skill)
{
    if (strcmp(name, "climb") == 0)
        name = lem_skill_name(SKILL_CLIMBER);
    for (*skill = 0; *skill < SKILL_COUNT; ++*skill)
        if (strcmp(name, lem_skill_name(*skill)) == 0)
            return true;
    return false;
}

const char *lem_fate_name(enum fate fate)
{
    static const char *const names[] = {
        [FATE_NONE] = "none",   [FATE_SAVED] = "saved", [FATE_SPLAT] = "splat",
        [FATE_WATER] = "water", [FATE_FIRE] = "fire",   [FATE_TRAP] = "trap",
        [FATE_BOMB] = "bomb",   [FATE_EDGE] = "edge",
    };
    return names[fate];
}

const char *lem_facing_name(int facing)
{
    return facing < 0 ? "left" : "right";
}
