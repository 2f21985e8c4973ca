/* The population is sampled as the board runs, which costs little. Only when it shows a rhythm are
 * the cells looked at, and only they decide. */
#include "life/analysis/fate.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "life/analysis/rhythm.h"

enum {
    INTERVAL = 12, /* between samples: a multiple of the common periods, and of a tile's stride */
    CALM_SAMPLES = 3, /* in a row without change, before the first look at the cells */
    GLANCE_PERIOD_LIMIT = 16,
    FIRST_REVIEW = 32, /* samples */
    SAMPLES_KEPT = 1 << 20,
    ENVELOPE_EFFORT = 1 << 25,
    SLOWEST_CROSSING = 4, /* generations a cell that a growing board is given to cross itself */
};

struct watch {
    struct analyst *analyst;
    const struct board *start;
    struct fate *fate;
    struct board now;
    uint128 population;
    size_t sample_count;
    uint64_t calm, next_glance; /* in samples */
    uint64_t next_review;       /* in generations from the start */
    uint64_t quiet_until;       /* nothing can be decided before this generation */
    unsigned failed_reviews;
};

bool analyst_init(struct analyst *analyst, const struct analysis_bounds *bounds,
                  struct error *error)
{
    *analyst = (struct analyst){.bounds = *bounds};
    struct universe_settings settings = {.engine = ENGINE_TILE};
    return (analyst->universe = universe_new(&settings, error)) &&
           (analyst->forms = forms_new(error));
}

void analyst_clear(struct analyst *analyst)
{
    universe_free(analyst->universe);
    forms_free(analyst->forms);
    free(analyst->samples);
    *analyst = (struct analyst){0};
}

/* The union of the present cells and those to come. The universe is left as it was. */
static struct cells *trace_envelope(struct watch *watch, uint64_t generations, struct error *error)
{
    struct universe *universe = watch->analyst->universe;
    struct cells *envelope = cells_copy(watch->now.cells, error);
    struct board later = {0};
    bool done = envelope;
    for (uint64_t t = 0; done && t < generations; t++)
        done = universe_step(universe, 1, error) && universe_store(universe, &later, error) &&
               cells_add(envelope, later.cells, error);
    board_clear(&later);
    if (done && universe_load(universe, &watch->now, error))
        return envelope;
    cells_free(envelope);
    return NULL;
}

/* Cells are grouped by where they go in `horizon` generations. */
static bool try_ash(struct watch *watch, uint64_t horizon, uint64_t longest_period,
                    struct error *error)
{
    struct analyst *analyst = watch->analyst;
    struct ash *ash = &watch->fate->ash;
    struct cells *envelope = NULL;
    horizon = MIN(horizon, ENVELOPE_EFFORT / (uint64_t)(watch->population + 1));
    forms_tidy(analyst->forms);
    if (!universe_store(analyst->universe, &watch->now, error) ||
        (horizon && !grid_is_bounded(&watch->now.rule.grid) &&
         !(envelope = trace_envelope(watch, horizon, error))))
        return false;
    bool done = ash_sift(ash, analyst->forms, &watch->now, envelope ? envelope : watch->now.cells,
                         MIN(longest_period, analyst->bounds.generations), error);
    cells_free(envelope);
    watch->quiet_until = watch->now.generation + ash->wait;
    if (ash->settled)
        watch->fate->kind = FATE_SETTLES;
    return done;
}

static bool try_growth(struct watch *watch, uint64_t rhythm, struct error *error)
{
    struct analyst *analyst = watch->analyst;
    struct fate *fate = watch->fate;
    struct box bounds = cells_bounds(watch->start->cells);
    if ((uint64_t)MAX(bounds.width, bounds.height) > analyst->bounds.generations / SLOWEST_CROSSING)
        return true;
    struct growth_test test = {analyst->forms, rhythm, fate->generations,
                               watch->start->generation + analyst->bounds.generations};
    forms_tidy(analyst->forms);
    if (!universe_store(analyst->universe, &watch->now, error) ||
        !growth_find(&test, &watch->now, &fate->growth, error))
        return false;
    watch->quiet_until = fate->growth.held_until;
    if (fate->growth.period)
        fate->kind = FATE_GROWS;
    return true;
}

