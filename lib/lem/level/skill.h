/* The eight skills that a lemming can be given. */
#ifndef BOARDTOOLS_LEM_LEVEL_SKILL_H
#define BOARDTOOLS_LEM_LEVEL_SKILL_H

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

#endif
