/* A rule as clauses: they make one cell follow from the nine cells of the generation before.
 *
 * There are two encodings. The direct one lists cubes, which are sets of neighbourhoods that agree
 * on some cells, and gives each a clause: "if these cells are so, the result is this". It fits any
 * rule, needs no further variables, and is the faster where the result is known, as only half of
 * the cubes then matter. Where the result is unknown and the rule only counts, the neighbours are
 * summed in unary, in a tree whose branches are shared with the cells next door; the solver can
 * then learn facts about counts. */
#ifndef BOARDTOOLS_LIFE_SOLVER_TRANSITION_H
#define BOARDTOOLS_LIFE_SOLVER_TRANSITION_H

#include "life/analysis/surface.h"
#include "life/rule/rule_internal.h"
#include "life/solver/sat/formula.h"

struct transition {
    struct rule rule;
    struct cube {
        uint16_t fixed, alive; /* masks over a neighbourhood */
        bool result;
    } cubes[NEIGHBOURHOODS];
    size_t cube_count;
    bool by_counts;
    unsigned living_counts[2]; /* for a dead and a live cell: bit n for n neighbours */
    int32_t cap;               /* all higher counts act as this one does */
};

void life_transition_init(struct transition *transition, const struct rule *rule);

/* `before` is indexed by the bits of a neighbourhood. The place only decides what is shared. */
void life_transition_add(const struct transition *transition, struct formula *formula,
                         struct point place, const literal before[NEIGHBOURHOOD_CELLS],
                         literal after);

#endif
