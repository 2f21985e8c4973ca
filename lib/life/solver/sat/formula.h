/* A formula in conjunctive normal form. Adding to it cannot fail: a failure is kept until
 * life_formula_check asks. */
#ifndef BOARDTOOLS_LIFE_SOLVER_SAT_FORMULA_H
#define BOARDTOOLS_LIFE_SOLVER_SAT_FORMULA_H

#include <stdint.h>

#include "base/map.h"
#include "base/output_internal.h"

/* A variable's number, negated for its opposite; or one of two constants, which never reach the
 * formula, as clauses are simplified when they are added. */
typedef int32_t literal;
enum { LITERAL_TRUE = INT32_MAX, LITERAL_FALSE = -LITERAL_TRUE };

enum { FORMULA_LITERAL_LIMIT = 100000000 };

struct formula {       /* A zeroed struct is an empty formula. */
    literal *literals; /* each clause ends with a 0 */
    size_t length, capacity, clause_count;
    int32_t variable_count;
    bool prefers_stable_mode; /* a hint: it is solved sooner with few restarts */
    struct map sums;          /* so that the same two counters are only added once */
    enum { FORMULA_OK, FORMULA_TOO_LARGE, FORMULA_OUT_OF_MEMORY } fault;
};

/* Solvers try a variable as true first, and most cells are dead and most counts
 * low, so this returns the negation. */
literal life_formula_new_variable(struct formula *formula);

void life_formula_add(struct formula *formula, const literal *clause, size_t size);
#define FORMULA_ADD(formula, ...)                             \
    life_formula_add(formula, (const literal[]){__VA_ARGS__}, \
                     COUNT_OF(((const literal[]){__VA_ARGS__})))

/* A count in unary, as in the totalizer encoding: `size` literals, which say that it is at least 1,
 * at least 2, and so on. */
struct unary_count {
    literal first; /* the others follow it */
    int32_t size;
};

struct unary_count life_count_of(literal one);
literal life_count_at_least(struct unary_count counter, int32_t count);
/* Their sum, saturating at `cap`. */
struct unary_count life_formula_sum(struct formula *formula, struct unary_count a,
                                    struct unary_count b, int32_t cap);
void life_formula_at_most(struct formula *formula, const literal *literals, size_t count,
                          uint64_t most);

/* For taking back a bound. No sum may be added between the two. */
struct life_formula_mark {
    size_t length, clause_count;
    int32_t variable_count;
};
struct life_formula_mark life_formula_mark(const struct formula *formula);
void life_formula_rewind(struct formula *formula, struct life_formula_mark mark);

bool life_formula_check(const struct formula *formula, struct error *error);
/* Writes the header line and the clauses, in the DIMACS format. */
void life_formula_write(const struct formula *formula, struct output *output);
void life_formula_clear(struct formula *formula); /* Frees its memory; the formula is then empty. */

/* `model` holds one for each variable, from index 1. */
bool life_literal_holds(literal which, const bool *model);
bool life_formula_holds(const struct formula *formula, const bool *model);

#endif
