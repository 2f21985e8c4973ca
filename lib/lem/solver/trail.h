/* The way that one lemming takes under a plan, and the moments on it at which a skill may matter.
 */
#ifndef BOARDTOOLS_LEM_SOLVER_TRAIL_H
#define BOARDTOOLS_LEM_SOLVER_TRAIL_H

#include "base/random.h"
#include "lem/sim/sim.h"
#include "lem/solver/lore.h"

enum { TRAIL_LIMIT = 8192, TRAIL_SLOTS = 4096 };

enum moment {
    MOMENT_WALK,
    MOMENT_LEDGE,   /* the last before a fall or a death */
    MOMENT_WALL,    /* the last before it meets one */
    MOMENT_ARRIVAL, /* the first after a fall, a climb, a job or a turn */
    MOMENT_WORK,
    MOMENT_ALOFT, /* falling or climbing */
    MOMENT_DROP,  /* in a long fall */
    MOMENT_POST,  /* a blocker, once the world has settled */
    MOMENT_TRICK, /* The lore knows one for this pixel. */
    MOMENT_COUNT
};

struct trail {
    int id;
    int start, length; /* steps[i] is the lemming as an assignment for frame start + i finds it */
    struct lem_lemming steps[TRAIL_LIMIT];
    struct {
        int count, old; /* The first `old` come before the lemming's last assignment. */
        uint16_t steps[TRAIL_LIMIT];
    } moments[MOMENT_COUNT];
    uint8_t visits[TRAIL_SLOTS]; /* scratch, by a hash of the pixel and the facing */
};

void lem_trail_begin(struct trail *trail, int id);
/* For the start of each frame, once its lemmings are released. */
void lem_trail_record(struct trail *trail, const struct lem_sim *sim);
/* Follows the lemming on through a sim that has settled, for so many `laps` if it goes round, then
 * finds the moments. A pixel that it passes again and again is listed ever less often. */
void lem_trail_finish(struct trail *trail, struct lem_sim *sim, int laps, int last_assignment,
                      const struct lore *lore, struct random *random);

#endif
