#include "lem/solver/trajectory.h"

#include "lem/sim/constants.h"

void lem_trajectory_begin(struct lem_trajectory *trajectory, int id, const struct plan *plan)
{
    trajectory->id = id;
    trajectory->last_assignment = -1;
    for (size_t i = 0; i < plan->count; i++)
        if (plan->items[i].lemming == id)
            trajectory->last_assignment = plan->items[i].frame;
    trajectory->start = trajectory->length = 0;
}

/* A full trajectory forgets its older half. */
static void add_step(struct lem_trajectory *trajectory, const struct lem_lemming *lemming,
                     int frame)
{
    if (trajectory->length == TRAJECTORY_LIMIT) {
        trajectory->length /= 2;
        memcpy(trajectory->steps, trajectory->steps + trajectory->length,
               sizeof trajectory->steps / 2);
    }
    trajectory->start = frame - trajectory->length;
    trajectory->steps[trajectory->length++] = *lemming;
}

void lem_trajectory_record(struct lem_trajectory *trajectory, const struct lem_sim *sim)
{
    const struct lem_lemming *lemming = lem_sim_find(sim, trajectory->id);
    if (lemming)
        add_step(trajectory, lemming, sim->world.frame);
}

/* Returns how often it was there before. */
static int visit(struct lem_trajectory *trajectory, const struct lem_lemming *lemming)
{
    unsigned slot = 2u * (unsigned)(lemming->x + 709 * lemming->y) + (lemming->facing > 0);
    uint8_t *visits = &trajectory->visits[slot % TRAJECTORY_SLOTS];
    return *visits == UINT8_MAX ? UINT8_MAX : (*visits)++;
}

static void follow_alone(struct lem_trajectory *trajectory, struct lem_sim *sim, int laps)
{
    const struct level *level = sim->level;
    const struct lem_lemming *found = lem_sim_find(sim, trajectory->id);
    if (!found && level_release_frame(level, trajectory->id) < sim->world.frame)
        return;
    struct lem_lemming lemming = found ? *found : lem_lemming_new(level, trajectory->id);
    int64_t frame = MAX(sim->world.frame, level_release_frame(level, trajectory->id));
    int64_t end = MIN(frame + TRAJECTORY_LIMIT / 2, level->time_limit);
    const struct world_view ground = world_view_of(&sim->world);
    memset(trajectory->visits, 0, sizeof trajectory->visits);
    for (; frame < end; frame++) {
        add_step(trajectory, &lemming, (int)frame);
        if (lemming.fate || lemming.state == STATE_BLOCK)
            return;
        if (lemming_step_fast(&lemming, &ground))
            continue;
        int8_t facing = lemming.facing;
        lem_lemming_update(&lemming, &sim->world);
        if (lemming.facing != facing && visit(trajectory, &lemming) >= laps)
            return;
    }
}

/* A bit for each situation that a step is in. */
static unsigned classify(const struct lem_trajectory *trajectory, int step)
{
    const struct lem_lemming *now = &trajectory->steps[step];
    const struct lem_lemming *before = step ? now - 1 : now,
                             *next = step + 1 < trajectory->length ? now + 1 : NULL;
    if (now->fate)
        return 0;
    if (now->state == STATE_BLOCK)
        return next ? (now->phase % 8 == 0) << SITUATION_AIRBORNE : 1 << SITUATION_BLOCKING;
    if (now->state == STATE_FALL && now->phase == SAFE_FALL_FRAMES - 1)
        return 1 << SITUATION_DROP;
    bool ends = next && (next->state == STATE_FALL || next->fate > FATE_SAVED);
    if (lem_state_rows[now->state].traits & TRAIT_CHANGES)
        return 1 << SITUATION_WORK | ends << SITUATION_LEDGE;
    if (!is_walking_or_shrugging(now))
        return 1 << SITUATION_AIRBORNE;
    bool blocked = next && (next->facing != now->facing || next->state == STATE_CLIMB);
    bool arrived = (before->state != now->state && before->state != STATE_STEP) ||
                   before->facing != now->facing;
    return 1 << SITUATION_WALK | ends << SITUATION_LEDGE | blocked << SITUATION_WALL |
           arrived << SITUATION_ARRIVAL;
}

void lem_trajectory_finish(struct lem_trajectory *trajectory, struct lem_sim *sim, int laps,
                           const struct lem_history *history, struct random *random)
{
    int last_assignment = trajectory->last_assignment;
    int settled = sim->world.frame - trajectory->start;
    if (!sim_over(sim))
        follow_alone(trajectory, sim, laps);
    for (enum lem_situation situation = 0; situation < SITUATION_COUNT; situation++)
        trajectory->situations[situation].count = trajectory->situations[situation].old = 0;
    for (int step = 0; step < trajectory->length; step++) {
        if (!step || step == settled || trajectory->start + step == last_assignment)
            memset(trajectory->visits, 0, sizeof trajectory->visits);
        const struct lem_lemming *lemming = &trajectory->steps[step];
        int visits = lemming->state == STATE_WALK && laps == 1 ? visit(trajectory, lemming) : 0;
        if (visits && random_below(random, (uint64_t)visits + 1))
            continue;
        unsigned known = history_killer(history, position_of(lemming)) ? 1 << SITUATION_KILLER : 0;
        for (unsigned kinds = classify(trajectory, step) | known; kinds; kinds &= kinds - 1) {
            int situation = __builtin_ctz(kinds);
            trajectory->situations[situation].steps[trajectory->situations[situation].count++] =
                (uint16_t)step;
            trajectory->situations[situation].old += trajectory->start + step <= last_assignment;
        }
    }
}
