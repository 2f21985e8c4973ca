/* Predicts where passive lemmings end up in a world that no longer changes, by memoised cycle
 * detection.
 *
 * Each is followed alone, and its state is stored as a waypoint at every change and every few
 * steps. Meeting one of its own waypoints means that it goes round for ever; meeting another's,
 * that it shares that lemming's fate. So a crowd costs little more than one of its members. */
#ifndef BOARDTOOLS_LEM_SIM_FORECAST_H
#define BOARDTOOLS_LEM_SIM_FORECAST_H

#include "lem/sim/sim.h"

enum { WAYPOINT_NONE = -1, WAYPOINT_SPACING = 8 };

struct waypoint {
    struct lem_lemming lemming; /* the state of the first that reached it */
    enum fate fate;             /* FATE_NONE if the way never ends. Traps are taken to be ready. */
    int next; /* WAYPOINT_NONE at the end; not above its own index in a loop or a merge */
    int slot;
};

struct forecast { /* A zeroed one is ready. */
    struct waypoint *waypoints;
    size_t count, capacity;
    struct forecast_slot *slots;
    size_t slot_count;
    int deadline; /* A setting: unless it is 0, a trap that is busy until then stays harmless. */
};

/* Whether only the passing of time is left: the sand rests, and no lemming works, burns a fuse or
 * is about to. */
bool lem_sim_is_still(const struct lem_sim *sim);

/* Returns the first waypoint on the lemming's way, or WAYPOINT_NONE if there is no room for it. */
int lem_forecast_follow(struct forecast *forecast, struct lem_world *world,
                        struct lem_lemming lemming);
/* Needed whenever the world has changed, and after a failure. */
void lem_forecast_forget(struct forecast *forecast);
void lem_forecast_clear(struct forecast *forecast);

#endif
