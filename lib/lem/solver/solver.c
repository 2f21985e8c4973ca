/* Restarts the search with one goal after another, and keeps the best plan. */
#include "lem/solver/solver.h"

#include <stdlib.h>

#include "base/clock.h"
#include "lem/solver/minimise.h"
#include "lem/solver/search.h"

enum { FIRST_PATIENCE = 2000 };

struct plan_solver {
    const struct level *level;
    const struct lem_solver_settings *settings;
    struct lem_solution *solution;
    struct level allowed; /* a shallow copy, without the forbidden skills */
    struct plan kept, trial;
    int own_saved;                 /* by the level's own plan */
    struct lem_evaluation closest; /* of the solution, while it loses */
    struct lem_search search;
    double start;
};

static bool set_budget(struct plan_solver *solver, struct error *error)
{
    const struct lem_solver_settings *settings = solver->settings;
    struct lem_problem *problem = &solver->search.problem;
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++) {
        if (settings->forbidden >> skill & 1)
            solver->allowed.skills[skill] = 0;
        problem->budget[skill] = solver->allowed.skills[skill];
    }
    if (solver->kept.count > (size_t)settings->max_skills)
        return FAIL(error, "there are %zu assignments to keep, and only %d are allowed",
                    solver->kept.count, settings->max_skills);
    for (size_t i = 0; i < solver->kept.count; i++) {
        enum skill skill = solver->kept.items[i].skill;
        if (settings->forbidden >> skill & 1)
            return FAIL(error, "an assignment to keep is of the forbidden %s",
                        lem_skill_name(skill));
        problem->budget[skill] = MAX(0, problem->budget[skill] - 1);
    }
    return true;
}

static bool has_skills_to_give(const struct plan_solver *solver)
{
    bool any = false;
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        any |= solver->search.problem.budget[skill] > 0;
    return any && (size_t)solver->settings->max_skills > solver->kept.count;
}

static bool is_solved(const struct plan_solver *solver)
{
    return solver->solution->saved >= solver->level->target;
}

/* Whoever set a time limit, or interrupted, is not kept waiting for long. */
static double end_of_grace(const struct plan_solver *solver)
{
    double now = bt_clock_seconds();
    double end = monitor_stopped(solver->settings->monitor) ? now : solver->search.problem.deadline;
    return MAX(now, end) + SOLVER_GRACE_SECONDS;
}

static bool replay(struct plan_solver *solver, struct error *error)
{
    struct lem_solution *solution = solver->solution;
    return lem_plan_count_saved(&solution->plan, solver->level, &solution->saved, error);
}

static bool minimise_win(struct plan_solver *solver, struct error *error)
{
    struct lem_solution *solution = solver->solution;
    int needed = solver->settings->best ? solution->saved : solver->level->target;
    return lem_plan_minimise(&solution->plan, solver->kept.count, solver->level, needed,
                             end_of_grace(solver), error) &&
           replay(solver, error);
}

/* For a plan that begins with the kept assignments. */
static bool evaluate(struct plan_solver *solver, const struct plan *plan,
                     struct lem_evaluation *evaluation, struct error *error)
{
    size_t kept = solver->kept.count;
    struct plan added = {plan->count > kept ? plan->items + kept : NULL, plan->count - kept, 0};
    return lem_search_evaluate(&solver->search, &added, evaluation, error);
}

/* A test for lem_plan_reduce: the plan comes as close to a win as `closest`, which it replaces. */
static bool comes_as_close(void *context, const struct plan *plan, bool *passes,
                           struct error *error)
{
    struct plan_solver *solver = context;
    struct lem_evaluation evaluation;
    int saved = 0;
    if (!lem_plan_count_saved(plan, solver->level, &saved, error))
        return false;
    *passes = false;
    if (saved < solver->solution->saved)
        return true;
    if (!evaluate(solver, plan, &evaluation, error))
        return false;
    *passes = saved > solver->solution->saved ||
              remaining_cost(&evaluation) <= remaining_cost(&solver->closest);
    if (*passes) {
        solver->closest = evaluation;
        solver->solution->saved = saved;
    }
    return true;
}

/* A losing plan keeps the assignments that save nobody yet but bring the crowd nearer. */
static bool minimise_loss(struct plan_solver *solver, struct error *error)
{
    struct plan *plan = &solver->solution->plan;
    if (solver->settings->wins_only || plan->count == solver->kept.count)
        return true;
    return evaluate(solver, plan, &solver->closest, error) &&
           lem_plan_reduce(plan, solver->kept.count, (struct lem_plan_test){comes_as_close, solver},
                           end_of_grace(solver), error) &&
           (!is_solved(solver) || minimise_win(solver, error));
}

