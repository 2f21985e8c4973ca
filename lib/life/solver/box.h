/* The search of a box for an oscillator, a ship or whatever fits a template, as a formula. The
 * check of an answer shares nothing with the formula: it steps the answer. */
#ifndef BOARDTOOLS_LIFE_SOLVER_BOX_H
#define BOARDTOOLS_LIFE_SOLVER_BOX_H

#include "life/analysis/motion.h"
#include "life/solver/spacetime.h"
#include "life/solver/template.h"

/* A pattern with just this motion, whose generations 0 to the period all lie in a box. The box lies
 * as a bounded grid of its size would. */
struct box_question {
    struct rule rule;
    int64_t width, height;
    struct motion motion;
    size_t symmetry; /* about the middle of the box, as numbered by life_symmetry_name */

    /* Or NULL. It has the box's size, and then a period of 0 asks for no motion at all. */
    const struct life_template *template;
    uint64_t margin; /* round the box, for the generations that the template does not draw */
};

/* Fails on a question that makes no sense, as the encoding does. */
bool life_box_validate(const struct box_question *question, struct error *error);
/* The spacetime must be cleared, also after a failure. */
bool life_box_encode(const struct box_question *question, struct spacetime *spacetime,
                     struct error *error);
/* Symmetry breaking: of the answers that differ only in their place, keeps those at the top left.
 */
bool life_box_break_translation(const struct box_question *question, struct spacetime *spacetime,
                                struct error *error);
bool life_box_check(const struct box_question *question, const struct board *answer,
                    struct error *error);

#endif
