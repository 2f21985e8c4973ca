#include "life/solver/solve.h"

#include <stdlib.h>

#include "base/memory.h"
#include "life/solver/distinct.h"
#include "life/solver/sat/enumerate.h"
#include "life/solver/subboxes.h"

/* A question of either kind, with its formula. */
struct sat_problem {
    const struct life_solver_settings *settings;
    const struct ancestor_question *ancestor; /* One of these two is NULL. */
    const struct box_question *box;
    struct spacetime spacetime;
    struct life_answer *answer;
    uint64_t most_cells;
    struct life_distinct distinct;
};

static bool check_answer(const struct sat_problem *problem, const struct board *board,
                         struct error *error)
{
    if (cells_population(board->cells) > problem->most_cells)
        return FAIL(error, "the answer has too many cells, which is a bug");
    return problem->box ? life_box_check(problem->box, board, error)
                        : life_ancestor_check(problem->ancestor, board, error);
}

/* `board` may be NULL, if only the verdict is wanted. */
static bool solve_formula(const struct life_solver_settings *settings,
                          const struct spacetime *spacetime, enum sat_verdict *verdict,
                          struct board *board, struct error *error)
{
    bool *model = NULL;
    bool done = life_formula_check(&spacetime->formula, error) &&
                (model = bt_allocate((size_t)spacetime->formula.variable_count + 1, sizeof *model,
                                     error)) &&
                life_sat_solve(settings->solver, &spacetime->formula, &settings->budget, verdict,
                               model, error);
    if (done && board && *verdict == SAT_SATISFIABLE) {
        board_clear(board);
        done = life_spacetime_read(spacetime, model, board, error);
    }
    free(model);
    return done;
}

/* Leaves the spacetime as it was. */
static bool solve_at_most(const struct life_solver_settings *settings, struct spacetime *spacetime,
                          uint64_t most, struct life_answer *answer, struct error *error)
{
    struct life_formula_mark mark = life_formula_mark(&spacetime->formula);
    life_spacetime_limit_population(spacetime, most);
    bool done = solve_formula(settings, spacetime, &answer->verdict, &answer->board, error);
    life_formula_rewind(&spacetime->formula, mark);
    return done;
}

static bool solve_within(struct sat_problem *problem, struct spacetime *spacetime,
                         uint32_t conflicts, struct error *error)
{
    struct life_solver_settings settings = *problem->settings;
    settings.budget.conflicts = conflicts;
    return solve_at_most(&settings, spacetime, problem->most_cells, problem->answer, error);
}

static bool solve_subbox(struct sat_problem *problem, const struct box_question *subbox,
                         uint32_t conflicts, struct error *error)
{
    struct spacetime spacetime;
    bool done = life_box_encode(subbox, &spacetime, error) &&
                life_box_break_translation(subbox, &spacetime, error);
    spacetime.formula.prefers_stable_mode = true;
    done = done && solve_within(problem, &spacetime, conflicts, error);
    life_spacetime_clear(&spacetime);
    return done;
}

static bool is_settled(const struct sat_problem *problem)
{
    return problem->answer->verdict != SAT_UNKNOWN ||
           sat_budget_is_spent(&problem->settings->budget);
}

/* Gives each sub-box so many conflicts. `*wasted` adds up those that decided nothing. */
static bool try_subboxes(struct sat_problem *problem, struct life_subboxes *subboxes,
                         uint32_t conflicts, uint32_t *wasted, struct error *error)
{
    enum sat_verdict *verdict = &problem->answer->verdict;
    struct box_question subbox;
    for (life_subboxes_restart(subboxes);
         !is_settled(problem) && life_subboxes_next(subboxes, &subbox);) {
        if (!solve_subbox(problem, &subbox, conflicts, error))
            return false;
        *wasted += *verdict == SAT_UNKNOWN ? conflicts : 0;
        life_subboxes_report(subboxes, *verdict == SAT_UNSATISFIABLE);
        if (*verdict == SAT_UNSATISFIABLE)
            *verdict = SAT_UNKNOWN;
    }
    return true;
}

