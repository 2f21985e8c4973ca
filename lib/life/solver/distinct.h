/* Tells new answers from those that are an earlier one in another place, phase or orientation. */
#ifndef BOARDTOOLS_LIFE_SOLVER_DISTINCT_H
#define BOARDTOOLS_LIFE_SOLVER_DISTINCT_H

#include "life/solver/spacetime.h"

struct life_distinct {
    uint64_t phases;
    unsigned isometries;
    struct map seen; /* the least 128-bit fingerprint of each answer */
    struct points cells;
};

/* With a period of 0, only the first generation counts. */
void life_distinct_init(struct life_distinct *distinct, const struct rule *rule, uint64_t period);
void life_distinct_clear(struct life_distinct *distinct);

/* `model` solves the spacetime's formula. */
bool life_distinct_add(struct life_distinct *distinct, const struct spacetime *spacetime,
                       const bool *model, bool *is_new, struct error *error);

#endif
