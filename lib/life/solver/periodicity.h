/* Facts about a period and a shift that all the searches share: the speed limits, the shorter
 * motions within a motion, and the check of an answer by stepping it. */
#ifndef BOARDTOOLS_LIFE_SOLVER_PERIODICITY_H
#define BOARDTOOLS_LIFE_SOLVER_PERIODICITY_H

#include "life/analysis/motion.h"

bool life_outruns_light(struct motion motion);
/* Why no finite pattern can have this motion, as a sentence; NULL if no limit rules it out. */
const char *life_speed_limit_broken(const struct rule *rule, struct motion motion);

/* Whether `whole` is `parts` shorter motions in a row; if so, gives one of them. */
bool life_motion_divide(const struct rule *rule, struct motion whole, int64_t parts,
                        struct motion *part);

/* Fails unless the board, of generation 0, has just this motion and stays in the box. */
bool life_check_motion(const struct board *board, struct motion motion, struct box box,
                       struct error *error);

#endif
