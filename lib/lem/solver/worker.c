#include "lem/solver/worker.h"

#include <limits.h>
#include <stdlib.h>

#include "base/memory.h"
#include "lem/solver/rollout.h"

enum {
    TRAJECTORIES = 3,
    SNAPSHOTS = 64,
    SNAPSHOT_LEMMINGS = 1 << 19, /* in all of them */
    FOLLOW_UPS = 16, /* the most that a mutation adds, apart from an ability for each lemming */
    OMISSIONS = 10,
    MANY_LAPS = 12,
    FIRST_MACROS = 10, /* tries in the first expansion of a plan that made progress */
    LATER_MACROS = 2,
};

struct lem_worker {
    const struct lem_problem *problem;
    struct random random;
    struct lem_rollout rollout;
    struct lem_rollout fresh; /* for a plan that needs another sample than its parent's */
    struct snapshot snapshots[SNAPSHOTS];
    int snapshot_count, snapshot_gap;
    struct lem_trajectory trajectories[TRAJECTORIES];
    struct lem_estimator estimator;
    struct lem_macro_move macros[BATCH_SIZE];
    struct lem_lemming found[SOLVER_PLAN_LIMIT]; /* by each of the parent's assignments */
};

struct lem_worker *lem_worker_new(const struct lem_problem *problem, struct error *error)
{
    struct lem_worker *worker = bt_allocate_aligned(1, sizeof *worker, error);
    if (!worker)
        return NULL;
    worker->problem = problem;
    if (lem_rollout_init(&worker->rollout, problem, &worker->estimator, error) &&
        lem_rollout_init(&worker->fresh, problem, &worker->estimator, error))
        return worker;
    lem_worker_free(worker);
    return NULL;
}

void lem_worker_free(struct lem_worker *worker)
{
    if (!worker)
        return;
    lem_rollout_clear(&worker->rollout);
    lem_rollout_clear(&worker->fresh);
    for (int i = 0; i < SNAPSHOTS; i++)
        lem_snapshot_clear(&worker->snapshots[i]);
    free(worker);
}

static bool evaluate_from_start(struct lem_worker *worker, struct lem_candidate *candidate,
                                struct error *error)
{
    lem_rollout_reset(&worker->fresh, candidate, NULL, 0);
    return lem_rollout_evaluate(&worker->fresh, candidate, error);
}

/* Plays a candidate that is forecast to be the best so far with everybody, and to the end. If the
 * sample was too optimistic, the plan and its descendants are no longer played with one. */
static bool confirm(struct lem_worker *worker, struct lem_candidate *candidate, struct error *error)
{
    struct lem_evaluation *evaluation = &candidate->evaluation;
    int promised = evaluation->saved;
    bool sampled = candidate->sampled;
    if (promised <= worker->problem->best_saved)
        return true;
    candidate->sampled = false;
    if (!evaluate_from_start(worker, candidate, error))
        return false;
    candidate->sampled = sampled && evaluation->saved >= promised;
    if (evaluation->saved <= worker->problem->best_saved)
        return true;
    if (!lem_run_finish(&worker->fresh.run, error))
        return false;
    int saved = worker->fresh.run.sim.tally.saved;
    evaluation->crowd_cost += log_cost((unsigned)MAX(0, evaluation->saved - saved) + 1);
    evaluation->saved = saved;
    return true;
}

/* When they run out, every other one is given up. */
static bool take_snapshot(struct lem_worker *worker, struct error *error)
{
    const struct lem_sim *sim = &worker->rollout.run.sim;
    struct snapshot *snapshots = worker->snapshots;
    int count = worker->snapshot_count;
    if (count && sim->world.frame < snapshots[count - 1].frame + worker->snapshot_gap)
        return true;
    if (count == MIN(SNAPSHOTS, SNAPSHOT_LEMMINGS / sim->level->lemmings)) {
        count /= 2;
        worker->snapshot_gap *= 2;
        for (int i = 1; i < count; i++) {
            struct snapshot spare = snapshots[i];
            snapshots[i] = snapshots[2 * i];
            snapshots[2 * i] = spare;
        }
    }
    worker->snapshot_count = count + 1;
    return lem_sim_save(sim, &snapshots[count], error);
}

