/* The search for a board's ancestors as a formula. The check of an answer shares nothing with the
 * formula: it steps the answer. */
#ifndef BOARDTOOLS_LIFE_SOLVER_ANCESTOR_H
#define BOARDTOOLS_LIFE_SOLVER_ANCESTOR_H

#include "life/solver/spacetime.h"

/* A board that becomes `target`, and nothing else, without leaving the margin round its bounds. */
struct ancestor_question {
    const struct board *target;
    uint64_t generations, margin;
};

/* Each spacetime must be cleared, also after a failure. */
bool life_ancestor_encode(const struct ancestor_question *question, struct spacetime *spacetime,
                          struct error *error);
bool life_ancestor_check(const struct ancestor_question *question, const struct board *answer,
                         struct error *error);

/* A relaxation: has the target's bounding box, with `border` dead cells round it, any ancestor,
 * whatever becomes of the rest of the plane? If not, the target is an orphan. It does not apply
 * near the edge of a grid. */
bool life_orphan_applies(const struct ancestor_question *question, uint64_t border);
bool life_orphan_encode(const struct ancestor_question *question, uint64_t border,
                        struct spacetime *spacetime, struct error *error);

#endif
