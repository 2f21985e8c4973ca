#include "lem/solver/scout.h"

#include <limits.h>
#include <stdlib.h>

#include "base/memory.h"
#include "lem/solver/solver.h"
#include "lem/solver/stage.h"

enum {
    TRAILS = 3,
    SNAPSHOTS = 64,
    SNAPSHOT_LEMMINGS = 1 << 19, /* in all of them */
    FOLLOW_UPS = 16, /* the most that a variation adds, apart from an ability for each lemming */
    OMISSIONS = 6,
    MANY_LAPS = 12,
};

struct scout {
    const struct quest *quest;
    struct random random;
    struct stage stage;
    struct stage aside; /* for a plan that needs another cast than its parent's */
    struct snapshot snapshots[SNAPSHOTS];
    int snapshot_count, snapshot_gap;
    struct trail trails[TRAILS];
    struct lem_lemming found[SOLVER_PLAN_LIMIT]; /* by each of the parent's assignments */
};

struct scout *lem_scout_new(const struct quest *quest, struct error *error)
{
    struct scout *scout = bt_allocate_aligned(1, sizeof *scout, error);
    if (!scout)
        return NULL;
    scout->quest = quest;
    if (lem_stage_init(&scout->stage, quest, error) && lem_stage_init(&scout->aside, quest, error))
        return scout;
    lem_scout_free(scout);
    return NULL;
}

void lem_scout_free(struct scout *scout)
{
    if (!scout)
        return;
    lem_stage_clear(&scout->stage);
    lem_stage_clear(&scout->aside);
    for (int i = 0; i < SNAPSHOTS; i++)
        lem_snapshot_clear(&scout->snapshots[i]);
    free(scout);
}

static bool try_aside(struct scout *scout, struct candidate *candidate, struct error *error)
{
    lem_stage_set(&scout->aside, candidate, NULL, 0);
    return lem_stage_try(&scout->aside, candidate, error);
}

/* Plays a candidate that promises a record with everybody, and to the end. If a thin cast was too
 * hopeful, the plan and those that come of it are no longer played with one. */
static bool confirm(struct scout *scout, struct candidate *candidate, struct error *error)
{
    struct outlook *outlook = &candidate->outlook;
    int promised = outlook->saved;
    bool thin = candidate->thin;
    if (promised <= scout->quest->record)
        return true;
    candidate->thin = false;
    if (!try_aside(scout, candidate, error))
        return false;
    candidate->thin = thin && outlook->saved >= promised;
    if (outlook->saved <= scout->quest->record)
        return true;
    if (!lem_run_finish(&scout->aside.run, error))
        return false;
    int saved = scout->aside.run.sim.tally.saved;
    outlook->crowd += doublings((unsigned)MAX(0, outlook->saved - saved) + 1);
    outlook->saved = saved;
    return true;
}

/* When they run out, every other one is given up. */
static bool take_snapshot(struct scout *scout, struct error *error)
{
    const struct lem_sim *sim = &scout->stage.run.sim;
    struct snapshot *snapshots = scout->snapshots;
    int count = scout->snapshot_count;
    if (count && sim->world.frame < snapshots[count - 1].frame + scout->snapshot_gap)
        return true;
    if (count == MIN(SNAPSHOTS, SNAPSHOT_LEMMINGS / sim->level->lemmings)) {
        count /= 2;
        scout->snapshot_gap *= 2;
        for (int i = 1; i < count; i++) {
            struct snapshot spare = snapshots[i];
            snapshots[i] = snapshots[2 * i];
            snapshots[2 * i] = spare;
        }
    }
    scout->snapshot_count = count + 1;
    return lem_sim_save(sim, &snapshots[count], error);
}

