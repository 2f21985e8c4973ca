#include "life/analysis/report.h"

#include <stdlib.h>

#include "life/analysis/board_census.h"
#include "life/analysis/board_cycle.h"
#include "life/analysis/emission.h"
#include "life/analysis/lifespan.h"
#include "life/analysis/names.h"
#include "life/analysis/object_code.h"
#include "life/cells/symmetry.h"
#include "life/rule/family.h"
#include "life/rule/isometry.h"

static bool measure_object(struct life_report *report, struct universe *universe,
                           const struct board *board, struct error *error)
{
    struct motion_limit limit = {.generations = report->motion.period, .cells = ORBIT_CELL_LIMIT};
    struct orbit orbit = {0};
    bool done = life_rule_states(&board->rule) > 2 ||
                cells_population(board->cells) > ORBIT_CELL_LIMIT / limit.generations ||
                life_orbit_record(&orbit, universe, board, limit, error);
    report->measured = orbit.motion.period;
    done =
        done && (!report->measured ||
                 (life_object_code(universe, board, &orbit, &report->code, error) &&
                  life_measure_orbit(&orbit, board, &report->statistics, error) &&
                  (report->family || life_find_rule_range(&orbit, board, &report->rules, error))));
    report->name = report->code ? life_object_name(&board->rule, report->code) : NULL;
    life_orbit_clear(&orbit);
    return done;
}

static bool describe_object(struct life_report *report, struct universe *universe,
                            const struct board *board, struct error *error)
{
    struct motion motion = report->motion;
    report->kind = motion_moves(motion) ? KIND_SPACESHIP
                   : motion.period > 1  ? KIND_OSCILLATOR
                                        : KIND_STILL_LIFE;
    return life_find_mod(universe, board, motion.period, &report->mod, error) &&
           measure_object(report, universe, board, error);
}

/* When all pieces are back at once; 0 if they drift apart, or that takes longer than `limit`. */
static uint64_t common_period(const struct life_ash *ash, uint64_t limit)
{
    uint128 common = 1;
    for (size_t i = 0; i < ash->count; i++) {
        struct motion motion = ash->pieces[i].orbit->motion;
        uint128 step = common;
        while (common % motion.period)
            common += step;
        if (common > limit || !motion_same_velocity(motion, ash->pieces->orbit->motion))
            return 0;
    }
    return (uint64_t)common;
}

/* A board that was ash all along may be one object, which the search did not see come back. */
static bool find_common_motion(struct life_report *report, struct life_classifier *classifier,
                               const struct board *start, struct error *error)
{
    struct life_workspace *work = &classifier->work;
    uint64_t longest = classifier->bounds.generations;
    if (!common_period(&classifier->result.ash, longest))
        return true;
    if (!life_work_load(work, start, error))
        return false;
    if (classifier->bounds.may_stop_early)
        longest = MIN(longest, ASH_TEST_BUDGET / 4 / work->step_cost);
    struct motion_limit limit = {.generations = common_period(&classifier->result.ash, longest)};
    return life_motion_find(work->universe, start, limit, &report->motion, error);
}

static bool describe_ash(struct life_report *report, struct life_classifier *classifier,
                         const struct board *start, struct error *error)
{
    const struct life_ash *ash = &classifier->result.ash;
    uint64_t onset;
    if (!life_find_lifespan(ash, classifier->work.universe, start, &onset,
                            &report->final_population, error))
        return false;
    report->kind = KIND_SETTLES;
    report->lifespan = onset - start->generation;
    if (!report->lifespan && !find_common_motion(report, classifier, start, error))
        return false;
    if (report->motion.period)
        return true;
    report->counted = life_ash_count(ash, classifier->work.cache, NULL, &report->census, error);
    life_census_sort(&report->census);
    return report->counted;
}

static bool describe_growth(struct life_report *report, struct life_classifier *classifier,
                            const struct board *start, struct error *error)
{
    const struct life_classification *result = &classifier->result;
    report->kind = KIND_LINEAR_GROWTH;
    report->growth_period = result->growth.period;
    report->cells_per_period = result->growth.cells;
    report->generations_tried = result->growth.held_until - start->generation;
    classifier->work.budget = classifier->work.spent + ASH_TEST_BUDGET;
    return life_find_emission(&classifier->work, &result->last, result->growth.period,
                              &report->census, &report->counted, error);
}

static bool describe_outcome(struct life_report *report, struct life_classifier *classifier,
                             const struct board *start, struct error *error)
{
    struct motion_limit limit = {.generations = classifier->result.generations};
    report->generations_tried = limit.generations;
    switch (classifier->result.outcome) {
    case OUTCOME_PERIODIC:
        return life_motion_find(classifier->work.universe, start, limit, &report->motion, error);
    case OUTCOME_SETTLES: return describe_ash(report, classifier, start, error);
    case OUTCOME_GROWS: return describe_growth(report, classifier, start, error);
    case OUTCOME_REPLICATES: report->suspect = "replicator"; return true;
    case OUTCOME_EXPLODES: report->suspect = "explosion"; return true;
    default: return true;
    }
}

static bool describe_cycle(struct life_report *report, struct life_classifier *classifier,
                           const struct board *start, struct error *error)
{
    struct life_board_cycle cycle;
    classifier->work.spent = 0;
    classifier->work.budget = classifier->bounds.may_stop_early ? RUN_BUDGET : UINT64_MAX;
    if (!life_find_board_cycle(&classifier->work, start, classifier->bounds.generations, &cycle,
                               error))
        return false;
    report->family = life_families[start->rule.family]->name;
    report->generations_tried = cycle.generations;
    report->suspect = cycle.explodes ? "explosion" : NULL;
    report->kind = cycle.found ? KIND_SETTLES : KIND_UNKNOWN;
    report->lifespan = cycle.onset;
    report->final_population = cycle.population;
    report->motion = cycle.onset ? (struct motion){0} : cycle.motion;
    return true;
}

static bool describe(struct life_report *report, struct life_classifier *classifier,
                     const struct board *start, struct error *error)
{
    if (!cells_population(start->cells)) {
        report->kind = KIND_EMPTY;
        return true;
    }
    return (start->rule.family == LIFE_TWO_STATE
                ? life_classify(classifier, start, false, error) &&
                      describe_outcome(report, classifier, start, error)
                : describe_cycle(report, classifier, start, error)) &&
           (!report->motion.period ||
            describe_object(report, classifier->work.universe, start, error)) &&
           life_symmetry_find(start->cells, life_grid_isometries(&start->rule), &report->symmetry,
                              error);
}

static bool count_objects(struct life_report *report, struct life_classifier *classifier,
                          const struct board *start, struct error *error)
{
    return life_rule_require(&start->rule, 1u << LIFE_TWO_STATE, "the census", error) &&
           life_board_census(classifier, start, &report->census, error);
}

bool life_report_make(struct life_report *report, struct life_classifier *classifier,
                      const struct board *board, bool census_only, struct error *error)
{
    *report = (struct life_report){0};
    if (census_only &&
        board->rule.family == LIFE_TWO_STATE) /* A copy would be a waste for a soup. */
        return life_board_census(
            classifier,
            &(struct board){board->cells, board->rule, .generation = board->generation % 2},
            &report->census, error);
    struct board start;
    bool done = life_board_as_analysed(board, &start, error) &&
                (census_only ? count_objects : describe)(report, classifier, &start, error);
    board_clear(&start);
    return done;
}

void life_report_clear(struct life_report *report)
{
    free(report->code);
    life_census_clear(&report->census);
    *report = (struct life_report){0};
}
