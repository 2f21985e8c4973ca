#include "lem/solver/macro_move.h"

enum {
    CROWD_JOB_PERCENT = 30,
    WHOLE_ROUTE_PERCENT = 50,
    PREFERRED_PERCENT = 70,
    MACRO_NODES = 3000,
    PREFERRED_NODES = 600,
    MACRO_FAILURE_COST = 8 * SKILL_COST, /* so that a long way round is still found */
    GOAL_HEURISTIC_WEIGHT = 12,
    STEP_WAIT = 1200, /* frames */
    NEAR = 12,        /* how many pixels from its place a step may be taken */
    LONGEST_SKIP = 32,
    ANYBODY = -1,
};

/* Finding */

static bool percent(struct random *random, int chance)
{
    return (int)random_below(random, 100) < chance;
}

/* Mostly after its last job, or once the others have done theirs. Returns an index, or -1. */
static int pick_start(const struct lem_macro_context *context,
                      const struct lem_trajectory *trajectory)
{
    int step = trajectory->last_assignment + 1 - trajectory->start;
    int settled = context->sim->world.frame - trajectory->start;
    uint64_t choice = random_below(context->random, 8);
    if (choice < 3)
        step = MAX(step, MIN(settled - 8, trajectory->length - LONGEST_SKIP));
    else if (choice == 3)
        step = (int)random_between(context->random, 0, trajectory->length);
    for (step = MAX(step, 0); step < trajectory->length; step++)
        if (is_walking_or_shrugging(&trajectory->steps[step]))
            return step;
    return -1;
}

static struct lem_relaxed_query noisy_query(const struct lem_macro_context *context,
                                            const struct lem_lemming *start, int size)
{
    const struct lem_sim *sim = context->sim;
    struct lem_relaxed_query query =
        lem_cost_model_query(context->model, &sim->world, sim->tally.skills, start, size);
    query.for_crowd = false;
    query.noise = context->random;
    query.preferred = percent(context->random, PREFERRED_PERCENT) ? context->preferred : NULL;
    query.node_limit = query.preferred ? PREFERRED_NODES : MACRO_NODES;
    query.failure_cost = MACRO_FAILURE_COST;
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        query.prices[skill] = query.prices[skill] * (int)random_between(query.noise, 12, 24) / 16;
    return query;
}

static void add_step(struct lem_relaxed_plan *plan, struct lem_relaxed_step step)
{
    if (plan->count < RELAXED_STEPS)
        plan->steps[plan->count++] = step;
}

/* One that starts on foot, and most likely one that the crowd cannot do itself. -1 if there is
 * none.
 */
static int pick_job(const struct lem_relaxed_plan *plan, struct random *random)
{
    int choice = -1;
    uint64_t seen = 0;
    for (int i = 0; i < plan->count; i++)
        if (plan->steps[i].skill >= SKILL_BUILDER && plan->steps[i].kind <= AT_WALL &&
            !random_below(random, ++seen))
            choice = i;
    for (int i = 0; i < plan->count; i++)
        if (plan->steps[i].reversed && percent(random, 75))
            choice = i;
    return choice;
}

/* The steps of a reversed job, for the lemming that does it from the far end. */
static void add_reversed(struct lem_relaxed_plan *job, const struct lem_relaxed_step *step,
                         struct random *random)
{
    struct lem_relaxed_step next = {.x = step->end_x,
                                    .y = step->end_y,
                                    .facing = step->end_x > step->x ? -1 : 1,
                                    .skill = step->skill};
    if (step->skill == SKILL_MINER) {
        next.x = (int16_t)(next.x + next.facing * random_between(random, -3, 2));
        add_step(job, next);
        return;
    }
    for (int i = bridges_across(abs(step->end_x - step->x)); i > 0; i--) {
        add_step(job, next);
        next.x = (int16_t)(next.x + BRIDGE_LENGTH * next.facing);
        next.y = (int16_t)(next.y - BRICKS);
        next.kind = ON_BRIDGE;
    }
}

/* A job of some entrance's relaxed plan, with those that follow on from it. */
static bool find_crowd_job(const struct lem_macro_context *context, struct lem_relaxed_plan *job)
{
    const struct level *level = context->sim->level;
    int entrance = (int)random_below(context->random, (uint64_t)entrance_group_count(level));
    struct lem_lemming newcomer = lem_lemming_new(level, entrance);
    struct lem_relaxed_query query = noisy_query(context, &newcomer, entrance_group_size(level));
    struct lem_relaxed_plan plan;
    query.for_crowd = true;
    lem_relaxed_plan_find(context->planner, &query, &plan);
    int index = pick_job(&plan, context->random);
    if (index < 0)
        return false;
    if (plan.steps[index].reversed) {
        add_reversed(job, &plan.steps[index], context->random);
        return true;
    }
    do
        add_step(job, plan.steps[index++]);
    while (index < plan.count && plan.steps[index].kind >= ON_BRIDGE &&
           plan.steps[index].kind != IN_FATAL_FALL);
    return true;
}

static bool route_to_crowd_job(const struct lem_macro_context *context,
                               const struct lem_lemming *start, struct lem_relaxed_plan *route)
{
    struct lem_relaxed_plan job = {0};
    if (!find_crowd_job(context, &job))
        return false;
    struct lem_relaxed_query query = noisy_query(context, start, 1);
    query.goal = &job.steps[0];
    query.heuristic_weight = GOAL_HEURISTIC_WEIGHT;
    query.left[query.goal->skill] = MAX(query.left[query.goal->skill] - 1, 0);
    lem_relaxed_plan_find(context->planner, &query, route);
    for (int i = 0; i < job.count; i++)
        add_step(route, job.steps[i]);
    return route->reached;
}

