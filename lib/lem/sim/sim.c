#include "lem/sim/sim.h"

#include <stdlib.h>

#include "base/memory.h"

bool lem_sim_init(struct lem_sim *sim, const struct level *level, struct error *error)
{
    sim->level = level;
    sim->subset_size = level->lemmings;
    bool ok =
        (sim->lemmings = bt_allocate((size_t)level->lemmings, sizeof *sim->lemmings, error)) &&
        (sim->departures = bt_allocate((size_t)level->lemmings, sizeof *sim->departures, error)) &&
        lem_world_init(&sim->world, &level->map, error);
    if (ok)
        lem_sim_reset(sim);
    return ok;
}

void lem_sim_clear(struct lem_sim *sim)
{
    lem_world_clear(&sim->world);
    free(sim->lemmings);
    free(sim->departures);
    free(sim->events);
    *sim = (struct lem_sim){0};
}

void lem_sim_reset(struct lem_sim *sim)
{
    lem_world_rewind(&sim->world, 0);
    if (lem_map_has_sand(&sim->level->map))
        lem_world_replace_sand(&sim->world, &sim->level->map.sand, true);
    memset(sim->world.ready_at, 0, sim->level->map.zone_count * sizeof *sim->world.ready_at);
    sim->world.frame = 0;
    sim->count = 0;
    sim->event_count = 0;
    sim->tally = (struct tally){.success_frame = -1};
    memcpy(sim->tally.skills, sim->level->skills, sizeof sim->tally.skills);
}

bool lem_sim_check(const struct lem_sim *sim, struct error *error)
{
    return !sim->world.out_of_memory || FAIL_MEMORY(error);
}

static int64_t next_release(const struct lem_sim *sim)
{
    if (sim->tally.released == sim->subset_size)
        return INT64_MAX;
    return level_release_frame(sim->level, sim_subset_id(sim, sim->tally.released));
}

void lem_sim_release(struct lem_sim *sim)
{
    while (next_release(sim) <= sim->world.frame)
        sim->lemmings[sim->count++] =
            lem_lemming_new(sim->level, sim_subset_id(sim, sim->tally.released++));
}

