/* Rhythms in a population that is sampled at even intervals. They are only hints of what to look
 * for in the cells.
 *
 * A sequence has the period p here if it gains the same in p samples as it did in the p before.
 * That covers ash, which gains nothing, and a gun whose gain depends on the phase of its ships. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_RHYTHM_H
#define BOARDTOOLS_LIFE_ANALYSIS_RHYTHM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How many of the last samples, up to `most`, go on with the period. */
static inline size_t rhythm_length(const uint64_t *samples, size_t count, size_t period,
                                   size_t most)
{
    size_t length = 0;
    for (size_t i = count - 1; length < most && length + 2 * period < count; length++, i--)
        if (samples[i] - samples[i - period] != samples[i - period] - samples[i - 2 * period])
            break;
    return length;
}

/* The shortest period that has held for the last quarter of the samples, or 0. */
static inline size_t rhythm_find(const uint64_t *samples, size_t count)
{
    for (size_t period = 1; 4 * period <= count; period++)
        if (rhythm_length(samples, count, period, count / 4) == count / 4)
            return period;
    return 0;
}

#endif
