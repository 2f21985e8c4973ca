/* The questions that a SAT solver can answer about Life. Each is encoded as a spacetime, and has a
 * check of its own that shares nothing with the formula: it steps the answer. */
#ifndef BOARDTOOLS_LIFE_SOLVER_QUESTION_H
#define BOARDTOOLS_LIFE_SOLVER_QUESTION_H

#include "life/analysis/motion.h"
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

/* An easier question, to which a no is a proof: has the target's bounding box, with `border` dead
 * cells round it, any ancestor at all, whatever becomes of the rest of the plane? It cannot be
 * asked near the edge of a grid. */
bool life_orphan_applies(const struct ancestor_question *question, uint64_t border);
bool life_orphan_encode(const struct ancestor_question *question, uint64_t border,
                        struct spacetime *spacetime, struct error *error);

/* A pattern with just this motion, whose generations 0 to the period all lie in a box. The box lies
 * as a bounded grid of its size would. */
struct periodic_question {
    struct rule rule;
    int64_t width, height;
    struct motion motion;
    size_t symmetry; /* about the middle of the box, as numbered by life_symmetry_name */
};

bool life_periodic_encode(const struct periodic_question *question, struct spacetime *spacetime,
                          struct error *error);
bool life_periodic_check(const struct periodic_question *question, const struct board *answer,
                         struct error *error);

#endif
