/* Tells how close a losing plan comes: what becomes of the lemmings that it does not save, and
 * which jobs would open a way for them. */
#ifndef BOARDTOOLS_LEM_SOLVER_NEAR_MISS_H
#define BOARDTOOLS_LEM_SOLVER_NEAR_MISS_H

#include "lem/solver/cost_model.h"
#include "lem/solver/text_buffer.h"

struct lem_near_miss {
    struct lem_text_buffer losses; /* "3 are left, one at (20,60); 1 drowns at (90,120)" */
    struct lem_text_buffer advice; /* from a relaxed plan, so only a guess; may be empty */
};

/* Fills in a zeroed near miss. */
bool lem_near_miss_describe(struct lem_near_miss *miss, const struct plan *plan,
                            const struct level *level, const struct lem_cost_model *model,
                            struct error *error);

#endif
