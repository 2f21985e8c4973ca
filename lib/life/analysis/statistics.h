/* The figures that LifeWiki lists for an oscillator or spaceship: heat, rotor and stator, mod, and
 * the range of rules in which it works. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_STATISTICS_H
#define BOARDTOOLS_LIFE_ANALYSIS_STATISTICS_H

#include "life/analysis/orbit.h"

struct life_orbit_statistics {
    uint64_t least_population, most_population;
    double heat;            /* the mean number of cells that change in a generation */
    uint64_t rotor, stator; /* cells that are alive at times, and always */
};

static inline double life_volatility(const struct life_orbit_statistics *statistics)
{
    return (double)statistics->rotor / (double)(statistics->rotor + statistics->stator);
}

/* The orbit is that of `board`, and has two states. */
bool life_measure_orbit(const struct orbit *orbit, const struct board *board,
                        struct life_orbit_statistics *statistics, struct error *error);

struct life_rule_range {
    bool known; /* false unless the rule is isotropic */
    /* With only the births and survivals that the object needs, and with all that it can bear. */
    struct rule least, most;
};

bool life_find_rule_range(const struct orbit *orbit, const struct board *board,
                          struct life_rule_range *range, struct error *error);

/* The first generation in which the board is back in any orientation. It overwrites the universe.
 */
bool life_find_mod(struct universe *universe, const struct board *board, uint64_t period,
                   uint64_t *mod, struct error *error);

#endif
