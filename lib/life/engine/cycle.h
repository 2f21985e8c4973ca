/* Brent's cycle detection, by which a bounded grid skips to its last generation: each state is
 * compared with one that is saved at doubling intervals. The engine stores and compares the
 * states, and this counts them. A zeroed struct is a new search. */
#ifndef BOARDTOOLS_LIFE_ENGINE_CYCLE_H
#define BOARDTOOLS_LIFE_ENGINE_CYCLE_H

#include <stdbool.h>
#include <stdint.h>

struct cycle {
    uint64_t period; /* a multiple of it, once found */
    uint64_t saved_generation;
    uint64_t states_seen;
};

/* Whether the present state is worth comparing. The phase of a rule with B0 is part of a state. */
static inline bool cycle_may_close(const struct cycle *cycle, uint64_t generation)
{
    return !cycle->period && cycle->states_seen && (generation - cycle->saved_generation) % 2 == 0;
}

static inline void cycle_close(struct cycle *cycle, uint64_t generation)
{
    cycle->period = generation - cycle->saved_generation;
}

/* Counts the present state, and says whether the engine must now save it. */
static inline bool cycle_wants_state(struct cycle *cycle, uint64_t generation)
{
    cycle->states_seen++;
    if (cycle->period || cycle->states_seen & (cycle->states_seen - 1))
        return false;
    cycle->saved_generation = generation;
    return true;
}

/* The last generation up to `goal` that is known to look like `generation`. */
static inline uint64_t cycle_skip(const struct cycle *cycle, uint64_t generation, uint64_t goal)
{
    return cycle->period ? goal - (goal - generation) % cycle->period : generation;
}

#endif
