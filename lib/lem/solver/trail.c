#include "lem/solver/trail.h"

#include "lem/sim/measures.h"

void lem_trail_begin(struct trail *trail, int id)
{
    trail->id = id;
    trail->start = trail->length = 0;
}

/* A full trail forgets its older half. */
static void add_step(struct trail *trail, const struct lem_lemming *lemming, int frame)
{
    if (trail->length == TRAIL_LIMIT) {
        trail->length /= 2;
        memcpy(trail->steps, trail->steps + trail->length, sizeof trail->steps / 2);
    }
    trail->start = frame - trail->length;
    trail->steps[trail->length++] = *lemming;
}

void lem_trail_record(struct trail *trail, const struct lem_sim *sim)
{
    const struct lem_lemming *lemming = lem_sim_find(sim, trail->id);
    if (lemming)
        add_step(trail, lemming, sim->world.frame);
}

/* Returns how often it was there before. */
static int visit(struct trail *trail, const struct lem_lemming *lemming)
{
    unsigned slot = 2u * (unsigned)(lemming->x + 709 * lemming->y) + (lemming->facing > 0);
    uint8_t *visits = &trail->visits[slot % TRAIL_SLOTS];
    return *visits == UINT8_MAX ? UINT8_MAX : (*visits)++;
}

static void follow_alone(struct trail *trail, struct lem_sim *sim, int laps)
{
    const struct level *level = sim->level;
    const struct lem_lemming *found = lem_sim_find(sim, trail->id);
    if (!found && level_release_frame(level, trail->id) < sim->world.frame)
        return;
    struct lem_lemming lemming = found ? *found : lem_lemming_new(level, trail->id);
    int64_t frame = MAX(sim->world.frame, level_release_frame(level, trail->id));
    int64_t end = MIN(frame + TRAIL_LIMIT / 2, level->time_limit);
    const struct world_view ground = world_view_of(&sim->world);
    memset(trail->visits, 0, sizeof trail->visits);
    for (; frame < end; frame++) {
        add_step(trail, &lemming, (int)frame);
        if (lemming.fate || lemming.state == STATE_BLOCK)
            return;
        if (lemming_step_fast(&lemming, &ground))
            continue;
        int8_t facing = lemming.facing;
        lem_lemming_update(&lemming, &sim->world);
        if (lemming.facing != facing && visit(trail, &lemming) >= laps)
            return;
    }
}

static bool is_afoot(const struct lem_lemming *lemming)
{
    return lemming->state == STATE_WALK || lemming->state == STATE_SHRUG;
}

/* A bit for each kind of moment that a step is. */
static unsigned classify(const struct trail *trail, int step)
{
    const struct lem_lemming *now = &trail->steps[step];
    const struct lem_lemming *before = step ? now - 1 : now,
                             *next = step + 1 < trail->length ? now + 1 : NULL;
    if (now->fate)
        return 0;
    if (now->state == STATE_BLOCK)
        return next ? (now->phase % 8 == 0) << MOMENT_ALOFT : 1 << MOMENT_POST;
    if (now->state == STATE_FALL && now->phase == SAFE_FALL_FRAMES - 1)
        return 1 << MOMENT_DROP;
    bool ends = next && (next->state == STATE_FALL || next->fate > FATE_SAVED);
    if (lem_state_rows[now->state].traits & TRAIT_CHANGES)
        return 1 << MOMENT_WORK | ends << MOMENT_LEDGE;
    if (!is_afoot(now))
        return 1 << MOMENT_ALOFT;
    bool blocked = next && (next->facing != now->facing || next->state == STATE_CLIMB);
    bool arrived = (before->state != now->state && before->state != STATE_STEP) ||
                   before->facing != now->facing;
    return 1 << MOMENT_WALK | ends << MOMENT_LEDGE | blocked << MOMENT_WALL |
           arrived << MOMENT_ARRIVAL;
}

void lem_trail_finish(struct trail *trail, struct lem_sim *sim, int laps, int last_assignment,
                      const struct lore *lore, struct random *random)
{
    int settled = sim->world.frame - trail->start;
    if (!sim_over(sim))
        follow_alone(trail, sim, laps);
    for (enum moment moment = 0; moment < MOMENT_COUNT; moment++)
        trail->moments[moment].count = trail->moments[moment].old = 0;
    for (int step = 0; step < trail->length; step++) {
        if (!step || step == settled || trail->start + step == last_assignment)
            memset(trail->visits, 0, sizeof trail->visits);
        const struct lem_lemming *lemming = &trail->steps[step];
        int visits = lemming->state == STATE_WALK && laps == 1 ? visit(trail, lemming) : 0;
        if (visits && random_below(random, (uint64_t)visits + 1))
            continue;
        unsigned known = lore_trick(lore, spot_of(lemming)) ? 1 << MOMENT_TRICK : 0;
        for (unsigned kinds = classify(trail, step) | known; kinds; kinds &= kinds - 1) {
            int moment = __builtin_ctz(kinds);
            trail->moments[moment].steps[trail->moments[moment].count++] = (uint16_t)step;
            trail->moments[moment].old += trail->start + step <= last_assignment;
        }
    }
}
