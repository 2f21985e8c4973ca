/* Plans, for the rest of the library: copying them, and their JSON. */
#ifndef BOARDTOOLS_LEM_LEVEL_PLAN_INTERNAL_H
#define BOARDTOOLS_LEM_LEVEL_PLAN_INTERNAL_H

#include "base/json.h"
#include "lem/level/plan.h"

/* These three replace what `plan` held. */
bool lem_plan_copy(struct plan *plan, const struct plan *from, struct error *error);
/* Reads a list of assignments, for a level with so many `lemmings`. */
bool lem_plan_from_json(struct plan *plan, const struct json *list, int lemmings,
                        struct error *error);
/* Reads {"assignments": [...]}. */
bool lem_plan_from_document(struct plan *plan, const struct json *document, int lemmings,
                            struct error *error);

/* Reads one item of such a list. Unless `has_frame`, it may not have that key. */
bool lem_read_assignment(struct assignment *assignment, const struct json *item, int lemmings,
                         bool has_frame, struct error *error);
/* Writes the member "assignments", as the last of a level. */
void lem_plan_write(const struct plan *plan, struct output *output);

#endif
