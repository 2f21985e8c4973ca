#include "lem/sim/checkpoint.h"

#include <stdlib.h>

#include "base/memory.h"

static size_t departure_count(const struct snapshot *snapshot)
{
    return (size_t)snapshot->tally.saved + (size_t)snapshot->tally.dead;
}

static void copy_items(void *to, const void *from, size_t count, size_t size)
{
    if (count)
        memcpy(to, from, count * size);
}

static void *duplicate(const void *items, size_t count, size_t size, struct error *error)
{
    void *copy = bt_allocate(count + 1, size, error);
    if (copy)
        copy_items(copy, items, count, size);
    return copy;
}

bool lem_checkpoint_save(struct lem_checkpoint *checkpoint, const struct lem_sim *sim,
                         struct error *error)
{
    return lem_sim_save(sim, &checkpoint->snapshot, error) &&
           (checkpoint->journal = duplicate(sim->world.journal, sim->world.changes,
                                            sizeof *sim->world.journal, error)) &&
           (checkpoint->departures =
                duplicate(sim->departures, departure_count(&checkpoint->snapshot),
                          sizeof *sim->departures, error)) &&
           (checkpoint->events =
                duplicate(sim->events, sim->event_count, sizeof *sim->events, error));
}

/* The sim's arrays never shrink, so they have room for what was copied from them. */
void lem_checkpoint_restore(const struct lem_checkpoint *checkpoint, struct lem_sim *sim)
{
    const struct snapshot *snapshot = &checkpoint->snapshot;
    lem_world_replay(&sim->world, checkpoint->journal, snapshot->changes);
    copy_items(sim->departures, checkpoint->departures, departure_count(snapshot),
               sizeof *sim->departures);
    copy_items(sim->events, checkpoint->events, snapshot->event_count, sizeof *sim->events);
    lem_sim_restore(sim, snapshot);
}

void lem_checkpoint_clear(struct lem_checkpoint *checkpoint)
{
    lem_snapshot_clear(&checkpoint->snapshot);
    free(checkpoint->journal);
    free(checkpoint->departures);
    free(checkpoint->events);
    *checkpoint = (struct lem_checkpoint){0};
}
