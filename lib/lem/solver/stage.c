#include "lem/solver/stage.h"

#include <limits.h>
#include <stdlib.h>

#include "base/memory.h"

enum { TRAP_FRAMES = 256 };

bool lem_stage_init(struct stage *stage, const struct quest *quest, struct error *error)
{
    stage->quest = quest;
    stage->appraiser.yardstick = &quest->yardstick;
    stage->appraiser.cast = &stage->cast;
    stage->kept_until = bt_allocate(quest->kept->count + 1, sizeof *stage->kept_until, error);
    return stage->kept_until && lem_cast_init(&stage->cast, quest->level, error) &&
           run_init(&stage->run, quest->level, error);
}

void lem_stage_clear(struct stage *stage)
{
    run_clear(&stage->run);
    lem_cast_clear(&stage->cast);
    plan_clear(&stage->script);
    lem_appraiser_clear(&stage->appraiser);
    free(stage->kept_until);
}

void lem_stage_set(struct stage *stage, const struct candidate *candidate, const int *extras,
                   int count)
{
    lem_cast_begin(&stage->cast, candidate->thin);
    lem_cast_add_actors(&stage->cast, stage->quest->kept);
    lem_cast_add_actors(&stage->cast, &candidate->plan);
    for (int i = 0; i < count; i++)
        lem_cast_add(&stage->cast, extras[i]);
    lem_cast_put_on(&stage->cast, &stage->run.sim);
}

static size_t count_before(const struct plan *plan, int frame)
{
    size_t count = 0;
    while (count < plan->count && plan->items[count].frame < frame)
        count++;
    return count;
}

bool lem_stage_resume(struct stage *stage, const struct plan *plan, struct error *error)
{
    const struct plan *kept = stage->quest->kept;
    int frame = stage->run.sim.world.frame;
    bool ok = true;
    stage->script.count = 0;
    for (size_t i = 0; ok && i < kept->count; i++)
        if (!frame || stage->kept_until[i] < 0 || stage->kept_until[i] >= frame)
            ok = plan_add(&stage->script, kept->items[i], error);
    for (size_t i = count_before(plan, frame); ok && i < plan->count; i++)
        ok = plan_add(&stage->script, plan->items[i], error);
    return ok && lem_run_resume(&stage->run, &stage->script, error);
}

void lem_stage_note_kept(struct stage *stage)
{
    for (size_t i = 0; i < stage->quest->kept->count; i++)
        stage->kept_until[i] = stage->run.rulings[i].frame;
}

static bool note_rulings(struct stage *stage, struct plan *plan, size_t done, struct error *error)
{
    size_t first = stage->script.count - (plan->count - done);
    plan->count = done;
    for (size_t i = first; i < stage->script.count; i++) {
        if (stage->run.rulings[i].verdict == VERDICT_TAKEN) {
            plan->items[plan->count] = stage->script.items[i];
            plan->items[plan->count++].frame = stage->run.rulings[i].frame;
        }
    }
    for (int i = 0; i < stage->echoes.taken_count; i++)
        if (!plan_add(plan, stage->echoes.taken[i], error))
            return false;
    stage->echoes.pending_count = stage->echoes.taken_count = 0;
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
static bool play_past_traps(struct stage *stage, struct outlook *outlook, struct error *error)
{
    const struct quest *quest = stage->quest;
    struct lem_sim *sim = &stage->run.sim;
    if (outlook->trapped < 2 || !cast_is_whole(&stage->cast) || !has_busy_traps(&quest->level->map))
        return true;
    struct outlook later = *outlook;
    while (later.trapped && !sim_over(sim) &&
           sim->tally.dead <= quest->level->lemmings - quest->yardstick.target) {
        lem_sim_advance(sim, sim->world.frame + TRAP_FRAMES);
        if (!lem_appraise(&stage->appraiser, sim, NOBODY, &later, error))
            return false;
    }
    later.features[FEATURE_ACTOR] = outlook->features[FEATURE_ACTOR];
    later.lead = MIN(later.lead, outlook->lead);
    later.route = MIN(later.route, outlook->route);
    later.spent = outlook->spent;
    if (later.crowd < outlook->crowd || later.saved > outlook->saved)
        *outlook = later;
    return true;
}

bool lem_stage_try(struct stage *stage, struct candidate *candidate, struct error *error)
{
    struct run *run = &stage->run;
    size_t done = count_before(&candidate->plan, run->sim.world.frame);
    if (!lem_stage_resume(stage, &candidate->plan, error))
        return false;
    while (stage->echoes.pending_count && !sim_over(&run->sim)) {
        int next = lem_echoes_sound(&stage->echoes, &run->sim);
        lem_run_until(run, next == INT_MAX ? run->sim.world.frame + 1 : next);
    }
    while (!stage_has_settled(stage))
        lem_run_until(run, run->sim.world.frame + STAGE_STEP);
    if (!note_rulings(stage, &candidate->plan, done, error))
        return false;
    lem_cast_weigh(&stage->cast, &candidate->plan, stage->quest->kept);
    return lem_appraise(&stage->appraiser, &run->sim, candidate->novelty.actor, &candidate->outlook,
                        error) &&
           play_past_traps(stage, &candidate->outlook, error) && lem_sim_check(&run->sim, error);
}
