/* Hands the assignments of a plan to a simulation as they fall due.
 *
 * An assignment whose lemming is busy waits. Trying all that wait in every frame would take
 * quadratic time, so they are indexed by lemming and skill, and one is tried again only when its
 * lemming is in a state that accepts the skill. */
#ifndef BOARDTOOLS_LEM_SIM_SCHEDULE_H
#define BOARDTOOLS_LEM_SIM_SCHEDULE_H

#include "base/heap.h"
#include "lem/sim/sim.h"

/* An assignment's rank is its place in the order of trying: by frame, then by place in the plan. */
struct lem_schedule {
    const struct plan *plan;
    struct ruling *rulings;
    struct lem_ranked *by_rank;
    struct bt_heap due; /* ranks, by the frame in which to try them */

    struct lem_queued *queues; /* by lemming, skill and rank; sorted when the first has to wait */
    bool queues_sorted;
    uint16_t *waiting_skills; /* for each lemming, a bit for each skill */
    int *waiting;             /* the lemmings that have such bits */
    int waiting_count;
    size_t rank_capacity, queue_capacity;
};

/* Fills in a zeroed schedule, which the caller must clear, also on failure. */
bool lem_schedule_init(struct lem_schedule *schedule, const struct level *level,
                       struct error *error);
void lem_schedule_clear(struct lem_schedule *schedule);

/* Replaces what was scheduled. Borrows `plan`, and `rulings`, which has room for all of it. */
bool lem_schedule_load(struct lem_schedule *schedule, const struct level *level,
                       const struct plan *plan, struct ruling *rulings, struct error *error);
/* Tries what is due in the sim's present frame. Returns the next frame in which to call it. */
int lem_schedule_apply(struct lem_schedule *schedule, struct lem_sim *sim);

/* Whether an assignment may still be taken, even if no lemming changes the terrain again. */
bool lem_schedule_is_pending(const struct lem_schedule *schedule, const struct lem_sim *sim);
void lem_schedule_drop_waiting(struct lem_schedule *schedule);

#endif
