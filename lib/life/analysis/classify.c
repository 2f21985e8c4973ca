/* The population is sampled as the board runs, which costs little. Only when it shows a period are
 * the cells looked at, and only they decide. */
#include "life/analysis/classify.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/monitor_internal.h"
#include "life/analysis/population_period.h"
#include "life/analysis/replicator.h"

enum {
    INTERVAL = 24,    /* between samples: a multiple of the common periods, and of a tile's round */
    CALM_SAMPLES = 2, /* in a row without change, before the first glance at the cells */
    GLANCE_PERIOD_LIMIT = 32,
    FIRST_REVIEW = 24,     /* samples */
    EAGER_REVIEWS = 6,     /* After so many failures, they come less often. */
    FIRST_GUESS = 1 << 13, /* generations before a look that no period suggests */
    SAMPLES_KEPT = 1 << 20,
    SLOWEST_CROSSING = 4, /* generations a cell that a growing board is given to cross itself */

    LEAST_LOOK_BUDGET = 1 << 18,
    LONGEST_PAST = 128,
    LONGEST_VIEW = 1 << 14,
    ABSORBING_VIEW = 256,
    BRIEF_VIEW = 16, /* of a board that will never settle */

    /* An explosion has so many cells, and so many times its first, and trebles as time doubles. */
    EXPLOSION_CELLS = 1 << 16,
    EXPLOSION_FACTOR = 256,
};

struct board_watch {
    struct life_classifier *classifier;
    struct life_workspace *work;
    struct life_classification *result;
    const struct board *start;
    struct board *now; /* as last stored */
    uint128 population, stored_population, milestone_population;
    size_t sample_count;
    uint64_t calm, next_glance; /* in samples */
    /* In generations from the start: */
    uint64_t next_store, next_milestone, next_review, next_guess;
    uint64_t quiet_until; /* Nothing can be decided before this. */
    unsigned failed_reviews;
};

bool life_classifier_init(struct life_classifier *classifier, const struct life_bounds *bounds,
                          struct error *error)
{
    *classifier = (struct life_classifier){.bounds = *bounds};
    return life_workspace_init(&classifier->work, bounds->monitor, error) &&
           (classifier->soup_run = life_soup_run_new(error));
}

void life_classifier_clear(struct life_classifier *classifier)
{
    life_workspace_clear(&classifier->work);
    life_soup_run_free(classifier->soup_run);
    free(classifier->samples);
    life_ash_clear(&classifier->result.ash);
    life_growth_clear(&classifier->result.growth);
    board_clear(&classifier->result.last);
    *classifier = (struct life_classifier){0};
}

static uint64_t generations_left(const struct board_watch *watch)
{
    return watch->classifier->bounds.generations - watch->result->generations;
}

/* This also measures again what a generation costs. */
static bool store(struct board_watch *watch, struct error *error)
{
    watch->stored_population = watch->population;
    watch->next_store = watch->result->generations + watch->result->generations / 4;
    return life_work_store(watch->work, watch->now, error);
}

static void heed_ash(struct board_watch *watch)
{
    const struct life_ash *ash = &watch->result->ash;
    if (ash->settled)
        watch->result->outcome = OUTCOME_SETTLES;
    else if (ash->wait)
        watch->quiet_until = ash->generation - watch->start->generation + ash->wait;
}

static bool glance(struct board_watch *watch, uint64_t longest_period, struct error *error)
{
    if (!life_ash_glance(&watch->result->ash, watch->work, &watch->start->rule,
                         MIN(longest_period, watch->classifier->bounds.generations), error))
        return false;
    heed_ash(watch);
    return true;
}

static bool glance_now(struct board_watch *watch, uint64_t longest_period, struct error *error)
{
    struct life_ash *ash = &watch->result->ash;
    life_cache_prepare(watch->work->cache, &watch->start->rule);
    if (!store(watch, error) || !life_points_read(&ash->cells, watch->now->cells, error))
        return false;
    ash->generation = watch->now->generation;
    return glance(watch, longest_period, error);
}

/* Looks for ash with views up to `view`, and then goes back to where it was. The last look at a
 * board leaves the pieces as a census needs them. */
static bool look(struct board_watch *watch, uint64_t view, uint64_t allowance, bool last,
                 struct error *error)
{
    struct life_workspace *work = watch->work;
    struct life_ash_search search = {
        .past = MIN(MIN(view / 2, LONGEST_PAST), generations_left(watch)),
        .longest_view = view,
        .longest_period = watch->classifier->bounds.generations,
        .distance = TOUCHING_DISTANCE,
        .absorbing_view = last ? ABSORBING_VIEW : 0,
    };
    if (grid_is_bounded(&watch->start->rule.grid)) {
        uint64_t affordable = allowance / work->step_cost / 4;
        if (!glance_now(watch, MAX(MIN(4 * view, affordable), GLANCE_PERIOD_LIMIT), error))
            return false;
        if (!last || watch->result->outcome)
            return true;
    }
    uint64_t budget = work->budget;
    life_cache_prepare(work->cache, &watch->start->rule);
    work->budget = work->spent + allowance;
    bool done = store(watch, error) &&
                life_ash_resolve(&watch->result->ash, work, watch->now, &search, error) &&
                life_work_load(work, watch->now, error);
    work->budget = budget;
    if (done)
        heed_ash(watch);
    return done;
}

