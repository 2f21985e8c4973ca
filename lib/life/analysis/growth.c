#include "life/analysis/growth.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "life/analysis/groups.h"
#include "life/analysis/rhythm.h"

enum {
    SIGHT = 31, /* how far the surroundings of a cell reach */
    WINDOW = 2 * SIGHT + 1,
    DEBRIS_PERIOD_LIMIT = 32,
    ENGINE_VELOCITY_LIMIT = 32,
    MULTIPLE_LIMIT = 24, /* of the population's period, that the cells may have */
};

struct inquiry {
    const struct growth_test *test;
    const struct board *board;
    struct universe *universe;
    uint64_t *populations; /* of each generation, for three times the rhythm */
    size_t count;
    struct growth *growth;
};

static bool count_populations(struct inquiry *inquiry, struct error *error)
{
    if (!(inquiry->populations =
              bt_allocate(inquiry->count, sizeof *inquiry->populations, error)) ||
        !universe_load(inquiry->universe, inquiry->board, error))
        return false;
    for (size_t t = 0; t < inquiry->count; t++) {
        uint128 population;
        if (!universe_population(inquiry->universe, &population, error) ||
            !universe_step(inquiry->universe, 1, error))
            return false;
        inquiry->populations[t] = (uint64_t)population;
    }
    return true;
}

static bool always_gains(const struct inquiry *inquiry, uint64_t period)
{
    for (size_t t = 0; t + period < inquiry->count; t++)
        if (inquiry->populations[t + period] <= inquiry->populations[t])
            return false;
    return true;
}

/* The population's own period, to the generation, and its mean gain in one. */
static struct growth time_population(const struct inquiry *inquiry)
{
    const uint64_t *populations = inquiry->populations;
    size_t count = inquiry->count, rhythm = inquiry->test->rhythm;
    unsigned stride = motion_stride(&inquiry->board->rule);
    size_t period = stride;
    while (period <= rhythm && (rhythm % period || rhythm_length(populations, count, period,
                                                                 count) < count - 2 * period))
        period += stride;
    if (period > rhythm || !always_gains(inquiry, period))
        return (struct growth){0};
    uint64_t gains = 0;
    for (size_t t = inquiry->board->generation % stride; t < period; t += stride)
        gains += stride * (populations[t + period] - populations[t]);
    return (struct growth){.period = period, .cells = (double)gains / (double)period};
}

struct window {
    uint64_t rows[WINDOW];
};

static struct window window_on(const struct cells *cells, struct point centre)
{
    struct window window = {{0}};
    cells_to_bitmap(cells, (struct box){centre.x - SIGHT, centre.y - SIGHT, WINDOW, WINDOW},
                    window.rows, 1);
    return window;
}

struct comparison {
    const struct cells *before, *after;
    struct points cells_before;
    int64_t generations;
    struct point shifts[ENGINE_VELOCITY_LIMIT]; /* that have served so far */
    size_t shift_count;
};

static bool was_seen_at(const struct comparison *work, const struct window *window,
                        struct point cell)
{
    if (!cells_get(work->before, cell.x, cell.y))
        return false;
    struct window earlier = window_on(work->before, cell);
    return memcmp(&earlier, window, sizeof earlier) == 0;
}

static bool was_seen(struct comparison *work, struct point cell)
{
    struct window window = window_on(work->after, cell);
    for (size_t i = 0; i < work->shift_count; i++)
        if (was_seen_at(work, &window, point_moved(cell, -work->shifts[i].x, -work->shifts[i].y)))
            return true;
    for (size_t i = 0; i < work->cells_before.count && work->shift_count < COUNT_OF(work->shifts);
         i++) {
        struct point source = work->cells_before.at[i],
                     shift = point_moved(cell, -source.x, -source.y);
        if (MAX(llabs(shift.x), llabs(shift.y)) <= work->generations &&
            was_seen_at(work, &window, source)) {
            work->shifts[work->shift_count++] = shift;
            return true;
        }
    }
    return false;
}

static bool compare_engines(struct comparison *work, struct forms *forms, const struct board *after,
                            bool *alike, struct error *error)
{
    struct points cells = {0};
    struct groups clusters = {0};
    uint32_t *labels = NULL;
    size_t count;
    bool done = life_points_read(&cells, after->cells, error) &&
                (labels = life_label_clusters(&cells, &count, error)) &&
                life_groups_deal(&clusters, &cells, labels, count, error);
    *alike = true;
    for (size_t i = 0; done && *alike && i < clusters.count; i++) {
        struct points cluster = groups_at(&clusters, i);
        struct piece piece;
        done = life_forms_identify(forms, after, &cluster, DEBRIS_PERIOD_LIMIT, &piece, error);
        for (size_t j = 0; done && !piece.orbit && *alike && j < cluster.count; j++)
            *alike = was_seen(work, cluster.at[j]);
    }
    free(labels);
    life_points_clear(&cells);
    life_groups_clear(&clusters);
    return done;
}