/* A solver gets lost among the many near answers of a roomy box, though a smaller or a symmetric
 * one is quickly searched. So the two take turns, with rising effort. Ships have few symmetries,
 * and the small ones are found at once, so they get one round. */
static bool find_any(struct sat_problem *problem, struct error *error)
{
    enum { FIRST_EFFORT = 2000, LAST_EFFORT = 128000 };
    struct life_subboxes subboxes;
    uint32_t last = 0, wasted = 0;
    if (problem->box && life_subboxes_init(&subboxes, problem->box))
        last = motion_moves(problem->box->motion) ? FIRST_EFFORT : LAST_EFFORT;
    problem->answer->verdict = SAT_UNKNOWN;
    for (uint32_t effort = FIRST_EFFORT; effort <= last && !is_settled(problem); effort *= 4)
        if (!solve_within(problem, &problem->spacetime, effort + wasted / 2, error) ||
            !try_subboxes(problem, &subboxes, effort, &wasted, error))
            return false;
    return is_settled(problem) || solve_within(problem, &problem->spacetime, 0, error);
}

/* Lowers the bound in short steps, since a yes is far cheaper than a no, and is worth having if the
 * budget runs out. */
static bool find_fewest(struct sat_problem *problem, struct error *error)
{
    enum { STEPS = 8 };
    struct life_answer *answer = problem->answer;
    for (uint64_t least = 0; answer->verdict == SAT_SATISFIABLE;) {
        if (!check_answer(problem, &answer->board, error))
            return false;
        uint64_t best = problem->most_cells = (uint64_t)cells_population(answer->board.cells);
        if (best <= least)
            break;
        uint64_t most = best - 1 - (best - least) / STEPS;
        bt_monitor_report(problem->settings->budget.monitor, -1, "%s cells so far",
                          decimal(best).text);
        if (!solve_at_most(problem->settings, &problem->spacetime, most, answer, error))
            return false;
        if (answer->verdict == SAT_SATISFIABLE)
            problem->most_cells = most;
        if (answer->verdict == SAT_UNSATISFIABLE) {
            least = most + 1;
            answer->verdict = SAT_SATISFIABLE;
        }
    }
    return true;
}

static bool visit_solution(const bool *model, void *context, struct error *error)
{
    struct sat_problem *problem = context;
    const struct life_solver_settings *settings = problem->settings;
    bool is_new;
    if (!life_distinct_add(&problem->distinct, &problem->spacetime, model, &is_new, error))
        return false;
    if (!is_new)
        return true;
    struct board board;
    bool done = life_spacetime_read(&problem->spacetime, model, &board, error) &&
                check_answer(problem, &board, error) &&
                settings->visit(&board, settings->context, error);
    board_clear(&board);
    bt_monitor_report(settings->budget.monitor, -1, "%s answers so far",
                      decimal(++problem->answer->count).text);
    return done;
}

static bool find_all(struct sat_problem *problem, struct error *error)
{
    const struct life_solver_settings *settings = problem->settings;
    struct spacetime *spacetime = &problem->spacetime;
    struct life_answer *answer = problem->answer;
    struct life_enumeration enumeration = {
        .chosen = spacetime->cells,
        .count = (size_t)(spacetime->box.width * spacetime->box.height),
        .budget = &settings->budget,
        .solver = settings->enumerates_outside ? settings->solver : NULL,
        .visit = visit_solution,
        .context = problem,
    };
    life_spacetime_limit_population(spacetime, problem->most_cells);
    life_distinct_init(&problem->distinct, &spacetime->rule,
                       problem->box ? problem->box->motion.period : 0);
    bool is_complete, done = life_enumerate(&enumeration, &spacetime->formula, &is_complete, error);
    life_distinct_clear(&problem->distinct);
    answer->verdict = !is_complete    ? SAT_UNKNOWN
                      : answer->count ? SAT_SATISFIABLE
                                      : SAT_UNSATISFIABLE;
    if (answer->count)
        board_clear(&answer->board);
    return done;
}