static bool try_growth(struct board_watch *watch, uint64_t period, struct error *error)
{
    uint64_t bound = watch->classifier->bounds.generations;
    struct life_classification *result = watch->result;
    struct box bounds = cells_bounds(watch->start->cells);
    if ((uint64_t)MAX(bounds.width, bounds.height) > bound / SLOWEST_CROSSING)
        return true;
    struct life_growth_test test = {period, result->generations, watch->start->generation + bound};
    life_cache_prepare(watch->work->cache, &watch->start->rule);
    uint64_t budget = watch->work->budget;
    watch->work->budget = MAX(budget, RUN_BUDGET + GROWTH_BUDGET);
    if (!store(watch, error) ||
        !life_growth_find(&result->growth, watch->work, watch->now, &test, error))
        return false;
    watch->work->budget = budget;
    if (result->growth.held_until)
        watch->quiet_until = result->growth.held_until - watch->start->generation;
    if (result->growth.period)
        result->outcome = OUTCOME_GROWS;
    return life_work_load(watch->work, watch->now, error);
}

/* Whether the population is rising so fast that a long look for ash would be wasted. */
static bool is_swelling(const struct board_watch *watch)
{
    size_t count = watch->sample_count;
    const uint64_t *samples = watch->classifier->samples;
    return count >= FIRST_REVIEW &&
           samples[count - 1] > samples[count / 2] + samples[count / 2] / 4;
}

/* The cells' period may be any multiple of the population's, so each failure looks twice as far. */
static bool review(struct board_watch *watch, struct error *error)
{
    const uint64_t *samples = watch->classifier->samples;
    size_t count = watch->sample_count, lag = population_recent_period(samples, count);
    uint64_t run = watch->result->generations, period = lag * INTERVAL;
    uint64_t allowance = MAX(watch->work->spent / 4, LEAST_LOOK_BUDGET);
    watch->next_review = run + (watch->failed_reviews < EAGER_REVIEWS ? count * INTERVAL / 4 : run);
    if (!period && (run < watch->next_guess || is_swelling(watch)))
        return true;
    if (!period) { /* Many periods at once can hide each other. */
        watch->next_guess = 4 * run;
        return look(watch, run / 128, allowance, false, error);
    }
    if (samples[count - 1] > samples[count - 1 - lag])
        return try_growth(watch, period, error);
    uint64_t view = MIN(period << MIN(watch->failed_reviews, 32), run / 2);
    watch->failed_reviews++;
    return look(watch, view, MAX(allowance, 32 * view * watch->work->step_cost), false, error);
}

static bool try_replicator(struct board_watch *watch, struct error *error)
{
    bool found;
    life_cache_prepare(watch->work->cache, &watch->start->rule);
    if (!store(watch, error) || !life_find_replicator(watch->work, watch->now, &found, error))
        return false;
    if (found)
        watch->result->outcome = OUTCOME_REPLICATES;
    return life_work_load(watch->work, watch->now, error);
}

/* Each time the run has doubled, looks for a reason to give up. */
static bool pass_milestone(struct board_watch *watch, struct error *error)
{
    uint128 before = watch->milestone_population, start = cells_population(watch->start->cells);
    watch->milestone_population = watch->population;
    watch->next_milestone = 2 * watch->result->generations;
    if (!before ||
        watch->population < MAX(3 * before, MAX(EXPLOSION_CELLS, EXPLOSION_FACTOR * start)) ||
        grid_is_bounded(&watch->start->rule.grid))
        return watch->population <= 2 * start || try_replicator(watch, error);
    watch->result->outcome = OUTCOME_EXPLODES;
    return true;
}

static bool record_sample(struct board_watch *watch, struct error *error)
{
    struct life_classifier *classifier = watch->classifier;
    if (watch->sample_count == SAMPLES_KEPT) {
        watch->sample_count /= 2;
        memcpy(classifier->samples, classifier->samples + watch->sample_count,
               watch->sample_count * sizeof *classifier->samples);
    }
    size_t count = watch->sample_count++;
    if (!RESERVE(classifier->samples, classifier->sample_capacity, count + 1, error))
        return false;
    classifier->samples[count] = (uint64_t)watch->population;
    watch->calm =
        count && classifier->samples[count - 1] == watch->population ? watch->calm + 1 : 0;
    if (!watch->calm)
        watch->next_glance = CALM_SAMPLES;
    return (watch->result->generations < watch->next_store &&
            watch->population <= 2 * watch->stored_population) ||
           store(watch, error);
}

static bool try_return(struct board_watch *watch, struct error *error)
{
    struct motion motion;
    uint64_t run = watch->result->generations;
    if (watch->population != cells_population(watch->start->cells) ||
        run % motion_stride(&watch->start->rule))
        return true;
    if (!store(watch, error) ||
        !life_motion_match(watch->start, watch->now->cells, run, &motion, error))
        return false;
    if (motion.period)
        watch->result->outcome = OUTCOME_RETURNS;
    return true;
}

