#include "life/analysis/growth.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "life/analysis/groups.h"
#include "life/analysis/rhythm.h"

enum {
    SIGHT = 15, /* how far the surroundings of a cell reach */
    WINDOW = 2 * SIGHT + 1,
    DEBRIS_PERIOD_LIMIT = 32,
    ENGINE_VELOCITY_LIMIT = 32,
    MULTIPLE_LIMIT = 24, /* of the population's period, that the cells may have */
};

/* The population's own period, to the generation, and its least gain in one. */
static bool time_population(struct universe *universe, const struct board *board, uint64_t rhythm,
                            struct growth *growth, struct error *error)
{
    size_t count = 3 * rhythm;
    uint64_t *samples = allocate(count, sizeof *samples, error);
    bool done = samples && universe_load(universe, board, error);
    for (size_t t = 0; done && t < count; t++) {
        uint128 population = 0;
        done =
            universe_population(universe, &population, error) && universe_step(universe, 1, error);
        samples[t] = (uint64_t)population;
    }
    unsigned stride = motion_stride(&board->rule);
    size_t period = stride;
    while (done && period <= rhythm &&
           (rhythm % period || rhythm_length(samples, count, period, count) < count - 2 * period))
        period += stride;
    int64_t least = INT64_MAX;
    for (size_t t = board->generation % stride; done && period <= rhythm && t < period; t += stride)
        least = MIN(least, (int64_t)(samples[t + period] - samples[t]));
    if (least > 0 && least < INT64_MAX)
        *growth = (struct growth){.period = period, .cells = (uint64_t)least};
    free(samples);
    return done;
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
    bool done = points_read(&cells, after->cells, error) &&
                (labels = label_clusters(&cells, &count, error)) &&
                groups_deal(&clusters, &cells, labels, count, error);
    *alike = true;
    for (size_t i = 0; done && *alike && i < clusters.count; i++) {
        struct points cluster = groups_at(&clusters, i);
        struct piece piece;
        done = forms_identify(forms, after, &cluster, DEBRIS_PERIOD_LIMIT, &piece, error);
        for (size_t j = 0; done && !piece.orbit && *alike && j < cluster.count; j++)
            *alike = was_seen(work, cluster.at[j]);
    }
    free(labels);
    points_clear(&cells);
    groups_clear(&clusters);
    return done;
}

/* Raises the population's period to the multiple that the engines have, or else sets it to 0. */
static bool time_engines(const struct growth_test *test, struct universe *universe,
                         const struct board *board, struct growth *growth, struct error *error)
{
    struct comparison work = {.before = board->cells};
    struct board after = {.rule = board->rule};
    uint64_t most = MIN(test->longest_period / growth->period, MULTIPLE_LIMIT), multiple = 0;
    bool alike = false;
    bool done = points_read(&work.cells_before, board->cells, error) &&
                universe_load(universe, board, error);
    while (done && !alike && multiple++ < most) {
        done = universe_step(universe, growth->period, error) &&
               universe_store(universe, &after, error);
        work.after = after.cells;
        work.generations += (int64_t)growth->period;
        work.shift_count = 1; /* The first is none at all. */
        done = done && compare_engines(&work, test->forms, &after, &alike, error);
    }
    growth->period *= alike ? multiple : 0;
    growth->cells *= multiple;
    points_clear(&work.cells_before);
    board_clear(&after);
    return done;
}

/* Each leap is twice the last, so a board that breaks down is not followed far into its chaos. */
static bool look_ahead(const struct growth_test *test, struct universe *universe,
                       const struct board *board, struct growth *growth, struct error *error)
{
    uint64_t last = (test->last_generation - board->generation) / growth->period;
    uint128 start = cells_population(board->cells), population, gain = 0;
    if (!universe_load(universe, board, error))
        return false;
    growth->held_until = board->generation;
    for (uint64_t periods = 0; periods < last;) {
        uint64_t leap = MIN(MAX(periods, 1), last - periods);
        if (!universe_step(universe, leap * growth->period, error) ||
            !universe_population(universe, &population, error))
            return false;
        gain = periods ? gain : population - start;
        periods += leap;
        if (population != start + gain * periods) {
            growth->period = 0;
            break;
        }
        growth->held_until = universe_generation(universe);
    }
    return true;
}

bool growth_find(const struct growth_test *test, const struct board *board, struct growth *growth,
                 struct error *error)
{
    *growth = (struct growth){0};
    struct universe_settings settings = {.engine = ENGINE_TILE};
    struct universe *universe = universe_new(&settings, error);
    bool done = universe && time_population(universe, board, test->rhythm, growth, error) &&
                (!growth->period || time_engines(test, universe, board, growth, error));
    universe_free(universe);
    if (!done || !growth->period)
        return done;
    settings.engine = ENGINE_HASH;
    done = (universe = universe_new(&settings, error)) &&
           look_ahead(test, universe, board, growth, error);
    universe_free(universe);
    return done;
}