/* The one that acted last, a leader or the first to die is the likeliest to matter. */
static int pick_lemming(struct scout *scout, const struct candidate *parent)
{
    const struct level *level = scout->quest->level;
    const struct plan *plan = &parent->plan;
    struct random *random = &scout->random;
    int any = (int)random_below(random, (uint64_t)level->lemmings);
    int entrances = (int)MIN(level->map.entrance_count, (size_t)level->lemmings);
    int actor = plan->count ? plan->items[random_below(random, plan->count)].lemming : NOBODY;
    const int choices[] = {
        plan->count ? plan->items[plan->count - 1].lemming : NOBODY,
        parent->novelty.actor,
        parent->novelty.actor,
        actor,
        actor,
        parent->outlook.leaders[any % team_count(level)],
        parent->outlook.leaders[any % team_count(level)],
        parent->outlook.victim,
        parent->outlook.victim,
        parent->outlook.follower,
        actor == NOBODY ? NOBODY : (actor + entrances) % level->lemmings,
        any % entrances,
        any % 4 ? any : level->lemmings - 1,
    };
    for (;;) {
        int id = choices[random_below(random, COUNT_OF(choices))];
        if (id != NOBODY)
            return id;
    }
}

static int last_assignment(const struct plan *plan, int id)
{
    for (size_t i = plan->count; i--;)
        if (plan->items[i].lemming == id)
            return plan->items[i].frame;
    return -1;
}

/* For the start of a frame. `*noted` counts the assignments before it. */
static void take_notes(struct scout *scout, const struct plan *plan, size_t *noted)
{
    struct lem_sim *sim = &scout->stage.run.sim;
    lem_sim_release(sim);
    for (int i = 0; i < TRAILS; i++)
        lem_trail_record(&scout->trails[i], sim);
    for (; *noted < plan->count && plan->items[*noted].frame <= sim->world.frame; ++*noted) {
        const struct lem_lemming *lemming = lem_sim_find(sim, plan->items[*noted].lemming);
        if (lemming)
            scout->found[*noted] = *lemming;
    }
}

/* Plays the parent until it has settled, and leaves the trails of some of its lemmings. */
static bool retrace(struct scout *scout, const struct candidate *parent, struct error *error)
{
    struct run *run = &scout->stage.run;
    int ids[TRAILS];
    size_t noted = 0;
    memset(scout->found, 0, parent->plan.count * sizeof *scout->found);
    scout->snapshot_count = 0;
    scout->snapshot_gap = 32;
    for (int i = 0; i < TRAILS; i++) {
        ids[i] = pick_lemming(scout, parent);
        lem_trail_begin(&scout->trails[i], ids[i]);
    }
    lem_stage_set(&scout->stage, parent, ids, TRAILS);
    if (!lem_stage_resume(&scout->stage, &parent->plan, error) || !take_snapshot(scout, error))
        return false;
    while (run->sim.world.frame % STAGE_STEP ? !sim_over(&run->sim)
                                             : !stage_has_settled(&scout->stage)) {
        take_notes(scout, &parent->plan, &noted);
        lem_run_until(run, run->sim.world.frame + 1);
        if (!take_snapshot(scout, error))
            return false;
    }
    lem_stage_note_kept(&scout->stage);
    for (struct trail *trail = scout->trails; trail < scout->trails + TRAILS; trail++) {
        int laps = random_below(&scout->random, 10) ? 1 : MANY_LAPS;
        lem_trail_finish(trail, &run->sim, laps, last_assignment(&parent->plan, trail->id),
                         scout->quest->lore, &scout->random);
    }
    return true;
}

static uint32_t hash_plan(const struct plan *plan, const struct novelty *novelty)
{
    uint64_t hash = hash_pair(novelty->echoes, (uint64_t)novelty->delay);
    for (const struct assignment *item = plan->items; item < plan->items + plan->count; item++)
        hash += hash_pair((uint64_t)item->lemming * SKILL_COUNT + item->skill,
                          (uint64_t)item->frame + 1);
    return (uint32_t)(hash % TRIED_BITS);
}

static bool is_new(const struct quest *quest, const struct errand *errand, uint32_t hash)
{
    for (int i = 0; i < errand->count; i++)
        if (errand->hashes[i] == hash)
            return false;
    return !(quest->tried[hash / 8] >> hash % 8 & 1);
}

