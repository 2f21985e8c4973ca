/* Finds periods in a population that is sampled at even intervals. They are only hints of what to
 * look for in the cells.
 *
 * A series has the period p here if it gains the same in p samples as it did in the p before. That
 * covers ash, which gains nothing, and a gun whose gain depends on the phase of its ships. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_POPULATION_PERIOD_H
#define BOARDTOOLS_LIFE_ANALYSIS_POPULATION_PERIOD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether the last `length` samples keep to the period. Two periods must come before them. */
static inline bool population_has_period(const uint64_t *samples, size_t count, size_t period,
                                         size_t length)
{
    for (size_t i = count; i-- > count - length;)
        if (samples[i] - samples[i - period] != samples[i - period] - samples[i - 2 * period])
            return false;
    return true;
}

/* The shortest period that has held for the last quarter of the samples, or 0. */
static inline size_t population_recent_period(const uint64_t *samples, size_t count)
{
    for (size_t period = 1; 4 * period <= count; period++)
        if (population_has_period(samples, count, period, count / 4))
            return period;
    return 0;
}

#endif
