/* The population is sampled as the board runs, which costs little. Only when it shows a rhythm are
 * the cells looked at, and only they decide. */
#include "life/analysis/fate.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "life/analysis/rhythm.h"

enum {
    INTERVAL = 24, /* between samples: a multiple of the common periods, and of a tile's stride */
    CALM_SAMPLES = 2, /* in a row without change, before the first look at the cells */
    GLANCE_PERIOD_LIMIT = 16,
    FIRST_REVIEW = 24,      /* samples */
    FIRST_GUESS = 1 << 14,  /* generations */
    GUESS_SHARE = 128,      /* A guess looks ahead by this part of the run. */
    LAST_HORIZON = 1 << 14, /* of the look that is taken at the bound */
    EAGER_REVIEWS = 6,      /* After so many failures, they come less often. */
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
    uint64_t calm, next_glance;       /* in samples */
    uint64_t next_review, next_guess; /* in generations from the start */
    uint64_t quiet_until;             /* nothing can be decided before this generation */
    unsigned failed_reviews;
};

bool life_analyst_init(struct analyst *analyst, const struct analysis_bounds *bounds,
                       struct error *error)
{
    *analyst = (struct analyst){.bounds = *bounds};
    struct universe_settings settings = {.engine = ENGINE_TILE};
    return (analyst->universe = universe_new(&settings, error)) &&
           (analyst->forms = life_forms_new(error));
}

void life_analyst_clear(struct analyst *analyst)
{
    universe_free(analyst->universe);
    life_forms_free(analyst->forms);
    free(analyst->samples);
    *analyst = (struct analyst){0};
}

static bool count_leaves(void *count, int64_t y, const struct placed_leaf *leaves, size_t more,
                         struct error *error)
{
    (void)y, (void)leaves, (void)error;
    *(uint64_t *)count += more;
    return true;
}

bool life_analysis_cost(const struct cells *cells, uint64_t *cost, struct error *error)
{
    *cost = 1 + (uint64_t)(cells_population(cells) / 512);
    return life_cells_each_band(cells, BOX_EVERYWHERE, count_leaves, cost, error);
}

/* Adds the cells of each generation up to `last`, which it leaves in `latest`. */
static bool extend_envelope(struct universe *universe, struct cells *envelope, uint64_t last,
                            struct board *latest, struct error *error)
{
    bool done = universe_store(universe, latest, error);
    while (done && latest->generation < last)
        done = universe_step(universe, 1, error) && universe_store(universe, latest, error) &&
               life_cells_add(envelope, latest->cells, error);
    return done;
}

static bool sift(struct watch *watch, const struct board *board, const struct cells *envelope,
                 uint64_t longest_period, struct error *error)
{
    struct analyst *analyst = watch->analyst;
    return life_ash_sift(&watch->fate->ash, analyst->forms, board, envelope,
                         MIN(longest_period, analyst->bounds.generations), error);
}

/* Groups the cells of a generation by where they have been and will go. Too short a view cuts an
 * object in pieces, and too long a one joins ships that follow one another, so it climbs to
 * `horizon`. */
static bool sift_by_envelopes(struct watch *watch, uint64_t horizon, struct error *error)
{
    struct universe *universe = watch->analyst->universe;
    struct cells *envelope = life_cells_copy(watch->now.cells, error);
    struct board middle = {.rule = watch->now.rule}, end = {0};
    uint64_t now = watch->now.generation,
             left = watch->analyst->bounds.generations - watch->fate->generations;
    uint64_t most = MIN(horizon, ENVELOPE_EFFORT / (uint64_t)(watch->population + 1));
    bool done = envelope;
    for (uint64_t view = 0; done && view < most && !watch->fate->ash.periodic;) {
        uint64_t before = view;
        view = MIN(view ? 4 * view : INTERVAL, most);
        done = (before > left ||
                extend_envelope(universe, envelope, now + MIN(view / 2, left), &middle, error)) &&
               extend_envelope(universe, envelope, now + view, &end, error) &&
               sift(watch, &middle, envelope, 4 * (view < most ? view : horizon), error);
    }
    cells_free(envelope);
    board_clear(&middle);
    board_clear(&end);
    return done && universe_load(universe, &watch->now, error);
}

