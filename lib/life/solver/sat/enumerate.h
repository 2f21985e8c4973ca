/* Goes through the solutions of a formula that differ in some chosen literals (projected AllSAT).
 */
#ifndef BOARDTOOLS_LIFE_SOLVER_SAT_ENUMERATE_H
#define BOARDTOOLS_LIFE_SOLVER_SAT_ENUMERATE_H

#include "life/solver/sat/external.h"

struct life_enumeration {
    const literal *chosen; /* They may be constants, and may repeat. */
    size_t count;
    const struct sat_budget *budget;
    struct sat_solver *solver; /* NULL for the built-in one */
    /* Gets the value of each variable, from index 1. Returning false is a failure. */
    bool (*visit)(const bool *model, void *context, struct error *error);
    void *context;
};

/* `*is_complete` is false if the budget ran out. An outside solver leaves clauses in the formula.
 */
bool life_enumerate(const struct life_enumeration *enumeration, struct formula *formula,
                    bool *is_complete, struct error *error);

#endif