struct lem_lemming *lem_sim_find(const struct lem_sim *sim, int id)
{
    int low = 0, high = sim->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sim->lemmings[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < sim->count && sim->lemmings[low].id == id ? &sim->lemmings[low] : NULL;
}

static void log_event(struct lem_sim *sim, const struct lem_lemming *lemming,
                      enum lem_event_kind kind, enum skill skill)
{
    struct error ignored;
    if (RESERVE(sim->events, sim->event_capacity, sim->event_count + 1, &ignored))
        sim->events[sim->event_count++] = (struct lem_event){
            kind, sim->world.frame, lemming->id, lemming->x, lemming->y, skill, lemming->fate};
    else
        sim->world.out_of_memory = true;
}

enum verdict lem_sim_assign(struct lem_sim *sim, int id, enum skill skill)
{
    struct lem_lemming *lemming = lem_sim_find(sim, id);
    if (!lemming)
        return level_release_frame(sim->level, id) > sim->world.frame ? VERDICT_ABSENT
                                                                      : VERDICT_GONE;
    enum verdict verdict = lem_lemming_consider(lemming, &sim->world, skill);
    if (verdict != VERDICT_BUSY && !sim->tally.skills[skill])
        return VERDICT_BUDGET;
    if (verdict == VERDICT_TAKEN) {
        sim->tally.skills[skill]--;
        log_event(sim, lemming, LEM_EVENT_ASSIGN, skill);
        lem_lemming_assign(lemming, &sim->world, skill, sim->level->fuse);
    }
    return verdict;
}

/* Marks the lemming for sweep_departed. */
static void depart(struct lem_sim *sim, struct lem_lemming *lemming)
{
    struct tally *tally = &sim->tally;
    sim->departures[tally->saved + tally->dead] =
        (struct lem_departure){lemming->id,   sim->world.frame, lemming->x,      lemming->y,
                               lemming->fate, lemming->climber, lemming->floater};
    if (lemming->fate == FATE_SAVED)
        tally->saved++;
    else
        tally->dead++;
    log_event(sim, lemming, lemming->fate == FATE_SAVED ? LEM_EVENT_SAVED : LEM_EVENT_DEATH, 0);
    if (lemming->fate == FATE_TRAP)
        lem_lemming_spring_trap(lemming, &sim->world);
    lemming->id = -1;
}

static void sweep_departed(struct lem_sim *sim)
{
    int kept = 0;
    for (int i = 0; i < sim->count; i++)
        if (sim->lemmings[i].id >= 0)
            sim->lemmings[kept++] = sim->lemmings[i];
    sim->count = kept;
}

static ALWAYS_INLINE void update(struct lem_sim *sim, const struct world_view *view)
{
    const bool plain = sim->plain;
    bool departed = false;
    for (struct lem_lemming *lemming = sim->lemmings, *end = lemming + sim->count; lemming < end;
         lemming++) {
        if ((plain || !(lemming_step_fast(lemming, view) || lemming_wait_fast(lemming, view))) &&
            !lem_lemming_update(lemming, &sim->world)) {
            depart(sim, lemming);
            departed = true;
        }
    }
    if (departed)
        sweep_departed(sim);
    if (sim->world.sand.active)
        lem_world_update_sand(&sim->world);
    if (sim->tally.success_frame < 0 && sim->tally.saved >= sim->level->target)
        sim->tally.success_frame = sim->world.frame;
    sim->world.frame++;
}

void lem_sim_update(struct lem_sim *sim)
{
    const struct world_view view = world_view_of(&sim->world);
    update(sim, &view);
}

void lem_sim_advance(struct lem_sim *sim, int frame)
{
    const struct world_view view = world_view_of(&sim->world);
    frame = MIN(frame, sim->level->time_limit);
    for (int64_t release = next_release(sim); sim->world.frame < frame && !sim_over(sim);) {
        /* With no lemming in play and the sand at rest, nothing happens until the next release. */
        if (!sim->count && sim->world.frame && !sim->world.sand.active)
            sim->world.frame = (int)MAX(sim->world.frame, MIN(release, frame - 1));
        if (release <= sim->world.frame) {
            lem_sim_release(sim);
            release = next_release(sim);
        }
        update(sim, &view);
    }
}

static bool save_sand(const struct lem_sand *sand, struct snapshot *snapshot, struct error *error)
{
    snapshot->sand_active = sand->active;
    if (!snapshot->sand.origin)
        return lem_layer_init_copy(&snapshot->sand, &sand->grains, error);
    lem_layer_copy(&snapshot->sand, &sand->grains);
    return true;
}

bool lem_sim_save(const struct lem_sim *sim, struct snapshot *snapshot, struct error *error)
{
    size_t zones = sim->level->map.zone_count;
    if (!RESERVE(snapshot->lemmings, snapshot->lemming_capacity, (size_t)sim->count + 1, error) ||
        !RESERVE(snapshot->ready_at, snapshot->ready_capacity, zones + 1, error))
        return false;
    snapshot->tally = sim->tally;
    snapshot->frame = sim->world.frame;
    snapshot->count = sim->count;
    snapshot->event_count = sim->event_count;
    snapshot->changes = sim->world.changes;
    memcpy(snapshot->lemmings, sim->lemmings, (size_t)sim->count * sizeof *sim->lemmings);
    memcpy(snapshot->ready_at, sim->world.ready_at, zones * sizeof *snapshot->ready_at);
    return !lem_map_has_sand(&sim->level->map) || save_sand(&sim->world.sand, snapshot, error);
}

void lem_sim_restore(struct lem_sim *sim, const struct snapshot *snapshot)
{
    size_t zones = sim->level->map.zone_count;
    sim->tally = snapshot->tally;
    sim->world.frame = snapshot->frame;
    sim->count = snapshot->count;
    sim->event_count = snapshot->event_count;
    lem_world_rewind(&sim->world, snapshot->changes);
    if (lem_map_has_sand(&sim->level->map))
        lem_world_replace_sand(&sim->world, &snapshot->sand, snapshot->sand_active);
    memcpy(sim->lemmings, snapshot->lemmings, (size_t)sim->count * sizeof *sim->lemmings);
    memcpy(sim->world.ready_at, snapshot->ready_at, zones * sizeof *snapshot->ready_at);
}

void lem_snapshot_clear(struct snapshot *snapshot)
{
    free(snapshot->lemmings);
    free(snapshot->ready_at);
    lem_layer_free(&snapshot->sand);
    *snapshot = (struct snapshot){0};
}
