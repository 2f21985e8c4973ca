#include "life/analysis/growth.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/digest.h"
#include "base/memory.h"
#include "life/analysis/population_period.h"

enum {
    CONFIRMATION = 384,  /* generations */
    MULTIPLE_LIMIT = 24, /* of the population's period, that the cells may have */
    DIVISOR_TRIALS = 16,
    LARGE_SHIP_PERIOD = 128, /* Only so slow an engine makes ships too large to know when alone. */
};

struct growth_job {
    struct life_growth *growth;
    struct life_workspace *work;
    const struct board *board;
    unsigned stride;
    uint64_t *populations; /* of each generation */
    size_t count, capacity;
    struct life_recurrence engines;
};

static bool extend_series(struct growth_job *job, size_t count, struct error *error)
{
    if (!RESERVE(job->populations, job->capacity, count, error))
        return false;
    for (uint128 population; job->count < count && !life_work_is_over(job->work);) {
        if (!universe_population(job->work->universe, &population, error) ||
            !life_work_step(job->work, 1, error))
            return false;
        job->populations[job->count++] = (uint64_t)population;
    }
    return true;
}

static int64_t gain(const struct growth_job *job, size_t t, size_t period)
{
    return (int64_t)(job->populations[t + period] - job->populations[t]);
}

static bool always_gains(const struct growth_job *job, size_t period)
{
    for (size_t t = 0; t + period < job->count; t++)
        if (gain(job, t, period) <= 0)
            return false;
    return true;
}

/* Two periods, and enough of a third to believe it. */
static size_t series_needed(size_t period)
{
    return 2 * period + MIN(period, CONFIRMATION);
}

/* The shortest period of the whole series, if it divides `multiple` and gains. Otherwise 0. */
static size_t series_period(const struct growth_job *job, uint64_t multiple)
{
    for (size_t period = job->stride; series_needed(period) <= job->count; period += job->stride)
        if (multiple % period == 0 &&
            population_has_period(job->populations, job->count, period, job->count - 2 * period))
            return always_gains(job, period) ? period : 0;
    return 0;
}

static bool gain_repeats(const struct growth_job *job, size_t period, size_t lag)
{
    for (size_t t = 0; t < period; t++)
        if (gain(job, t, period) != gain(job, (t + lag) % period, period))
            return false;
    return true;
}

/* A yl code is the population's period, the period q of its gain, the sum of the gains in q
 * generations, and an MD5 hash of the sums of their squares and cubes, which wrap at 32 bits. */
static void describe_series(const struct growth_job *job, size_t period)
{
    size_t lag = job->stride;
    while (!gain_repeats(job, period, lag))
        lag += job->stride;
    uint32_t moments[3] = {0};
    int64_t gains = 0;
    for (size_t t = job->board->generation % job->stride; t < period; t += job->stride) {
        uint32_t step = (uint32_t)gain(job, t, lag);
        moments[0] += step;
        moments[1] += step * step;
        moments[2] += step * step * step;
        gains += job->stride * gain(job, t, period);
    }
    char text[32];
    snprintf(text, sizeof text, "%" PRId32 "#%" PRId32, (int32_t)moments[1], (int32_t)moments[2]);
    snprintf(job->growth->code, sizeof job->growth->code, "yl%zu_%zu_%" PRId32 "_%s", period, lag,
             (int32_t)moments[0], bt_md5(text).hex);
    job->growth->period = period;
    job->growth->cells = (double)gains / (double)period;
}

static bool time_population(struct growth_job *job, const struct life_growth_test *test,
                            struct error *error)
{
    size_t most =
        series_needed(test->population_period ? test->population_period : test->longest_period);
    size_t period = 0;
    if (!life_work_load(job->work, job->board, error))
        return false;
    while (!period && job->count < most && !life_work_is_over(job->work)) {
        if (!extend_series(job, MIN(job->count + job->count / 8 + CONFIRMATION, most), error))
            return false;
        period = series_period(job, test->population_period);
    }
    if (period)
        describe_series(job, period);
    return true;
}

