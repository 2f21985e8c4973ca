/* Records one lemming's path under a plan, and the situations on it where a skill may matter. */
#ifndef BOARDTOOLS_LEM_SOLVER_TRAJECTORY_H
#define BOARDTOOLS_LEM_SOLVER_TRAJECTORY_H

#include "base/random.h"
#include "lem/sim/sim.h"
#include "lem/solver/history.h"

enum { TRAJECTORY_LIMIT = 8192, TRAJECTORY_SLOTS = 4096 };

enum lem_situation {
    SITUATION_WALK,
    SITUATION_LEDGE,   /* the last before a fall or a death */
    SITUATION_WALL,    /* the last before it meets one */
    SITUATION_ARRIVAL, /* the first after a fall, a climb, a job or a turn */
    SITUATION_WORK,
    SITUATION_AIRBORNE, /* falling or climbing */
    SITUATION_DROP,     /* in a long fall */
    SITUATION_BLOCKING, /* a blocker, once the world has settled */
    SITUATION_KILLER,   /* The history has a killer move for this pixel. */
    SITUATION_COUNT
};

struct lem_trajectory {
    int id;
    int last_assignment; /* its frame, or -1 */
    int start, length;   /* steps[i] is the lemming as an assignment for frame start + i finds it */
    struct lem_lemming steps[TRAJECTORY_LIMIT];
    struct {
        int count, old; /* The first `old` come before the lemming's last assignment. */
        uint16_t steps[TRAJECTORY_LIMIT];
    } situations[SITUATION_COUNT];
    uint8_t visits[TRAJECTORY_SLOTS]; /* scratch, by a hash of the pixel and the facing */
};

static inline bool is_walking_or_shrugging(const struct lem_lemming *lemming)
{
    return lemming->state == STATE_WALK || lemming->state == STATE_SHRUG;
}

void lem_trajectory_begin(struct lem_trajectory *trajectory, int id, const struct plan *plan);
/* For the start of each frame, once its lemmings are released. */
void lem_trajectory_record(struct lem_trajectory *trajectory, const struct lem_sim *sim);
/* Follows the lemming on through a sim that has settled, for so many `laps` if it goes round, then
 * finds the situations. A pixel that it passes again and again is listed ever less often. */
void lem_trajectory_finish(struct lem_trajectory *trajectory, struct lem_sim *sim, int laps,
                           const struct lem_history *history, struct random *random);

#endif
