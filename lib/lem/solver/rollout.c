#include "lem/solver/rollout.h"

#include <limits.h>
#include <stdlib.h>

#include "base/memory.h"

enum { TRAP_FRAMES = 256 };

bool lem_rollout_init(struct lem_rollout *rollout, const struct lem_problem *problem,
                      struct lem_estimator *estimator, struct error *error)
{
    rollout->problem = problem;
    rollout->evaluator.model = &problem->model;
    rollout->evaluator.sample = &rollout->sample;
    rollout->evaluator.estimator = estimator;
    rollout->kept_until = bt_allocate(problem->kept->count + 1, sizeof *rollout->kept_until, error);
    return rollout->kept_until && lem_sample_init(&rollout->sample, problem->level, error) &&
           run_init(&rollout->run, problem->level, error);
}

void lem_rollout_clear(struct lem_rollout *rollout)
{
    run_clear(&rollout->run);
    lem_sample_clear(&rollout->sample);
    plan_clear(&rollout->script);
    lem_evaluator_clear(&rollout->evaluator);
    free(rollout->kept_until);
}

void lem_rollout_reset(struct lem_rollout *rollout, const struct lem_candidate *candidate,
                       const int *extras, int count)
{
    lem_sample_begin(&rollout->sample, candidate->sampled);
    lem_sample_add_actors(&rollout->sample, rollout->problem->kept);
    lem_sample_add_actors(&rollout->sample, &candidate->plan);
    for (int i = 0; i < count; i++)
        lem_sample_add(&rollout->sample, extras[i]);
    lem_sample_apply(&rollout->sample, &rollout->run.sim);
}

static size_t count_before(const struct plan *plan, int frame)
{
    size_t count = 0;
    while (count < plan->count && plan->items[count].frame < frame)
        count++;
    return count;
}

bool lem_rollout_resume(struct lem_rollout *rollout, const struct plan *plan, struct error *error)
{
    const struct plan *kept = rollout->problem->kept;
    int frame = rollout->run.sim.world.frame;
    bool ok = true;
    rollout->script.count = 0;
    for (size_t i = 0; ok && i < kept->count; i++)
        if (!frame || rollout->kept_until[i] < 0 || rollout->kept_until[i] >= frame)
            ok = plan_add(&rollout->script, kept->items[i], error);
    for (size_t i = count_before(plan, frame); ok && i < plan->count; i++)
        ok = plan_add(&rollout->script, plan->items[i], error);
    return ok && lem_run_resume(&rollout->run, &rollout->script, error);
}

void lem_rollout_note_kept(struct lem_rollout *rollout)
{
    for (size_t i = 0; i < rollout->problem->kept->count; i++)
        rollout->kept_until[i] = rollout->run.rulings[i].frame;
}

static bool note_rulings(struct lem_rollout *rollout, struct plan *plan, size_t done,
                         struct error *error)
{
    size_t first = rollout->script.count - (plan->count - done);
    plan->count = done;
    for (size_t i = first; i < rollout->script.count; i++) {
        if (rollout->run.rulings[i].verdict == VERDICT_TAKEN) {
            plan->items[plan->count] = rollout->script.items[i];
            plan->items[plan->count++].frame = rollout->run.rulings[i].frame;
        }
    }
    for (int i = 0; i < rollout->triggers.taken_count; i++)
        if (!plan_add(plan, rollout->triggers.taken[i], error))
            return false;
    rollout->triggers.pending_count = rollout->triggers.taken_count = 0;
    lem_plan_sort(plan);
    return true;
}

static bool has_busy_traps(const struct lem_map *map)
{
    for (size_t i = 0; i < map->zone_count; i++)
        if (map->zones[i].busy_frames)
            return true;
    return false;
}

/* A forecast cannot tell who slips past a trap while it is busy. */
static bool play_past_traps(struct lem_rollout *rollout, struct lem_evaluation *evaluation,
                            struct error *error)
{
    const struct lem_problem *problem = rollout->problem;
    struct lem_sim *sim = &rollout->run.sim;
    if (evaluation->trapped < 2 || !sample_is_whole(&rollout->sample) ||
        !has_busy_traps(&problem->level->map))
        return true;
    struct lem_evaluation later = *evaluation;
    while (later.trapped && !sim_over(sim) &&
           sim->tally.dead <= problem->level->lemmings - problem->model.target) {
        lem_sim_advance(sim, sim->world.frame + TRAP_FRAMES);
        if (!lem_evaluate(&rollout->evaluator, sim, NOBODY, &later, error))
            return false;
    }
    later.features[FEATURE_ACTOR] = evaluation->features[FEATURE_ACTOR];
    later.leader_cost = MIN(later.leader_cost, evaluation->leader_cost);
    later.entrance_cost = MIN(later.entrance_cost, evaluation->entrance_cost);
    later.spent = evaluation->spent;
    if (later.crowd_cost < evaluation->crowd_cost || later.saved > evaluation->saved)
        *evaluation = later;
    return true;
}

/* It may not use up the skills that kept assignments are still to take. */
static void play_macro(struct lem_rollout *rollout, struct lem_candidate *candidate)
{
    const struct lem_problem *problem = rollout->problem;
    const struct lem_macro_move *macro = candidate->mutation.macro;
    int left[SKILL_COUNT];
    problem_skills_left(problem, &candidate->plan, left);
    size_t most = problem->most - candidate->plan.count, jobs = 0;
    for (int i = 0; problem->kept->count && i < macro->route.count; i++) {
        enum skill skill = macro->route.steps[i].skill;
        if (!is_ability(skill) && left[skill]-- <= 0)
            most = MIN(most, jobs);
        jobs += !is_ability(skill);
    }
    lem_macro_move_play(macro, &rollout->run, most, &rollout->triggers);
    candidate->mutation.macro = NULL;
}

bool lem_rollout_evaluate(struct lem_rollout *rollout, struct lem_candidate *candidate,
                          struct error *error)
{
    struct run *run = &rollout->run;
    size_t done = count_before(&candidate->plan, run->sim.world.frame);
    if (!lem_rollout_resume(rollout, &candidate->plan, error))
        return false;
    if (candidate->mutation.macro)
        play_macro(rollout, candidate);
    while (rollout->triggers.pending_count && !sim_over(&run->sim)) {
        int next = lem_triggers_fire(&rollout->triggers, &run->sim);
        lem_run_until(run, next == INT_MAX ? run->sim.world.frame + 1 : next);
    }
    while (!rollout_has_settled(rollout))
        lem_run_until(run, run->sim.world.frame + ROLLOUT_STEP);
    if (!note_rulings(rollout, &candidate->plan, done, error))
        return false;
    lem_sample_weigh(&rollout->sample, &candidate->plan, rollout->problem->kept);
    return lem_evaluate(&rollout->evaluator, &run->sim, candidate->mutation.actor,
                        &candidate->evaluation, error) &&
           play_past_traps(rollout, &candidate->evaluation, error) &&
           lem_sim_check(&run->sim, error);
}
