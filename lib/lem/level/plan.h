/* A plan: which lemming is to get which skill, and when. */
#ifndef BOARDTOOLS_LEM_LEVEL_PLAN_H
#define BOARDTOOLS_LEM_LEVEL_PLAN_H

#include <stddef.h>

#include "base/error.h"
#include "lem/level/skill.h"

struct assignment {
    int lemming;
    enum skill skill;
    int frame;
};

struct plan {                 /* A zeroed one is empty. */
    struct assignment *items; /* in the file's order */
    size_t count, capacity;
};

bool plan_add(struct plan *plan, struct assignment assignment, struct error *error);
void plan_clear(struct plan *plan); /* Frees its memory; the plan is then empty. */

#endif