/* Whether the engines come back after `period`, from each of some generations `gap` apart. */
static bool engines_return(const struct inquiry *inquiry, uint64_t period, unsigned trials,
                           uint64_t gap, bool *alike, struct error *error)
{
    const struct board *board = inquiry->board;
    struct universe *universe = inquiry->universe;
    struct comparison work = {.generations = (int64_t)period, .shift_count = 1}; /* none at all */
    struct board before = {.rule = board->rule}, after = before;
    bool done = true;
    *alike = true;
    for (unsigned i = 0; done && *alike && i < trials; i++) {
        done = universe_load(universe, i ? &before : board, error) &&
               universe_step(universe, i ? gap : 0, error) &&
               universe_store(universe, &before, error) && universe_step(universe, period, error) &&
               universe_store(universe, &after, error) &&
               life_points_read(&work.cells_before, before.cells, error);
        work.before = before.cells;
        work.after = after.cells;
        done = done && compare_engines(&work, inquiry->test->forms, &after, alike, error);
    }
    life_points_clear(&work.cells_before);
    board_clear(&before);
    board_clear(&after);
    return done;
}

/* An engine that returns mirrored has twice the population's period. Sets it to 0 if none fits. */
static bool lengthen_period(const struct inquiry *inquiry, struct error *error)
{
    struct growth *growth = inquiry->growth;
    uint64_t most = MIN(inquiry->test->longest_period / growth->period, MULTIPLE_LIMIT),
             multiple = 0;
    bool alike = false;
    while (!alike && multiple++ < most)
        if (!engines_return(inquiry, multiple * growth->period, 1, 0, &alike, error))
            return false;
    growth->period *= alike ? multiple : 0;
    growth->cells *= (double)multiple;
    return true;
}

/* An engine that leaves pulsars may have a third of it. As the population does not vouch for such a
 * period, the cells must show it in many phases. */
static bool shorten_period(const struct inquiry *inquiry, struct error *error)
{
    enum { TRIALS = 16 };
    struct growth *growth = inquiry->growth;
    unsigned stride = motion_stride(&inquiry->board->rule);
    for (uint64_t period = stride; period < growth->period; period += stride) {
        bool alike = false;
        if (growth->period % period == 0 && always_gains(inquiry, period) &&
            !engines_return(inquiry, period, TRIALS, growth->period / TRIALS + 1, &alike, error))
            return false;
        if (alike) {
            growth->cells = growth->cells * (double)period / (double)growth->period;
            growth->period = period;
        }
    }
    return true;
}

/* Each leap is twice the last, so a board that breaks down is not followed far into its chaos. */
static bool look_ahead(const struct growth_test *test, const struct board *board,
                       struct growth *growth, struct error *error)
{
    uint64_t last = (test->last_generation - board->generation) / growth->period;
    uint128 start = cells_population(board->cells), population = 0, gain = 0;
    struct universe *universe =
        universe_new(&(struct universe_settings){.engine = ENGINE_HASH}, error);
    bool done = universe && universe_load(universe, board, error);
    growth->held_until = board->generation;
    for (uint64_t periods = 0; done && growth->period && periods < last;) {
        uint64_t leap = MIN(MAX(periods, 1), last - periods);
        done = universe_step(universe, leap * growth->period, error) &&
               universe_population(universe, &population, error);
        gain = periods ? gain : population - start;
        periods += leap;
        if (population == start + gain * periods)
            growth->held_until = universe_generation(universe);
        else
            growth->period = 0;
    }
    universe_free(universe);
    return done;
}

bool life_growth_find(const struct growth_test *test, const struct board *board,
                      struct growth *growth, struct error *error)
{
    *growth = (struct growth){0};
    struct inquiry inquiry = {test, board, .count = 3 * test->rhythm, .growth = growth};
    inquiry.universe = universe_new(&(struct universe_settings){.engine = ENGINE_TILE}, error);
    bool done = inquiry.universe && count_populations(&inquiry, error);
    if (done)
        *growth = time_population(&inquiry);
    done = done && (!growth->period || lengthen_period(&inquiry, error)) &&
           (!growth->period || look_ahead(test, board, growth, error)) &&
           (!growth->period || shorten_period(&inquiry, error));
    universe_free(inquiry.universe);
    free(inquiry.populations);
    return done;
}