/* With a horizon of 0 it takes only a glance, which is enough for nearly every soup. */
static bool try_ash(struct watch *watch, uint64_t horizon, struct error *error)
{
    const struct ash *ash = &watch->fate->ash;
    bool one_piece = grid_is_bounded(&watch->now.rule.grid);
    life_forms_tidy(watch->analyst->forms);
    if (!universe_store(watch->analyst->universe, &watch->now, error) ||
        !sift(watch, &watch->now, watch->now.cells,
              MAX(one_piece ? 4 * horizon : 0, GLANCE_PERIOD_LIMIT), error) ||
        (horizon && !one_piece && !ash->periodic && !sift_by_envelopes(watch, horizon, error)))
        return false;
    if (ash->wait)
        watch->quiet_until = ash->generation + ash->wait;
    if (ash->settled)
        watch->fate->kind = FATE_SETTLES;
    return true;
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
    life_forms_tidy(analyst->forms);
    if (!universe_store(analyst->universe, &watch->now, error) ||
        !life_growth_find(&test, &watch->now, &fate->growth, error))
        return false;
    watch->quiet_until = fate->growth.held_until;
    if (fate->growth.period)
        fate->kind = FATE_GROWS;
    return true;
}

/* Whether the population is rising so fast that a long look for ash would be wasted. */
static bool is_swelling(const struct watch *watch)
{
    size_t count = watch->sample_count;
    const uint64_t *samples = watch->analyst->samples;
    return count >= FIRST_REVIEW &&
           samples[count - 1] > samples[count / 2] + samples[count / 2] / 4;
}

/* The cells' period may be any multiple of the population's, so each failure looks twice as far. */
static bool review(struct watch *watch, struct error *error)
{
    const uint64_t *samples = watch->analyst->samples;
    size_t count = watch->sample_count, period = rhythm_find(samples, count);
    uint64_t run = watch->fate->generations, rhythm = period * INTERVAL;
    watch->next_review = run + (watch->failed_reviews < EAGER_REVIEWS ? run / 4 : run);
    if (!period && (run < watch->next_guess || is_swelling(watch)))
        return true;
    if (!period) { /* Many periods at once can hide the rhythm. */
        watch->next_guess = 4 * run;
        return try_ash(watch, run / GUESS_SHARE, error);
    }
    if (samples[count - 1] > samples[count - 1 - period])
        return try_growth(watch, rhythm, error);
    uint64_t horizon = MIN(rhythm << MIN(watch->failed_reviews, 32), run / 2);
    watch->failed_reviews++;
    return try_ash(watch, horizon, error);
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
        !life_motion_match(watch->start, watch->now.cells, watch->fate->generations, &motion,
                           error))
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
        return try_ash(watch, 0, error);
    }
    return watch->fate->generations < watch->next_review || review(watch, error);
}

static bool follow(struct watch *watch, bool may_return, struct error *error)
{
    const struct analysis_bounds *bounds = &watch->analyst->bounds;
    struct universe *universe = watch->analyst->universe;
    struct fate *fate = watch->fate;
    uint128 most_effort = analysis_effort(bounds);
    uint64_t cost = 0, next_costing = FIRST_REVIEW * INTERVAL;
    if (!life_analysis_cost(watch->start->cells, &cost, error))
        return false;
    for (uint128 effort = 0;
         !fate->kind && fate->generations < bounds->generations && effort < most_effort;) {
        uint64_t step = MIN(INTERVAL, bounds->generations - fate->generations);
        if (monitor_stopped(bounds->monitor))
            return true;
        if (!universe_step(universe, step, error) ||
            !universe_population(universe, &watch->population, error))
            return false;
        fate->generations += step;
        effort += cost * step;
        if (fate->generations >= next_costing) {
            next_costing += next_costing / 4;
            if (!universe_store(universe, &watch->now, error) ||
                !life_analysis_cost(watch->now.cells, &cost, error))
                return false;
        }
        if (!record_sample(watch, error) || (may_return && !try_return(watch, error)) ||
            !consider(watch, error))
            return false;
        if (!fate->kind && watch->quiet_until > watch->start->generation + bounds->generations)
            fate->generations = bounds->generations; /* The rest is known to be uneventful. */
    }
    return fate->kind || universe_generation(universe) < watch->quiet_until ||
           try_ash(watch, MIN(fate->generations, is_swelling(watch) ? INTERVAL : LAST_HORIZON),
                   error);
}

bool life_fate_find(struct analyst *analyst, const struct board *board, bool may_return,
                    struct fate *fate, struct error *error)
{
    *fate = (struct fate){0};
    struct watch watch = {analyst,
                          board,
                          fate,
                          .now.rule = board->rule,
                          .population = cells_population(board->cells),
                          .next_review = FIRST_REVIEW * INTERVAL,
                          .next_guess = FIRST_GUESS};
    if (watch.population > POINTS_LIMIT)
        return true;
    bool done = universe_load(analyst->universe, board, error) && follow(&watch, may_return, error);
    board_clear(&watch.now);
    return done;
}
