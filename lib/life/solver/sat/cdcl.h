/* A small incremental SAT solver: conflict-driven clause learning, under assumptions. An outside
 * solver is stronger on one hard formula, but would start afresh for each of a million solutions.
 */
#ifndef BOARDTOOLS_LIFE_SOLVER_SAT_CDCL_H
#define BOARDTOOLS_LIFE_SOLVER_SAT_CDCL_H

#include "life/solver/sat/budget.h"
#include "life/solver/sat/formula.h"

struct life_cdcl;

/* Copies the formula. NULL on failure. */
struct life_cdcl *life_cdcl_new(const struct formula *formula, struct error *error);
void life_cdcl_free(struct life_cdcl *cdcl); /* Accepts NULL. */

/* Seeks a solution in which the assumptions hold; no variable may be in two of them. It is fastest
 * if they start as those of the last call did. `model` has room for each variable from index 1.
 * After a failure the solver can only be freed. */
bool life_cdcl_solve(struct life_cdcl *cdcl, const literal *assumptions, size_t count,
                     const struct sat_budget *budget, enum sat_verdict *verdict, bool *model,
                     struct error *error);

#endif