static bool is_better(struct plan_solver *solver, const struct plan *trial, bool *better,
                      struct error *error)
{
    const struct lem_solution *solution = solver->solution;
    if (!is_solved(solver))
        return evaluate(solver, &solution->plan, &solver->closest, error) &&
               comes_as_close(solver, trial, better, error);
    int saved = 0;
    bool ok = lem_plan_count_saved(trial, solver->level, &saved, error);
    *better =
        saved != solution->saved ? saved > solution->saved : trial->count < solution->plan.count;
    return ok;
}

/* Makes the search's best plan the solution, if it is better in a fresh simulator. */
static bool adopt_best(struct plan_solver *solver, struct error *error)
{
    struct plan *trial = &solver->trial;
    const struct plan *best = &solver->search.best;
    bool ok = lem_plan_copy(trial, &solver->kept, error), better = false;
    for (size_t i = 0; ok && i < best->count; i++)
        ok = plan_add(trial, best->items[i], error);
    if (!ok || !is_better(solver, trial, &better, error))
        return false;
    return !better ||
           (lem_plan_copy(&solver->solution->plan, trial, error) && replay(solver, error) &&
            (!is_solved(solver) || minimise_win(solver, error)));
}

static void report_progress(void *context)
{
    const struct plan_solver *solver = context;
    const struct lem_solver_settings *settings = solver->settings;
    double by_time = (bt_clock_seconds() - solver->start) / settings->seconds;
    double by_nodes = (double)solver->search.nodes / (double)settings->nodes;
    bt_monitor_report(
        settings->monitor, MAX(by_time, by_nodes), "%s plans; the best saves %d of %d needed",
        decimal(solver->search.nodes).text,
        MAX(solver->solution->saved, solver->search.problem.best_saved), solver->level->target);
}

/* One search for a plan that saves `target` with at most `skills` assignments. It
 * starts from as much of the solution as fits, if that already wins. */
static bool attempt(struct plan_solver *solver, int target, size_t skills, uint64_t patience,
                    struct error *error)
{
    struct lem_search *search = &solver->search;
    const struct lem_solution *solution = solver->solution;
    size_t kept = solver->kept.count;
    search->problem.most = MIN(skills - kept, SOLVER_PLAN_LIMIT);
    struct plan hint = {0};
    if (is_solved(solver) && solution->plan.count > kept)
        hint = (struct plan){solution->plan.items + kept,
                             MIN(solution->plan.count - kept, search->problem.most), 0};
    return lem_search_attempt(search, target, &hint, patience, error) && adopt_best(solver, error);
}

/* Makes an attempt unless there is a proof that it would fail. Sets `*open` if there is none. */
static bool attempt_if_possible(struct plan_solver *solver, int target, size_t skills,
                                uint64_t patience, bool *open, struct error *error)
{
    struct level level = solver->allowed;
    struct proof proof;
    level.target = target;
    if (!lem_level_disprove(&level, (int)skills, &proof, error))
        return false;
    *open |= !proof.obstacle;
    return proof.obstacle || !lem_search_may_go_on(&solver->search) ||
           attempt(solver, target, skills, patience, error);
}

/* Tries in turn to save one more, and to use one skill less. A last skill is known to be needed. */
static bool improve(struct plan_solver *solver, struct error *error)
{
    const struct lem_solution *solution = solver->solution;
    bool ok = true, open = true;
    for (uint64_t patience = FIRST_PATIENCE; ok && open && lem_search_may_go_on(&solver->search);) {
        int saved = solution->saved;
        size_t skills = solution->plan.count;
        open = false;
        if (saved < solver->level->lemmings)
            ok = attempt_if_possible(solver, saved + 1, (size_t)solver->settings->max_skills,
                                     patience, &open, error);
        if (ok && solution->saved == saved && skills > solver->kept.count + 1)
            ok = attempt_if_possible(solver, saved, solution->plan.count - 1, patience, &open,
                                     error);
        if (solution->saved == saved && solution->plan.count == skills)
            patience += patience / 4;
    }
    return ok;
}

/* A short attempt often wins in less time than a proof takes to fail, so it comes first. Then
 * come restarts with growing patience, since a search that has long been stuck rarely recovers. */