/* The cells' period may be any multiple of the population's, so each failure looks twice as far. */
static bool review(struct watch *watch, struct error *error)
{
    const uint64_t *samples = watch->analyst->samples;
    size_t count = watch->sample_count, period = rhythm_find(samples, count);
    uint64_t run = watch->fate->generations, rhythm = period * INTERVAL;
    watch->next_review = run + run / 4;
    if (!period)
        return true;
    if (samples[count - 1] > samples[count - 1 - period])
        return try_growth(watch, rhythm, error);
    uint64_t horizon = MIN(rhythm << MIN(watch->failed_reviews, 32), run / 2);
    watch->failed_reviews++;
    return try_ash(watch, horizon, 2 * horizon, error);
}

static bool record_sample(struct watch *watch, struct error *error)
{
    struct analyst *analyst = watch->analyst;
    if (watch->sample_count == SAMPLES_KEPT) {
        watch->sample_count /= 2;
        memcpy(analyst->samples, analyst->samples + watch->sample_count,
               watch->sample_count * sizeof *analyst->samples);
    }
    size_t count = watch->sample_count++;
    if (!RESERVE(analyst->samples, analyst->sample_capacity, count + 1, error))
        return false;
    analyst->samples[count] = (uint64_t)watch->population;
    watch->calm = count && analyst->samples[count - 1] == watch->population ? watch->calm + 1 : 0;
    if (!watch->calm)
        watch->next_glance = CALM_SAMPLES;
    return true;
}

static bool try_return(struct watch *watch, struct error *error)
{
    struct motion motion;
    if (watch->population != cells_population(watch->start->cells) ||
        watch->fate->generations % motion_stride(&watch->start->rule))
        return true;
    if (!universe_store(watch->analyst->universe, &watch->now, error) ||
        !motion_match(watch->start, watch->now.cells, watch->fate->generations, &motion, error))
        return false;
    if (motion.period)
        watch->fate->kind = FATE_RETURNS;
    return true;
}

static bool consider(struct watch *watch, struct error *error)
{
    if (watch->fate->kind || universe_generation(watch->analyst->universe) < watch->quiet_until)
        return true;
    if (!watch->population || watch->calm >= watch->next_glance) {
        watch->next_glance = 2 * watch->calm;
        return try_ash(watch, 0, GLANCE_PERIOD_LIMIT, error);
    }
    return watch->fate->generations < watch->next_review || review(watch, error);
}

/* At the bound, the cells get a look whatever the population says: many periods at once can hide
 * its rhythm. */
static bool look_last(struct watch *watch, struct error *error)
{
    struct fate *fate = watch->fate;
    if (fate->kind || universe_generation(watch->analyst->universe) < watch->quiet_until)
        return true;
    uint64_t affordable =
        MIN(fate->generations, ORBIT_CELL_LIMIT / (uint64_t)(watch->population + 1));
    return try_ash(watch, 0, MIN(affordable, GLANCE_PERIOD_LIMIT), error) &&
           (fate->kind || try_ash(watch, affordable, affordable, error));
}

static bool follow(struct watch *watch, bool may_return, struct error *error)
{
    const struct analysis_bounds *bounds = &watch->analyst->bounds;
    struct universe *universe = watch->analyst->universe;
    struct fate *fate = watch->fate;
    for (uint128 effort = 0;
         !fate->kind && fate->generations < bounds->generations && effort < bounds->effort;) {
        uint64_t step = MIN(INTERVAL, bounds->generations - fate->generations);
        if (monitor_stopped(bounds->monitor))
            return true;
        if (!universe_step(universe, step, error) ||
            !universe_population(universe, &watch->population, error))
            return false;
        fate->generations += step;
        effort += watch->population * step;
        if (!record_sample(watch, error) || (may_return && !try_return(watch, error)) ||
            !consider(watch, error))
            return false;
    }
    return look_last(watch, error);
}

bool fate_find(struct analyst *analyst, const struct board *board, bool may_return,
               struct fate *fate, struct error *error)
{
    *fate = (struct fate){0};
    struct watch watch = {analyst,
                          board,
                          fate,
                          .now.rule = board->rule,
                          .population = cells_population(board->cells),
                          .next_review = FIRST_REVIEW * INTERVAL};
    if (watch.population > POINTS_LIMIT)
        return true;
    bool done = universe_load(analyst->universe, board, error) && follow(&watch, may_return, error);
    board_clear(&watch.now);
    return done;
}
