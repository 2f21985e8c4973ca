/* Relaxations of a level's skill counts, for the reachability analysis. One limits the total of the
 * skills that change the terrain; each of the others limits one skill and leaves the rest free.
 * Each over-approximates every winning run. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_BUDGET_H
#define BOARDTOOLS_LEM_ANALYSIS_BUDGET_H

#include "lem/analysis/reach.h"

struct skill_budget {
    struct lem_reach_rules rules;
    int rounds;       /* after round 0 */
    enum skill skill; /* the one that is limited, or SKILL_COUNT for all */
};

enum { BUDGET_LIMIT = 1 + SKILL_COUNT };

/* Lists those worth trying, the one for all skills first, and returns how many there are. */
int lem_budgets_list(const struct level *level, int max_skills,
                     struct skill_budget budgets[BUDGET_LIMIT]);

/* An analysis from every entrance that is used, yet to be run. NULL on failure. */
struct lem_reach *lem_budget_start(const struct skill_budget *budget,
                                   struct lem_reach_context *context, struct error *error);

#endif