bool lem_macro_move_find(const struct lem_macro_context *context,
                         const struct lem_trajectory *trajectory, struct lem_macro_move *macro)
{
    int step = pick_start(context, trajectory);
    if (step < 0)
        return false;
    const struct lem_lemming *start = &trajectory->steps[step];
    *macro = (struct lem_macro_move){.lemming = trajectory->id, .frame = trajectory->start + step};
    if (percent(context->random, CROWD_JOB_PERCENT))
        return route_to_crowd_job(context, start, &macro->route);
    macro->for_entrance = percent(context->random, 67);
    struct lem_relaxed_query query = noisy_query(
        context, start, macro->for_entrance ? entrance_group_size(context->sim->level) : 1);
    lem_relaxed_plan_find(context->planner, &query, &macro->route);
    if (macro->route.count && !percent(context->random, WHOLE_ROUTE_PERCENT))
        macro->route.count = (int)random_between(context->random, 1, macro->route.count);
    return macro->route.count > 0;
}

uint64_t lem_macro_move_hash(const struct lem_macro_move *macro)
{
    uint64_t hash = hash_pair((uint64_t)macro->lemming, (uint64_t)macro->frame);
    for (int i = 0; i < macro->route.count; i++) {
        const struct lem_relaxed_step *step = &macro->route.steps[i];
        hash = hash_pair(hash, (uint64_t)step->x << 24 ^ (uint64_t)step->y << 4 ^ step->skill);
    }
    return hash;
}

/* Playing */

/* The relaxed plan is a few pixels out after a job, so this goes by the ledge or wall itself. */
static bool is_due(const struct lem_relaxed_step *step, const struct lem_lemming *lemming,
                   const struct lem_world *world)
{
    int past = (lemming->x - step->x) * step->facing, off = abs(lemming->y - step->y);
    int ahead = lemming->x + lemming->facing;
    bool walking = is_walking_or_shrugging(lemming);
    if (lemming->facing != step->facing || abs(past) > NEAR || off > BODY_HEIGHT)
        return false;
    switch (step->kind) {
    case AT_LEDGE:
        return walking && off <= STEP_HEIGHT && !layer_column(&world->solid, ahead, lemming->y, 4);
    case AT_WALL: return walking && is_wall(world, ahead, lemming->y);
    case AT_BLOCKER: return walking && past >= -1;
    case ON_BRIDGE:
    case IN_CRATER: return walking && past >= -BRIDGE_OVERHANG;
    case IN_TUNNEL:
    case IN_MINE: return walking || past >= 0;
    case IN_SHAFT:
    case IN_PIT: return walking || lemming->y >= step->y;
    default: return walking && past >= 0 && off <= STEP_HEIGHT;
    }
}

/* A blocker in the way is bombed, and not the lemming that meets it. */
static int recipient(const struct lem_relaxed_step *step, const struct lem_lemming *lemming,
                     const struct lem_sim *sim)
{
    if (step->kind == AT_BLOCKER && step->skill == SKILL_BOMBER)
        for (const struct lem_lemming *other = sim->lemmings; other < sim->lemmings + sim->count;
             other++)
            if (other->state == STATE_BLOCK && abs(other->x - lemming->x) < NEAR &&
                abs(other->y - lemming->y) < NEAR)
                return other->id;
    return lemming->id;
}

/* Plays until the step is due for lemming `id`, or for ANYBODY. NULL if that is not by `end`. */
static const struct lem_lemming *await_step(const struct lem_relaxed_step *step, struct run *run,
                                            int id, int end)
{
    struct lem_sim *sim = &run->sim;
    while (!sim_over(sim) && sim->world.frame <= end) {
        lem_sim_release(sim);
        const struct lem_lemming *first = id == ANYBODY ? sim->lemmings : lem_sim_find(sim, id);
        if (!first)
            return NULL;
        int skip = LONGEST_SKIP, count = id == ANYBODY ? sim->count : 1;
        for (const struct lem_lemming *lemming = first; lemming < first + count; lemming++) {
            if (is_due(step, lemming, &sim->world))
                return lemming;
            skip = MIN(skip, abs(lemming->x - step->x) - NEAR);
        }
        lem_run_until(run, sim->world.frame + MAX(skip, 1));
    }
    return NULL;
}

void lem_macro_move_play(const struct lem_macro_move *macro, struct run *run, size_t most,
                         struct lem_triggers *triggers)
{
    struct lem_sim *sim = &run->sim;
    int id = macro->lemming;
    lem_run_until(run, macro->frame);
    for (int i = 0; i < macro->route.count && (size_t)triggers->taken_count < most; i++) {
        const struct lem_relaxed_step *step = &macro->route.steps[i];
        if (is_ability(step->skill))
            continue;
        const struct lem_lemming *lemming = await_step(step, run, id, sim->world.frame + STEP_WAIT);
        if (!lemming)
            return;
        struct assignment job = {recipient(step, lemming, sim), step->skill, sim->world.frame};
        if (lem_sim_assign(sim, job.lemming, job.skill) != VERDICT_TAKEN)
            return;
        triggers->taken[triggers->taken_count++] = job;
        id = job.skill == SKILL_BOMBER || job.skill == SKILL_BLOCKER ? ANYBODY : job.lemming;
        lem_run_until(run, sim->world.frame + 1);
    }
}
