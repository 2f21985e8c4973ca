/* Assignments that fire at a place instead of a frame. A change early in a plan upsets the
 * timing of all that follows, so later jobs are replayed as triggers. A trigger goes to whoever
 * gets to its place, and takes the later jobs of its first owner with it. */
#ifndef BOARDTOOLS_LEM_SOLVER_TRIGGER_H
#define BOARDTOOLS_LEM_SOLVER_TRIGGER_H

#include "lem/sim/sim.h"

enum { TRIGGER_LIMIT = 32 };

struct lem_trigger {
    struct assignment assignment;
    /* The lemming when first assigned. If it was not walking, the trigger fires by frame. */
    struct lem_lemming found;
    bool anybody; /* may take it */
    bool waits;   /* for the trigger before it of the same lemming */
    int due;
};

struct lem_triggers {
    struct lem_trigger pending[TRIGGER_LIMIT];
    struct assignment taken[TRIGGER_LIMIT];
    int pending_count, taken_count;
};

/* In the order of their frames. The assignment's own lemming may take it from the frame `earliest`.
 */
void lem_triggers_add(struct lem_triggers *triggers, struct assignment assignment,
                      const struct lem_lemming *found, int earliest);
/* Fires those that are due in this frame, and gives up those long overdue. Returns the next
 * frame in which to call again; INT_MAX once none is pending. */
int lem_triggers_fire(struct lem_triggers *triggers, struct lem_sim *sim);

#endif