/* An engine that returns mirrored has twice the population's period. Sets it to 0 if none fits. */
static bool lengthen_period(struct growth_job *job, uint64_t longest, struct error *error)
{
    struct life_growth *growth = job->growth;
    uint64_t most = MIN(longest / growth->period, MULTIPLE_LIMIT), multiple = 0;
    struct board later = {0};
    bool done = true;
    while (done && !job->engines.found && multiple++ < most && !life_work_is_over(job->work))
        done = life_work_advance(job->work, multiple > 1 ? &later : job->board, growth->period,
                                 &later, error) &&
               life_engines_recur(job->work, job->board, &later, &job->engines, error);
    board_clear(&later);
    growth->period *= job->engines.found ? multiple : 0;
    growth->cells *= (double)multiple;
    return done;
}

/* Whether the engines come back after `period`, from each of many phases. */
static bool recurs_throughout(const struct growth_job *job, uint64_t period, bool *found,
                              struct error *error)
{
    struct life_recurrence engines = {.allows_more = period >= LARGE_SHIP_PERIOD, .found = true};
    struct board before = {0}, after = {0};
    bool done = true;
    for (int i = 0; done && engines.found && i < DIVISOR_TRIALS; i++)
        done = life_work_advance(job->work, i ? &before : job->board,
                                 job->growth->period / DIVISOR_TRIALS + 1, &before, error) &&
               life_work_advance(job->work, &before, period, &after, error) &&
               life_engines_recur(job->work, &before, &after, &engines, error);
    board_clear(&before);
    board_clear(&after);
    *found = engines.found;
    return done;
}

/* The population's period also holds those of the output, and of any oscillators nearby. */
static bool shorten_period(const struct growth_job *job, struct error *error)
{
    struct life_growth *growth = job->growth;
    for (uint64_t period = job->stride; period < growth->period; period += job->stride) {
        bool found = false;
        if (growth->period % period == 0 && !recurs_throughout(job, period, &found, error))
            return false;
        if (found) {
            growth->cells = growth->cells * (double)period / (double)growth->period;
            growth->period = period;
        }
    }
    return true;
}

/* Each step is twice the last, so a board that breaks down is not followed far into its chaos. */
static bool look_ahead(const struct growth_job *job, uint64_t last_generation, struct error *error)
{
    struct life_growth *growth = job->growth;
    uint64_t last = (last_generation - job->board->generation) / growth->period, periods = 0;
    uint128 start = cells_population(job->board->cells), population = 0, gained = 0;
    struct board far = {0};
    struct universe *universe =
        universe_new(&(struct universe_settings){.engine = ENGINE_HASH}, error);
    bool done = universe && universe_load(universe, job->board, error);
    growth->held_until = job->board->generation;
    while (done && growth->period && periods < last) {
        uint64_t more = MIN(MAX(periods, 1), last - periods);
        done = universe_step(universe, more * growth->period, error) &&
               universe_population(universe, &population, error);
        gained = periods ? gained : population - start;
        periods += more;
        if (population == start + gained * periods)
            growth->held_until = universe_generation(universe);
        else
            growth->period = 0;
    }
    done = done && (!growth->period || universe_store(universe, &far, error));
    universe_free(universe);
    growth->far = far.cells;
    for (; growth->travel_count < job->engines.count; growth->travel_count++) {
        struct point shift = job->engines.shifts[growth->travel_count];
        growth->travels[growth->travel_count] =
            (struct point){shift.x * (int64_t)periods, shift.y * (int64_t)periods};
    }
    return done;
}

bool life_growth_find(struct life_growth *growth, struct life_workspace *work,
                      const struct board *board, const struct life_growth_test *test,
                      struct error *error)
{
    life_growth_clear(growth);
    struct growth_job job = {growth, work, board, .stride = motion_stride(&board->rule)};
    bool done = time_population(&job, test, error) &&
                (!growth->period || lengthen_period(&job, test->longest_period, error)) &&
                (!growth->period || look_ahead(&job, test->last_generation, error)) &&
                (!growth->period || shorten_period(&job, error));
    free(job.populations);
    return done;
}

bool life_growth_has_emitted(const struct life_growth *growth, const struct points *cells)
{
    for (size_t i = 0; i < growth->travel_count; i++) {
        struct point travel = growth->travels[i];
        size_t found = 0;
        while (found < cells->count &&
               cells_get(growth->far, cells->at[found].x + travel.x, cells->at[found].y + travel.y))
            found++;
        if (found == cells->count)
            return true;
    }
    return false;
}

void life_growth_clear(struct life_growth *growth)
{
    cells_free(growth->far);
    *growth = (struct life_growth){0};
}
