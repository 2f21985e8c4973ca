/* The built-in SAT solver's solutions against a look at every assignment, on random formulas. */
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "life/solver/sat/enumerate.h"

enum { VARIABLES = 13, CHOSEN = 7 };

static struct error error;
static struct formula formula;
static int visits[1 << CHOSEN];

static unsigned projection(const bool *model)
{
    unsigned bits = 0;
    for (int i = 0; i < CHOSEN; i++)
        bits |= (unsigned)model[i + 1] << i;
    return bits;
}

static bool note(const bool *model, void *context, struct error *unused)
{
    (void)context, (void)unused;
    CHECK(life_formula_holds(&formula, model));
    visits[projection(model)]++;
    return true;
}

static void enumerate(const literal *chosen, size_t count)
{
    struct life_enumeration enumeration = {
        chosen, count, &(struct sat_budget){.deadline = INFINITY}, .visit = note};
    bool is_complete;
    memset(visits, 0, sizeof visits);
    CHECK(life_enumerate(&enumeration, &formula, &is_complete, &error) && is_complete);
}

/* Returns the number of projections. */
static int check_random_formula(struct random *random)
{
    formula.variable_count = VARIABLES;
    for (uint64_t clauses = 20 + random_below(random, 50); clauses; clauses--) {
        literal clause[4];
        for (int i = 0; i < 4; i++)
            clause[i] = (literal)(random_between(random, 1, VARIABLES) *
                                  (random_next(random) & 1 ? 1 : -1));
        life_formula_add(&formula, clause, random_below(random, 40) ? 3 + clauses % 2 : 1);
    }
    enumerate((const literal[]){-1, 2, LITERAL_FALSE, 3, -4, -2, 5, LITERAL_TRUE, 6, 7}, 10);
    bool possible[1 << CHOSEN] = {0}, model[VARIABLES + 1] = {0};
    for (unsigned bits = 0; bits < 1 << VARIABLES; bits++) {
        for (int i = 0; i < VARIABLES; i++)
            model[i + 1] = bits >> i & 1;
        possible[projection(model)] |= life_formula_holds(&formula, model);
    }
    int count = 0;
    for (int i = 0; i < 1 << CHOSEN; count += possible[i++])
        CHECK(visits[i] == possible[i]);
    life_formula_clear(&formula);
    return count;
}

/* The last hole is there only if variable 1 is true. Refuting the other case takes enough conflicts
 * for restarts and deletions. */
static void check_pigeons(void)
{
    enum { PIGEONS = 8 };
    formula.variable_count = 1 + PIGEONS * PIGEONS;
    for (int pigeon = 0; pigeon < PIGEONS; pigeon++) {
        literal holes[PIGEONS];
        for (int hole = 0; hole < PIGEONS; hole++) {
            holes[hole] = 2 + pigeon * PIGEONS + hole;
            for (int other = 0; other < pigeon; other++)
                FORMULA_ADD(&formula, -holes[hole], -(2 + other * PIGEONS + hole));
        }
        life_formula_add(&formula, holes, PIGEONS);
        FORMULA_ADD(&formula, 1, -holes[PIGEONS - 1]);
    }
    enumerate((const literal[]){1}, 1);
    int counts[2] = {0};
    for (int i = 0; i < 1 << CHOSEN; i++)
        counts[i & 1] += visits[i];
    CHECK(counts[0] == 0 && counts[1] == 1);
    life_formula_clear(&formula);
}

int main(void)
{
    struct random random = {18};
    int refuted = 0, solutions = 0;
    for (int i = 0; i < 200; i++) {
        int count = check_random_formula(&random);
        refuted += !count;
        solutions += count;
    }
    CHECK_THAT(refuted >= 5 && solutions >= 1000, "%d and %d", refuted, solutions);
    check_pigeons();
    return 0;
}