static bool win_or_disprove(struct plan_solver *solver, struct error *error)
{
    int target = solver->level->target, most = solver->settings->max_skills;
    struct proof *proof = &solver->solution->proof;
    bool can_search = has_skills_to_give(solver);
    uint64_t patience = FIRST_PATIENCE;
    bool ok = !can_search || attempt(solver, target, (size_t)most, patience, error);
    ok = ok && (is_solved(solver) || lem_level_disprove(&solver->allowed, most, proof, error));
    while (ok && can_search && !proof->obstacle && !is_solved(solver) &&
           lem_search_may_go_on(&solver->search)) {
        patience += patience / 6;
        ok = attempt(solver, target, (size_t)most, patience, error);
    }
    return ok;
}

bool lem_plan_is_within_limits(const struct plan *plan, const struct lem_solver_settings *settings)
{
    for (size_t i = 0; i < plan->count; i++)
        if (settings->forbidden >> plan->items[i].skill & 1)
            return false;
    return plan->count <= (size_t)settings->max_skills;
}

/* Of two losing plans, the shorter is no better: the longer may be someone's work in progress. */
static bool beats_own_plan(const struct plan_solver *solver)
{
    const struct lem_solution *solution = solver->solution;
    const struct plan *own = &solver->level->plan;
    if (!lem_plan_is_within_limits(own, solver->settings) &&
        (is_solved(solver) || !solver->settings->keep_own_plan))
        return true;
    if (solution->saved != solver->own_saved)
        return solution->saved > solver->own_saved;
    return !own->count || (is_solved(solver) && solution->plan.count < own->count);
}

static bool choose_plan(struct plan_solver *solver, struct error *error)
{
    struct lem_solution *solution = solver->solution;
    solution->is_own = !beats_own_plan(solver);
    if (solution->is_own) {
        solution->saved = solver->own_saved;
        if (!lem_plan_copy(&solution->plan, &solver->level->plan, error))
            return false;
    }
    solution->solved =
        is_solved(solver) && lem_plan_is_within_limits(&solution->plan, solver->settings);
    return true;
}

static bool solve(struct plan_solver *solver, struct error *error)
{
    struct lem_solution *solution = solver->solution;
    const struct level *level = solver->level;
    if (!lem_plan_count_saved(&level->plan, level, &solver->own_saved, error))
        return false;
    bool from_own = solver->settings->best && solver->own_saved >= level->target &&
                    lem_plan_is_within_limits(&level->plan, solver->settings);
    if (!set_budget(solver, error) ||
        !lem_plan_copy(&solution->plan, from_own ? &level->plan : &solver->kept, error) ||
        !replay(solver, error) || !lem_search_init(&solver->search, error) ||
        !(is_solved(solver) ? minimise_win(solver, error) : win_or_disprove(solver, error)))
        return false;
    if (!is_solved(solver))
        return minimise_loss(solver, error);
    return !solver->settings->best || !has_skills_to_give(solver) || improve(solver, error);
}

static bool describe_loss(struct plan_solver *solver, struct error *error)
{
    struct lem_solution *solution = solver->solution;
    if (is_solved(solver) || solution->proof.obstacle || solver->settings->wins_only ||
        !solver->search.attempts)
        return true;
    return lem_near_miss_describe(&solution->miss, &solution->plan, solver->level,
                                  &solver->search.problem.model, error);
}

bool lem_level_solve(const struct level *level, const struct lem_solver_settings *settings,
                     struct lem_solution *solution, struct error *error)
{
    struct plan_solver *solver = bt_allocate(1, sizeof *solver, error);
    if (!solver)
        return false;
    solver->level = level;
    solver->settings = settings;
    solver->solution = solution;
    solver->allowed = *level;
    solver->kept = settings->keep ? level->plan : (struct plan){0};
    solver->start = bt_clock_seconds();

    struct lem_search *search = &solver->search;
    search->problem =
        (struct lem_problem){.level = &solver->allowed,
                             .kept = &solver->kept,
                             .first_frame = settings->keep ? settings->first_frame : 0,
                             .monitor = settings->monitor,
                             .deadline = solver->start + settings->seconds};
    search->node_limit = settings->nodes;
    search->pool = settings->pool;
    search->random.state = settings->seed;
    search->after_round = report_progress;
    search->context = solver;

    bool ok = solve(solver, error) && choose_plan(solver, error) && describe_loss(solver, error);
    solution->nodes = search->nodes;
    lem_search_clear(search);
    plan_clear(&solver->trial);
    free(solver);
    return ok;
}
