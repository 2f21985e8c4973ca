/* A full copy of the state of a simulation. Unlike a snapshot, which only leads back in time, it
 * can be restored at any moment and any number of times, as a search of a game tree needs. */
#ifndef BOARDTOOLS_LEM_SIM_CHECKPOINT_H
#define BOARDTOOLS_LEM_SIM_CHECKPOINT_H

#include "lem/sim/sim.h"

struct lem_checkpoint {
    struct snapshot snapshot;
    /* The histories, of which a snapshot has only the lengths. */
    struct lem_change *journal;
    struct lem_departure *departures;
    struct lem_event *events;
};

/* Fills in a zeroed checkpoint, which the caller must clear, also on failure. */
bool lem_checkpoint_save(struct lem_checkpoint *checkpoint, const struct lem_sim *sim,
                         struct error *error);
/* Only into the sim that it was saved from. */
void lem_checkpoint_restore(const struct lem_checkpoint *checkpoint, struct lem_sim *sim);
void lem_checkpoint_clear(struct lem_checkpoint *checkpoint);

#endif
