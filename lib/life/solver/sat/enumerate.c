#include "life/solver/sat/enumerate.h"

#include <stdlib.h>

#include "base/memory.h"
#include "life/solver/sat/cdcl.h"

struct solution_walk {
    const struct life_enumeration *enumeration;
    literal *path; /* one literal of each chosen variable */
    size_t length;
    bool *model, *is_flipped;
    enum sat_verdict verdict; /* the last */
};

static void list_variables(struct solution_walk *walk)
{
    const struct life_enumeration *enumeration = walk->enumeration;
    for (size_t i = 0; i < enumeration->count; i++) {
        literal variable = abs(enumeration->chosen[i]);
        if (variable != LITERAL_TRUE && !walk->model[variable]) {
            walk->model[variable] = true;
            walk->path[walk->length++] = variable;
        }
    }
}

static literal true_literal(const struct solution_walk *walk, size_t index)
{
    literal which = walk->path[index];
    return life_literal_holds(which, walk->model) ? which : -which;
}

/* A depth-first walk over the chosen variables, by assumptions. It needs no blocking clauses, so
 * the last solution comes as fast as the first. */
static bool walk_by_assumptions(struct solution_walk *walk, struct life_cdcl *cdcl,
                                struct error *error)
{
    const struct life_enumeration *enumeration = walk->enumeration;
    for (size_t depth = 0;;) {
        if (!life_cdcl_solve(cdcl, walk->path, depth, enumeration->budget, &walk->verdict,
                             walk->model, error))
            return false;
        if (walk->verdict == SAT_SATISFIABLE) {
            if (!enumeration->visit(walk->model, enumeration->context, error))
                return false;
            for (; depth < walk->length; depth++) {
                walk->path[depth] = true_literal(walk, depth);
                walk->is_flipped[depth] = false;
            }
            if (sat_budget_is_spent(enumeration->budget))
                walk->verdict = SAT_UNKNOWN;
        }
        while (depth && walk->is_flipped[depth - 1])
            depth--;
        if (!depth || walk->verdict == SAT_UNKNOWN)
            return true;
        walk->path[depth - 1] = -walk->path[depth - 1];
        walk->is_flipped[depth - 1] = true;
    }
}

static bool walk_by_blocking(struct solution_walk *walk, struct formula *formula,
                             struct error *error)
{
    const struct life_enumeration *enumeration = walk->enumeration;
    while (life_formula_check(formula, error) &&
           life_sat_solve(enumeration->solver, formula, enumeration->budget, &walk->verdict,
                          walk->model, error)) {
        if (walk->verdict != SAT_SATISFIABLE)
            return true;
        if (!enumeration->visit(walk->model, enumeration->context, error))
            break;
        for (size_t i = 0; i < walk->length; i++)
            walk->path[i] = -true_literal(walk, i);
        life_formula_add(formula, walk->path, walk->length);
    }
    return false;
}

bool life_enumerate(const struct life_enumeration *enumeration, struct formula *formula,
                    bool *is_complete, struct error *error)
{
    struct solution_walk walk = {.enumeration = enumeration};
    struct life_cdcl *cdcl = NULL;
    bool done =
        life_formula_check(formula, error) &&
        (walk.path = bt_allocate(enumeration->count + 1, sizeof *walk.path, error)) &&
        (walk.is_flipped = bt_allocate(enumeration->count + 1, sizeof(bool), error)) &&
        (walk.model = bt_allocate((size_t)formula->variable_count + 1, sizeof(bool), error));
    if (done) {
        list_variables(&walk);
        done = enumeration->solver ? walk_by_blocking(&walk, formula, error)
                                   : (cdcl = life_cdcl_new(formula, error)) &&
                                         walk_by_assumptions(&walk, cdcl, error);
    }
    *is_complete = walk.verdict != SAT_UNKNOWN;
    life_cdcl_free(cdcl);
    free(walk.path);
    free(walk.is_flipped);
    free(walk.model);
    return done;
}