/* The one that acted last, a leader or the first to die is the likeliest to matter. */
static int pick_lemming(struct lem_worker *worker, const struct lem_candidate *parent)
{
    enum { HEAVIEST = 10 };
    const struct level *level = worker->problem->level;
    const struct plan *plan = &parent->plan;
    struct random *random = &worker->random;
    int any = (int)random_below(random, (uint64_t)level->lemmings);
    int entrances = (int)MIN(level->map.entrance_count, (size_t)level->lemmings);
    int actor = plan->count ? plan->items[random_below(random, plan->count)].lemming : NOBODY;
    const struct {
        int id, weight;
    } choices[] = {
        {plan->count ? plan->items[plan->count - 1].lemming : NOBODY, 3},
        {parent->mutation.actor, 4},
        {actor, 4},
        {parent->evaluation.leaders[any % entrance_group_count(level)], 4},
        {parent->evaluation.first_death, HEAVIEST},
        {parent->evaluation.last_needed, 5},
        {actor == NOBODY ? NOBODY : (actor + entrances) % level->lemmings, 5},
        {any % entrances, 2},
        {any % 4 ? any : level->lemmings - 1, 2},
    };
    for (;;) {
        size_t i = random_below(random, COUNT_OF(choices));
        if (choices[i].id != NOBODY && (int)random_below(random, HEAVIEST) < choices[i].weight)
            return choices[i].id;
    }
}

/* For the start of a frame. `*noted` counts the assignments before it. */
static void record_frame(struct lem_worker *worker, const struct plan *plan, size_t *noted)
{
    struct lem_sim *sim = &worker->rollout.run.sim;
    lem_sim_release(sim);
    for (int i = 0; i < TRAJECTORIES && sim->world.frame >= worker->problem->first_frame; i++)
        lem_trajectory_record(&worker->trajectories[i], sim);
    for (; *noted < plan->count && plan->items[*noted].frame <= sim->world.frame; ++*noted) {
        const struct lem_lemming *lemming = lem_sim_find(sim, plan->items[*noted].lemming);
        if (lemming)
            worker->found[*noted] = *lemming;
    }
}

/* Plays the parent until it has settled, and leaves the trajectories of some of its lemmings. */
static bool replay_parent(struct lem_worker *worker, const struct lem_candidate *parent,
                          struct error *error)
{
    struct run *run = &worker->rollout.run;
    int ids[TRAJECTORIES];
    size_t noted = 0;
    memset(worker->found, 0, parent->plan.count * sizeof *worker->found);
    worker->snapshot_count = 0;
    worker->snapshot_gap = 32;
    for (int i = 0; i < TRAJECTORIES; i++) {
        ids[i] = pick_lemming(worker, parent);
        lem_trajectory_begin(&worker->trajectories[i], ids[i], &parent->plan);
    }
    lem_rollout_reset(&worker->rollout, parent, ids, TRAJECTORIES);
    if (!lem_rollout_resume(&worker->rollout, &parent->plan, error) ||
        !take_snapshot(worker, error))
        return false;
    while (run->sim.world.frame % ROLLOUT_STEP ? !sim_over(&run->sim)
                                               : !rollout_has_settled(&worker->rollout)) {
        record_frame(worker, &parent->plan, &noted);
        lem_run_until(run, run->sim.world.frame + 1);
        if (!take_snapshot(worker, error))
            return false;
    }
    lem_rollout_note_kept(&worker->rollout);
    for (struct lem_trajectory *trajectory = worker->trajectories;
         trajectory < worker->trajectories + TRAJECTORIES; trajectory++) {
        int laps = random_below(&worker->random, 10) ? 1 : MANY_LAPS;
        lem_trajectory_finish(trajectory, &run->sim, laps, worker->problem->history,
                              &worker->random);
    }
    return true;
}

