/* Solves a formula with an outside SAT solver, run as a child process without a shell. */
#ifndef BOARDTOOLS_LIFE_SOLVER_SAT_EXTERNAL_H
#define BOARDTOOLS_LIFE_SOLVER_SAT_EXTERNAL_H

#include "life/solver/sat/formula.h"
#include "life/solver/sat/reply.h"

struct sat_solver;

/* `command` is a program's name or path, which arguments may follow after blanks. NULL asks for a
 * well-known solver on PATH. Returns NULL on failure. */
struct sat_solver *life_sat_solver_new(const char *command, struct error *error);
void life_sat_solver_free(struct sat_solver *solver); /* Accepts NULL. */
/* Ends the child, if one is running, with all that it started. Safe in a signal handler. */
void life_sat_solver_kill(struct sat_solver *solver);

/* The verdict is undecided if the budget, or the solver's own, ran out. After a yes, `model`, with
 * room for each variable from index 1, is known to satisfy the formula. No child is left. */
bool life_sat_solve(struct sat_solver *solver, const struct formula *formula,
                    const struct sat_budget *budget, enum sat_verdict *verdict, bool *model,
                    struct error *error);

#endif
