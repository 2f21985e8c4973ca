/* A level being played. A frame is lem_sim_release, any number of lem_sim_assign, then
 * lem_sim_update. To play a whole plan, see run.h. */
#ifndef BOARDTOOLS_LEM_SIM_SIM_H
#define BOARDTOOLS_LEM_SIM_SIM_H

#include "lem/sim/lemming.h"

struct lem_departure {
    int id, frame;
    int16_t x, y;
    enum fate fate;
    bool climber, floater;
};

/* Fills in a zeroed sim, which the caller must clear, also on failure. Borrows `level`. */
bool lem_sim_init(struct lem_sim *sim, const struct level *level, struct error *error);
void lem_sim_clear(struct lem_sim *sim);
void lem_sim_reset(struct lem_sim *sim); /* back to before frame 0 */
/* False if memory ran out at some time, which makes all results since then void. */
bool lem_sim_check(const struct lem_sim *sim, struct error *error);

/* Releases those that are due. A second call in a frame does nothing. */
void lem_sim_release(struct lem_sim *sim);
enum verdict lem_sim_assign(struct lem_sim *sim, int id, enum skill skill);
void lem_sim_update(struct lem_sim *sim);
/* Plays up to the start of `frame`, or until the level is over, with no assignments. */
void lem_sim_advance(struct lem_sim *sim, int frame);

/* NULL unless it is in play. */
struct lem_lemming *lem_sim_find(const struct lem_sim *sim, int id);

/* The id of the `index`th to be released. */
static inline int sim_subset_id(const struct lem_sim *sim, int index)
{
    return sim->subset ? sim->subset[index] : index;
}

static inline bool sim_over(const struct lem_sim *sim)
{
    const struct tally *tally = &sim->tally;
    return sim->world.frame >= sim->level->time_limit ||
           tally->saved + tally->dead == sim->subset_size ||
           (sim->stop_at_target && tally->success_frame >= 0);
}

struct snapshot { /* A zeroed one is ready for saving into. It serves one level. */
    struct tally tally;
    int frame, count;
    size_t changes, event_count;
    struct lem_lemming *lemmings;
    int *ready_at;
    size_t lemming_capacity, ready_capacity;
    struct lem_layer sand;
    bool sand_active;
};

/* Only the sand of the terrain is copied, so a snapshot can only take its sim back in time: it is
 * void once the sim has been restored to an earlier one. */
bool lem_sim_save(const struct lem_sim *sim, struct snapshot *snapshot, struct error *error);
void lem_sim_restore(struct lem_sim *sim, const struct snapshot *snapshot);
void lem_snapshot_clear(struct snapshot *snapshot);

#endif