/* Evaluates the settled parent again, for the moves of its relaxed plans. */
static bool find_preferred_moves(struct lem_worker *worker, const struct plan *parent,
                                 struct error *error)
{
    struct lem_rollout *rollout = &worker->rollout;
    struct lem_evaluation unused;
    if (!worker->problem->model.relaxed)
        return true;
    lem_sample_weigh(&rollout->sample, parent, worker->problem->kept);
    lem_estimator_set_mode(&worker->estimator, ESTIMATE_PARENT);
    bool ok = lem_evaluate(&rollout->evaluator, &rollout->run.sim, NOBODY, &unused, error);
    lem_estimator_set_mode(&worker->estimator, ESTIMATE_CHILD);
    return ok;
}

static uint32_t hash_plan(const struct plan *plan, const struct lem_mutation *mutation)
{
    uint64_t hash = hash_pair(mutation->triggers, (uint64_t)mutation->delay);
    hash += mutation->macro ? lem_macro_move_hash(mutation->macro) : 0;
    for (const struct assignment *item = plan->items; item < plan->items + plan->count; item++)
        hash += hash_pair((uint64_t)item->lemming * SKILL_COUNT + item->skill,
                          (uint64_t)item->frame + 1);
    return (uint32_t)(hash % TRIED_BITS);
}

static bool is_new(const struct lem_problem *problem, const struct lem_expansion *expansion,
                   uint32_t hash)
{
    for (int i = 0; i < expansion->count; i++)
        if (expansion->hashes[i] == hash)
            return false;
    return !(problem->tried[hash / 8] >> hash % 8 & 1);
}

static struct lem_mutation_context mutation_context(struct lem_worker *worker,
                                                    const struct lem_expansion *expansion)
{
    const struct lem_problem *problem = worker->problem;
    const struct plan *parent = &expansion->parent.plan;
    return (struct lem_mutation_context){
        .random = &worker->random,
        .parent = parent,
        .donor = &expansion->donor,
        .world = &worker->rollout.run.sim.world,
        .level = problem->level,
        .budget = problem->budget,
        .most = MIN(problem->most, parent->count + (size_t)problem->level->lemmings + FOLLOW_UPS),
        .first_frame = problem->first_frame,
        .trajectories = worker->trajectories,
        .trajectory_count = TRAJECTORIES,
        .is_close = 2 * expansion->parent.evaluation.saved >= problem->model.target,
        .history = problem->history,
        .graph = problem->model.graph,
        .distances = problem->model.crowd_distances,
    };
}

static bool find_macro(struct lem_worker *worker, struct lem_macro_move *macro)
{
    struct lem_estimator *estimator = &worker->estimator;
    const struct lem_macro_context context = {
        .model = &worker->problem->model,
        .sim = &worker->rollout.run.sim,
        .planner = &estimator->planner,
        .preferred = estimator->mode == ESTIMATE_CHILD ? &estimator->preferred : NULL,
        .random = &worker->random,
    };
    return lem_macro_move_find(
        &context, &worker->trajectories[random_below(&worker->random, TRAJECTORIES)], macro);
}

/* The first tries leave assignments out, the next are macro moves, and the rest are random. */
static struct lem_mutation mutate(struct lem_worker *worker, const struct lem_expansion *expansion,
                                  const struct lem_mutation_context *context, int tries,
                                  struct plan *plan)
{
    bool simplify = expansion->kind == EXPAND_SIMPLIFY;
    int omissions = simplify ? (int)MIN(context->parent->count, OMISSIONS) : 0;
    struct lem_macro_move *macro = &worker->macros[expansion->count];
    if (tries < omissions)
        return lem_mutate_by_omission(context,
                                      (expansion->seed % context->parent->count + (size_t)tries) %
                                          context->parent->count,
                                      plan);
    if (tries < omissions + (simplify ? FIRST_MACROS : LATER_MACROS) && find_macro(worker, macro))
        return lem_mutate_by_macro(context, macro, plan);
    return lem_mutate(context, plan);
}

