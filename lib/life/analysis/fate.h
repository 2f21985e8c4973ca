/* Runs a board until it is known what becomes of it. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_FATE_H
#define BOARDTOOLS_LIFE_ANALYSIS_FATE_H

#include "life/analysis/ash.h"
#include "life/analysis/growth.h"

enum { DEFAULT_GENERATIONS = 1000000 };

struct analysis_bounds {
    uint64_t generations;
    bool thrifty;                  /* Stop sooner if it is much work: see analysis_effort. */
    const struct monitor *monitor; /* Once it stops, the fate is unknown. It gets no reports. */
};

/* The most work that a board may take, as counted by life_analysis_cost: a few seconds' worth. */
static inline uint128 analysis_effort(const struct analysis_bounds *bounds)
{
    return bounds->thrifty ? 1 << 25 : ~(uint128)0;
}

/* The work of one generation: a unit for each 64x64 square with cells, and more for a full one. */
bool life_analysis_cost(const struct cells *cells, uint64_t *cost, struct error *error);

struct analyst { /* What one thread needs, and keeps from board to board. */
    struct analysis_bounds bounds;
    struct universe *universe;
    struct forms *forms;
    uint64_t *samples;
    size_t sample_capacity;
};

/* The analyst must be cleared, also after a failure. */
bool life_analyst_init(struct analyst *analyst, const struct analysis_bounds *bounds,
                       struct error *error);
void life_analyst_clear(struct analyst *analyst);

struct fate {
    enum { FATE_UNKNOWN, FATE_RETURNS, FATE_SETTLES, FATE_GROWS } kind;
    uint64_t generations; /* that were tried; a board that returns has a period that divides it */
    struct ash ash;       /* valid until the analyst's next board */
    struct growth growth;
};

/* With `may_return` false, a board that comes back is left to settle. The caller clears the ash,
 * also after a failure. */
bool life_fate_find(struct analyst *analyst, const struct board *board, bool may_return,
                    struct fate *fate, struct error *error);

#endif