static bool consider(struct board_watch *watch, struct error *error)
{
    uint64_t run = watch->result->generations;
    if (watch->result->outcome || run < watch->quiet_until || watch->population > POINTS_LIMIT)
        return true;
    if (!watch->population || watch->calm >= watch->next_glance) {
        watch->next_glance = 2 * watch->calm;
        return glance_now(watch, GLANCE_PERIOD_LIMIT, error);
    }
    if (watch->classifier->bounds.thrifty && run >= watch->next_milestone)
        return pass_milestone(watch, error);
    return run < watch->next_review || review(watch, error);
}

static bool follow(struct board_watch *watch, bool may_return, struct error *error)
{
    struct life_classification *result = watch->result;
    watch->next_review = result->generations + FIRST_REVIEW * INTERVAL;
    watch->next_milestone = result->generations ? result->generations : FIRST_REVIEW * INTERVAL;
    while (!result->outcome && generations_left(watch) && !life_work_is_over(watch->work) &&
           watch->quiet_until <= watch->classifier->bounds.generations) {
        uint64_t step = MIN(INTERVAL - result->generations % INTERVAL, generations_left(watch));
        result->generations += step;
        if (!life_work_step(watch->work, step, error) ||
            !universe_population(watch->work->universe, &watch->population, error) ||
            !record_sample(watch, error) || (may_return && !try_return(watch, error)) ||
            !consider(watch, error))
            return false;
    }
    /* The last samples may be just enough to show a long period of growth. */
    return result->outcome || !life_work_is_over(watch->work) || !is_swelling(watch) ||
           result->generations < watch->quiet_until || watch->population > POINTS_LIMIT ||
           review(watch, error);
}

static bool take_last_look(struct board_watch *watch, struct error *error)
{
    struct life_classification *result = watch->result;
    if (result->outcome && result->outcome < OUTCOME_REPLICATES)
        return true;
    if (watch->quiet_until > watch->classifier->bounds.generations) {
        result->generations = watch->classifier->bounds.generations; /* The rest is uneventful. */
        return true;
    }
    result->ash.count = 0;
    if (monitor_stopped(watch->work->monitor) || watch->population > POINTS_LIMIT / 4)
        return true;
    if (!result->outcome && !watch->classifier->bounds.thrifty && !try_replicator(watch, error))
        return false;
    uint64_t view = MIN(result->generations, is_swelling(watch) ? ABSORBING_VIEW : LONGEST_VIEW);
    /* What a soup leaves beside endless growth is simple, but a large board may hold anything. */
    bool brief = result->outcome && cells_population(watch->start->cells) <= 4096;
    return look(watch, brief ? BRIEF_VIEW : view, LOOK_BUDGET, true, error);
}

/* Leaves `now` where the fast path stopped, unless that settles it. */
static bool run_as_soup(struct board_watch *watch, struct error *error)
{
    struct life_classifier *classifier = watch->classifier;
    struct life_ash *ash = &watch->result->ash;
    bool calm;
    if (!life_soup_run(classifier->soup_run, watch->work, watch->start,
                       classifier->bounds.generations, ash, &calm, error) ||
        (calm && !glance(watch, GLANCE_PERIOD_LIMIT, error)))
        return false;
    watch->result->generations = ash->generation - watch->start->generation;
    watch->population = ash->cells.count;
    watch->now->generation = ash->generation;
    return watch->result->outcome ||
           life_cells_replace(&watch->now->cells, life_points_to_cells(&ash->cells, error));
}

/* A large board is often a collection, or ash already, and need not be run at all. */
static bool glance_at_start(struct board_watch *watch, struct error *error)
{
    struct life_ash *ash = &watch->result->ash;
    ash->generation = watch->start->generation;
    return life_points_read(&ash->cells, watch->start->cells, error) &&
           glance(watch, GLANCE_PERIOD_LIMIT, error);
}

bool life_classify(struct life_classifier *classifier, const struct board *board, bool may_return,
                   struct error *error)
{
    struct life_classification *result = &classifier->result;
    struct board_watch watch = {classifier,
                                &classifier->work,
                                result,
                                board,
                                &result->last,
                                cells_population(board->cells),
                                .next_guess = FIRST_GUESS};
    result->outcome = OUTCOME_UNKNOWN;
    result->generations = result->ash.count = 0;
    result->last.rule = board->rule;
    classifier->work.spent = 0;
    classifier->work.budget = classifier->bounds.thrifty ? RUN_BUDGET : UINT64_MAX;
    if (watch.population > POINTS_LIMIT)
        return true;
    life_cache_prepare(classifier->work.cache, &board->rule);
    bool is_soup = life_soup_run_suits(board);
    return (is_soup ? run_as_soup : glance_at_start)(&watch, error) &&
           (result->outcome || (life_work_load(watch.work, is_soup ? watch.now : board, error) &&
                                follow(&watch, may_return, error) && take_last_look(&watch, error)));
}