/* Fills in the children's plans, the one that differs latest first. */
static bool generate_children(struct lem_worker *worker, struct lem_expansion *expansion,
                              struct error *error)
{
    const struct lem_mutation_context context = mutation_context(worker, expansion);
    int wanted = expansion->count;
    expansion->count = 0;
    for (int tries = 0; tries < 3 * wanted && expansion->count < wanted; tries++) {
        struct plan *plan = &expansion->children[expansion->count].plan;
        if (!RESERVE(plan->items, plan->capacity, context.most + 1, error))
            return false;
        struct lem_mutation mutation = mutate(worker, expansion, &context, tries, plan);
        uint32_t hash = hash_plan(plan, &mutation);
        if (mutation.frame == INT_MAX || !is_new(worker->problem, expansion, hash))
            continue;
        expansion->hashes[expansion->count] = hash;
        struct plan new = *plan;
        int at = expansion->count++;
        for (; at && expansion->children[at - 1].mutation.frame < mutation.frame; at--) {
            expansion->children[at].mutation = expansion->children[at - 1].mutation;
            expansion->children[at].plan = expansion->children[at - 1].plan;
        }
        expansion->children[at].mutation = mutation;
        expansion->children[at].plan = new;
    }
    return true;
}

static void prepare_triggers(struct lem_worker *worker, const struct plan *parent,
                             const struct lem_candidate *child)
{
    struct lem_triggers *triggers = &worker->rollout.triggers;
    const struct lem_mutation *mutation = &child->mutation;
    int left[SKILL_COUNT];
    problem_skills_left(worker->problem, &child->plan, left);
    for (size_t i = 0; i < parent->count; i++) {
        struct assignment item = parent->items[i];
        if (item.frame < mutation->cut || is_ability(item.skill) || left[item.skill]-- <= 0 ||
            child->plan.count + (size_t)triggers->pending_count >= worker->problem->most)
            continue;
        bool is_actor = item.lemming == mutation->actor;
        item.frame =
            MAX(item.frame + (is_actor ? mutation->delay : 0), worker->problem->first_frame);
        lem_triggers_add(triggers, item, &worker->found[i],
                         is_actor && !mutation->delay ? mutation->frame + 1 : item.frame);
    }
}

/* The sim is at a moment before the child differs. */
static bool try_child(struct lem_worker *worker, const struct lem_candidate *parent,
                      struct lem_candidate *child, struct error *error)
{
    child->sampled = parent->sampled;
    if (!lem_sample_has_actors(&worker->rollout.sample, &child->plan))
        return evaluate_from_start(worker, child, error);
    if (child->mutation.triggers)
        prepare_triggers(worker, &parent->plan, child);
    return lem_rollout_evaluate(&worker->rollout, child, error);
}

bool lem_worker_run(struct lem_worker *worker, struct lem_expansion *expansion, struct error *error)
{
    struct lem_sim *sim = &worker->rollout.run.sim;
    worker->random.state = expansion->seed;
    lem_estimator_set_mode(&worker->estimator, ESTIMATE_ALONE);
    if (expansion->kind == EXPAND_EVALUATE)
        return evaluate_from_start(worker, &expansion->children[0], error) &&
               confirm(worker, &expansion->children[0], error);

    bool ok = replay_parent(worker, &expansion->parent, error) &&
              find_preferred_moves(worker, &expansion->parent.plan, error) &&
              generate_children(worker, expansion, error);
    while (ok && expansion->count &&
           sim->world.frame + worker->snapshot_gap <= expansion->children[0].mutation.frame &&
           !sim_over(sim)) {
        lem_sim_advance(sim, sim->world.frame + worker->snapshot_gap);
        ok = take_snapshot(worker, error);
    }
    const struct snapshot *snapshot = &worker->snapshots[worker->snapshot_count - 1];
    for (int i = 0; ok && i < expansion->count; i++) {
        while (snapshot->frame > expansion->children[i].mutation.frame)
            snapshot--;
        lem_sim_restore(sim, snapshot);
        struct lem_candidate *child = &expansion->children[i];
        ok = try_child(worker, &expansion->parent, child, error) && confirm(worker, child, error);
        if (child->evaluation.saved >= worker->problem->model.target ||
            search_must_stop(worker->problem))
            expansion->count = i + 1;
    }
    return ok && lem_sim_check(sim, error);
}