/* Fills in the children's plans, the one that differs latest first. */
static bool breed(struct scout *scout, struct errand *errand, struct error *error)
{
    const struct quest *quest = scout->quest;
    const struct plan *parent = &errand->parent.plan;
    const struct variation variation = {
        .random = &scout->random,
        .parent = parent,
        .world = &scout->stage.run.sim.world,
        .level = quest->level,
        .budget = quest->budget,
        .most = MIN(quest->most, parent->count + (size_t)quest->level->lemmings + FOLLOW_UPS),
        .trails = scout->trails,
        .trail_count = TRAILS,
        .is_close = 2 * errand->parent.outlook.saved >= quest->yardstick.target,
        .lore = quest->lore,
        .compass = quest->yardstick.compass,
        .bearing = quest->yardstick.crowd_bearing,
    };
    int wanted = errand->count;
    errand->count = 0;
    for (int tries = 0; tries < 3 * wanted && errand->count < wanted; tries++) {
        struct plan *plan = &errand->children[errand->count].plan;
        if (!RESERVE(plan->items, plan->capacity, variation.most + 1, error))
            return false;
        bool omit = errand->kind == ERRAND_TIDY && tries < MIN((int)parent->count, OMISSIONS);
        struct novelty novelty =
            omit ? lem_vary_by_omission(&variation, plan) : lem_vary(&variation, plan);
        uint32_t hash = hash_plan(plan, &novelty);
        if (novelty.frame == INT_MAX || !is_new(quest, errand, hash))
            continue;
        errand->hashes[errand->count] = hash;
        struct plan new = *plan;
        int at = errand->count++;
        for (; at && errand->children[at - 1].novelty.frame < novelty.frame; at--) {
            errand->children[at].novelty = errand->children[at - 1].novelty;
            errand->children[at].plan = errand->children[at - 1].plan;
        }
        errand->children[at].novelty = novelty;
        errand->children[at].plan = new;
    }
    return true;
}

static void prepare_echoes(struct scout *scout, const struct plan *parent,
                           const struct candidate *child)
{
    struct echoes *echoes = &scout->stage.echoes;
    const struct novelty *novelty = &child->novelty;
    int left[SKILL_COUNT];
    memcpy(left, scout->quest->budget, sizeof left);
    for (size_t i = 0; i < child->plan.count; i++)
        left[child->plan.items[i].skill]--;
    for (size_t i = 0; i < parent->count; i++) {
        struct assignment item = parent->items[i];
        if (item.frame < novelty->cut || is_ability(item.skill) || left[item.skill]-- <= 0 ||
            child->plan.count + (size_t)echoes->pending_count >= scout->quest->most)
            continue;
        bool is_actor = item.lemming == novelty->actor;
        item.frame += is_actor ? novelty->delay : 0;
        lem_echoes_add(echoes, item, &scout->found[i],
                       is_actor && !novelty->delay ? novelty->frame + 1 : item.frame);
    }
}

/* The sim is at a moment before the child differs. */
static bool try_child(struct scout *scout, const struct candidate *parent, struct candidate *child,
                      struct error *error)
{
    child->thin = parent->thin;
    if (!lem_cast_has_actors(&scout->stage.cast, &child->plan))
        return try_aside(scout, child, error);
    if (child->novelty.echoes)
        prepare_echoes(scout, &parent->plan, child);
    return lem_stage_try(&scout->stage, child, error);
}

bool lem_scout_run(struct scout *scout, struct errand *errand, struct error *error)
{
    struct lem_sim *sim = &scout->stage.run.sim;
    scout->random.state = errand->seed;
    if (errand->kind == ERRAND_APPRAISE)
        return try_aside(scout, &errand->children[0], error) &&
               confirm(scout, &errand->children[0], error);

    bool ok = retrace(scout, &errand->parent, error) && breed(scout, errand, error);
    while (ok && errand->count &&
           sim->world.frame + scout->snapshot_gap <= errand->children[0].novelty.frame &&
           !sim_over(sim)) {
        lem_sim_advance(sim, sim->world.frame + scout->snapshot_gap);
        ok = take_snapshot(scout, error);
    }
    const struct snapshot *snapshot = &scout->snapshots[scout->snapshot_count - 1];
    for (int i = 0; ok && i < errand->count; i++) {
        while (snapshot->frame > errand->children[i].novelty.frame)
            snapshot--;
        lem_sim_restore(sim, snapshot);
        struct candidate *child = &errand->children[i];
        ok = try_child(scout, &errand->parent, child, error) && confirm(scout, child, error);
        if (child->outlook.saved >= scout->quest->yardstick.target ||
            quest_is_called_off(scout->quest))
            errand->count = i + 1;
    }
    return ok && lem_sim_check(sim, error);
}
