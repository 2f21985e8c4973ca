/* A change early in a plan upsets the timing of all that follows. An echo is a later job of the
 * plan that is tied to its place and no longer to its frame: it goes to whoever gets there, and
 * takes the later jobs of its first owner with it. */
#ifndef BOARDTOOLS_LEM_SOLVER_ECHO_H
#define BOARDTOOLS_LEM_SOLVER_ECHO_H

#include "lem/sim/sim.h"

enum { ECHO_LIMIT = 32 };

struct echo {
    struct assignment assignment;
    struct lem_lemming found; /* as the assignment found it; unless it walked, only time matters */
    bool anybody;             /* may take it */
    bool waits;               /* for the echo before it of the same lemming */
    int due;
};

struct echoes {
    struct echo pending[ECHO_LIMIT];
    struct assignment taken[ECHO_LIMIT];
    int pending_count, taken_count;
};

/* In the order of their frames. The assignment's own lemming may take it from the frame `earliest`.
 */
void lem_echoes_add(struct echoes *echoes, struct assignment assignment,
                    const struct lem_lemming *found, int earliest);
/* Hands out what can be in this frame, and gives up what is long overdue. Returns the next frame in
 * which to call again; INT_MAX once none is pending. */
int lem_echoes_sound(struct echoes *echoes, struct lem_sim *sim);

#endif