static bool find_answers(struct sat_problem *problem, struct error *error)
{
    const struct life_solver_settings *settings = problem->settings;
    struct life_answer *answer = problem->answer;
    if (settings->visit && !settings->fewest)
        return find_all(problem, error);
    if (!find_any(problem, error) || (settings->fewest && !find_fewest(problem, error)) ||
        (answer->board.cells && !check_answer(problem, &answer->board, error)))
        return false;
    return !settings->visit || answer->verdict != SAT_SATISFIABLE || find_all(problem, error);
}

static bool solve_orphan(const struct life_solver_settings *settings,
                         const struct ancestor_question *question, uint64_t border,
                         enum sat_verdict *verdict, struct error *error)
{
    *verdict = SAT_UNKNOWN;
    if (!settings->solver || !life_orphan_applies(question, border))
        return true;
    struct spacetime spacetime;
    bool done = life_orphan_encode(question, border, &spacetime, error) &&
                solve_formula(settings, &spacetime, verdict, NULL, error);
    life_spacetime_clear(&spacetime);
    return done;
}

/* `orphan` is the verdict on the bounding box alone, if that has been asked for already. */
static bool prove_more(const struct life_solver_settings *settings,
                       const struct ancestor_question *question, enum sat_verdict orphan,
                       struct life_answer *answer, struct error *error)
{
    enum sat_verdict with_margin = SAT_UNKNOWN;
    if ((orphan == SAT_UNKNOWN && !solve_orphan(settings, question, 0, &orphan, error)) ||
        (orphan == SAT_SATISFIABLE &&
         !solve_orphan(settings, question, question->margin, &with_margin, error)))
        return false;
    answer->proof = orphan == SAT_UNSATISFIABLE        ? PROVED_ORPHAN
                    : with_margin == SAT_UNSATISFIABLE ? PROVED_WITH_MARGIN
                                                       : PROVED_NO_MORE;
    return true;
}

/* Gardens of Eden tend to be dense, and on a small pattern a wrong guess costs little. */
static bool may_well_be_orphan(const struct cells *cells)
{
    enum { SMALL_AREA = 256 };
    struct box box = cells_bounds(cells);
    int64_t area = box.width * box.height;
    return area <= SMALL_AREA && 2 * (int64_t)cells_population(cells) > area;
}

/* For a Garden of Eden, the proof is the only search needed, so it may come first. */
static bool decide_ancestor(struct sat_problem *problem, struct error *error)
{
    const struct life_solver_settings *settings = problem->settings;
    const struct ancestor_question *question = problem->ancestor;
    struct life_answer *answer = problem->answer;
    enum sat_verdict orphan = SAT_UNKNOWN;
    if (may_well_be_orphan(question->target->cells) &&
        !solve_orphan(settings, question, 0, &orphan, error))
        return false;
    if (orphan == SAT_UNSATISFIABLE)
        answer->verdict = SAT_UNSATISFIABLE;
    else if (!find_answers(problem, error))
        return false;
    if (answer->verdict != SAT_UNSATISFIABLE ||
        (settings->most_cells != UINT64_MAX && orphan != SAT_UNSATISFIABLE))
        return true;
    if (!box_encloses(problem->spacetime.box, grid_box(&question->target->rule.grid)))
        return prove_more(settings, question, orphan, answer, error);
    answer->proof = PROVED_ON_GRID;
    return true;
}

bool life_solve_ancestor(const struct life_solver_settings *settings,
                         const struct ancestor_question *question, struct life_answer *answer,
                         struct error *error)
{
    *answer = (struct life_answer){0};
    struct sat_problem problem = {settings, question, .answer = answer,
                                  .most_cells = settings->most_cells};
    bool done = life_ancestor_encode(question, &problem.spacetime, error) &&
                decide_ancestor(&problem, error);
    life_spacetime_clear(&problem.spacetime);
    return done;
}

bool life_solve_box(const struct life_solver_settings *settings,
                    const struct box_question *question, struct life_answer *answer,
                    struct error *error)
{
    *answer = (struct life_answer){0};
    struct sat_problem problem = {settings, .box = question, .answer = answer,
                                  .most_cells = settings->most_cells};
    bool done = life_box_encode(question, &problem.spacetime, error) &&
                life_box_break_translation(question, &problem.spacetime, error) &&
                find_answers(&problem, error);
    life_spacetime_clear(&problem.spacetime);
    return done;
}
