/* A plan: which lemming is to get which skill, and when. */
#ifndef BOARDTOOLS_LEM_LEVEL_PLAN_H
#define BOARDTOOLS_LEM_LEVEL_PLAN_H

#include "base/json.h"
#include "lem/level/names.h"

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
/* These two replace what `plan` held. */
bool lem_plan_copy(struct plan *plan, const struct plan *from, struct error *error);
/* Reads a list of assignments, for a level with so many `lemmings`. */
bool lem_plan_from_json(struct plan *plan, const struct json *list, int lemmings,
                        struct error *error);
/* Reads {"assignments": [...]}. */
bool lem_plan_from_document(struct plan *plan, const struct json *document, int lemmings,
                            struct error *error);
void plan_clear(struct plan *plan); /* Frees its memory; the plan is then empty. */

#endif
