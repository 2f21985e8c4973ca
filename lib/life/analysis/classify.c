/* The population is sampled as the board runs, which costs little. Only when it shows a period are
 * the cells looked at, and only they decide. */
#include "life/analysis/classify.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/monitor_internal.h"
#include "life/analysis/explosion.h"
#include "life/analysis/population_period.h"
#include "life/analysis/replicator.h"

enum {
    INTERVAL = 24,    /* between samples: a multiple of the common periods, and of a tile's round */
    CALM_SAMPLES = 2, /* in a row without change, before the first quick test of the cells */
    QUICK_PERIOD_LIMIT = 32,
    FIRST_PERIOD_TEST = 24, /* samples */
    EAGER_PERIOD_TESTS = 6, /* After so many failures, they come less often. */
    FIRST_GUESS = 1 << 13,  /* generations before a look that no period suggests */
    SAMPLES_KEPT = 1 << 20,
    SLOWEST_CROSSING = 4, /* generations a cell that a growing board is given to cross itself */

    LEAST_ASH_TEST_BUDGET = 1 << 18,
    LONGEST_LEAD = 128,
    LONGEST_WINDOW = 1 << 14,
    MERGE_WINDOW = 256,
    BRIEF_WINDOW = 16, /* for a board that goes on growing */
    SIMPLE_BOARD_CELLS = 4096,
};

struct classify_state {
    struct life_classifier *classifier;
    struct life_workspace *work;
    struct life_classification *result;
    const struct board *start;
    struct board *now; /* as last stored */
    uint128 population, stored_population, population_at_doubling;
    size_t sample_count;
    uint64_t calm, next_quick_test; /* in samples */
    /* In generations from the start: */
    uint64_t next_store, next_doubling, next_period_test, next_guess;
    uint64_t quiet_until; /* Nothing can be decided before this. */
    unsigned failed_period_tests;
};

bool life_classifier_init(struct life_classifier *classifier,
                          const struct life_analysis_limits *bounds, struct error *error)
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

static uint64_t generations_left(const struct classify_state *state)
{
    return state->classifier->bounds.generations - state->result->generations;
}

/* This also measures again what a generation costs. */
static bool store(struct classify_state *state, struct error *error)
{
    state->stored_population = state->population;
    state->next_store = state->result->generations + state->result->generations / 4;
    return life_work_store(state->work, state->now, error);
}

static void apply_ash_result(struct classify_state *state)
{
    const struct life_ash *ash = &state->result->ash;
    if (ash->settled)
        state->result->outcome = OUTCOME_SETTLES;
    else if (ash->wait && !grid_is_bounded(&state->start->rule.grid))
        state->quiet_until = ash->generation - state->start->generation + ash->wait;
}

static bool quick_ash_test(struct classify_state *state, uint64_t longest_period,
                           struct error *error)
{
    if (!life_ash_quick_test(&state->result->ash, state->work, &state->start->rule,
                             MIN(longest_period, state->classifier->bounds.generations), error))
        return false;
    apply_ash_result(state);
    return true;
}

static bool quick_test_now(struct classify_state *state, uint64_t longest_period,
                           struct error *error)
{
    struct life_ash *ash = &state->result->ash;
    life_cache_prepare(state->work->cache, &state->start->rule);
    if (!store(state, error) || !life_points_read(&ash->cells, state->now->cells, error))
        return false;
    ash->generation = state->now->generation;
    return quick_ash_test(state, longest_period, error);
}

/* Looks for ash with windows up to `window`, and then goes back to where it was. The last look at a
 * board leaves the pieces as a census needs them. */
static bool full_ash_test(struct classify_state *state, uint64_t window, uint64_t allowance,
                          bool last, struct error *error)
{
    struct life_workspace *work = state->work;
    struct life_ash_search search = {
        .lead = MIN(MIN(window / 2, LONGEST_LEAD), generations_left(state)),
        .max_window = window,
        .longest_period = state->classifier->bounds.generations,
        .distance = TOUCHING_DISTANCE,
        .merge_window = last ? MERGE_WINDOW : 0,
    };
    if (grid_is_bounded(&state->start->rule.grid)) {
        uint64_t affordable = allowance / work->step_cost / 4;
        if (!quick_test_now(state, MAX(MIN(4 * window, affordable), QUICK_PERIOD_LIMIT), error))
            return false;
        if (!last || state->result->outcome)
            return true;
    }
    uint64_t budget = work->budget;
    life_cache_prepare(work->cache, &state->start->rule);
    work->budget = work->spent + allowance;
    bool done = store(state, error) &&
                life_ash_full_test(&state->result->ash, work, state->now, &search, error) &&
                life_work_load(work, state->now, error);
    work->budget = budget;
    if (done)
        apply_ash_result(state);
    return done;
}

static bool try_growth(struct classify_state *state, uint64_t period, struct error *error)
{
    uint64_t bound = state->classifier->bounds.generations;
    struct life_classification *result = state->result;
    struct box bounds = cells_bounds(state->start->cells);
    if ((uint64_t)MAX(bounds.width, bounds.height) > bound / SLOWEST_CROSSING)
        return true;
    struct life_growth_test test = {period, result->generations, state->start->generation + bound};
    life_cache_prepare(state->work->cache, &state->start->rule);
    uint64_t budget = state->work->budget;
    state->work->budget = MAX(budget, RUN_BUDGET + GROWTH_BUDGET);
    if (!store(state, error) ||
        !life_growth_find(&result->growth, state->work, state->now, &test, error))
        return false;
    state->work->budget = budget;
    if (result->growth.held_until)
        state->quiet_until = result->growth.held_until - state->start->generation;
    if (result->growth.period)
        result->outcome = OUTCOME_GROWS;
    return life_work_load(state->work, state->now, error);
}

/* Whether the population is rising so fast that a long look for ash would be wasted. */
static bool is_growing_fast(const struct classify_state *state)
{
    size_t count = state->sample_count;
    const uint64_t *samples = state->classifier->samples;
    return count >= FIRST_PERIOD_TEST &&
           samples[count - 1] > samples[count / 2] + samples[count / 2] / 4;
}

/* The cells' period may be any multiple of the population's, so each failure looks twice as far. */
static bool test_population_period(struct classify_state *state, struct error *error)
{
    const uint64_t *samples = state->classifier->samples;
    size_t count = state->sample_count, lag = population_recent_period(samples, count);
    uint64_t run = state->result->generations, period = lag * INTERVAL;
    uint64_t allowance = MAX(state->work->spent / 4, LEAST_ASH_TEST_BUDGET);
    state->next_period_test =
        run + (state->failed_period_tests < EAGER_PERIOD_TESTS ? count * INTERVAL / 4 : run);
    if (!period && (run < state->next_guess || is_growing_fast(state)))
        return true;
    if (!period) { /* Many periods at once can hide each other. */
        state->next_guess = 4 * run;
        return full_ash_test(state, run / 128, allowance, false, error);
    }
    if (samples[count - 1] > samples[count - 1 - lag])
        return try_growth(state, period, error);
    uint64_t window = MIN(period << MIN(state->failed_period_tests, 32), run / 2);
    state->failed_period_tests++;
    return full_ash_test(state, window, MAX(allowance, 32 * window * state->work->step_cost), false,
                         error);
}

static bool try_replicator(struct classify_state *state, struct error *error)
{
    bool found;
    life_cache_prepare(state->work->cache, &state->start->rule);
    if (!store(state, error) || !life_find_replicator(state->work, state->now, &found, error))
        return false;
    if (found)
        state->result->outcome = OUTCOME_REPLICATES;
    return life_work_load(state->work, state->now, error);
}

/* Each time the run has doubled, looks for a reason to give up. */
static bool test_endless_growth(struct classify_state *state, struct error *error)
{
    uint128 before = state->population_at_doubling, start = cells_population(state->start->cells);
    state->population_at_doubling = state->population;
    state->next_doubling = 2 * state->result->generations;
    if (!life_is_explosion(start, before, state->population) ||
        grid_is_bounded(&state->start->rule.grid))
        return state->population <= 2 * start || try_replicator(state, error);
    state->result->outcome = OUTCOME_EXPLODES;
    return true;
}

static bool record_sample(struct classify_state *state, struct error *error)
{
    struct life_classifier *classifier = state->classifier;
    if (state->sample_count == SAMPLES_KEPT) {
        state->sample_count /= 2;
        memcpy(classifier->samples, classifier->samples + state->sample_count,
               state->sample_count * sizeof *classifier->samples);
    }
    size_t count = state->sample_count++;
    if (!RESERVE(classifier->samples, classifier->sample_capacity, count + 1, error))
        return false;
    classifier->samples[count] = (uint64_t)state->population;
    state->calm =
        count && classifier->samples[count - 1] == state->population ? state->calm + 1 : 0;
    if (!state->calm)
        state->next_quick_test = CALM_SAMPLES;
    return (state->result->generations < state->next_store &&
            state->population <= 2 * state->stored_population) ||
           store(state, error);
}

static bool test_periodic(struct classify_state *state, struct error *error)
{
    struct motion motion;
    uint64_t run = state->result->generations;
    if (state->population != cells_population(state->start->cells) ||
        run % motion_stride(&state->start->rule))
        return true;
    if (!store(state, error) ||
        !life_work_match(state->work, state->start, state->now->cells, run, &motion, error))
        return false;
    if (motion.period)
        state->result->outcome = OUTCOME_PERIODIC;
    return true;
}

static bool run_due_tests(struct classify_state *state, struct error *error)
{
    uint64_t run = state->result->generations;
    if (state->result->outcome || run < state->quiet_until || state->population > POINTS_LIMIT)
        return true;
    if (!state->population || state->calm >= state->next_quick_test) {
        state->next_quick_test = 2 * state->calm;
        return quick_test_now(state, QUICK_PERIOD_LIMIT, error);
    }
    if (state->classifier->bounds.may_stop_early && run >= state->next_doubling)
        return test_endless_growth(state, error);
    return run < state->next_period_test || test_population_period(state, error);
}

static bool follow(struct classify_state *state, bool may_be_periodic, struct error *error)
{
    struct life_classification *result = state->result;
    state->next_period_test = result->generations + FIRST_PERIOD_TEST * INTERVAL;
    state->next_doubling = result->generations ? result->generations : FIRST_PERIOD_TEST * INTERVAL;
    while (!result->outcome && generations_left(state) && !life_work_is_over(state->work) &&
           state->quiet_until <= state->classifier->bounds.generations) {
        uint64_t step = MIN(INTERVAL - result->generations % INTERVAL, generations_left(state));
        result->generations += step;
        if (!life_work_step(state->work, step, error) ||
            !universe_population(state->work->universe, &state->population, error) ||
            !record_sample(state, error) || (may_be_periodic && !test_periodic(state, error)) ||
            !run_due_tests(state, error))
            return false;
    }
    /* The last samples may be just enough to show a long period of growth. */
    return result->outcome || !life_work_is_over(state->work) || !is_growing_fast(state) ||
           result->generations < state->quiet_until || state->population > POINTS_LIMIT ||
           test_population_period(state, error);
}

static bool final_ash_test(struct classify_state *state, bool for_census, struct error *error)
{
    struct life_classification *result = state->result;
    if (result->outcome && result->outcome < OUTCOME_REPLICATES)
        return true;
    if (state->quiet_until > state->classifier->bounds.generations) {
        result->generations = state->classifier->bounds.generations; /* The rest is uneventful. */
        return true;
    }
    result->ash.count = 0;
    if (monitor_stopped(state->work->monitor) || state->population > POINTS_LIMIT / 4)
        return true;
    if (!result->outcome && !state->classifier->bounds.may_stop_early &&
        !try_replicator(state, error))
        return false;
    /* Where growth goes on, long periods are worth seeking only in what the board began with. */
    bool growing = result->outcome || is_growing_fast(state);
    bool brief = growing && cells_population(state->start->cells) <= SIMPLE_BOARD_CELLS;
    if (growing && !for_census && (result->outcome || state->population > SIMPLE_BOARD_CELLS))
        return true;
    return full_ash_test(state, MIN(result->generations, brief ? BRIEF_WINDOW : LONGEST_WINDOW),
                         for_census && !growing ? 2 * ASH_TEST_BUDGET : ASH_TEST_BUDGET, true,
                         error);
}

/* Leaves `now` where the fast path stopped, unless that settles it. */
static bool run_as_soup(struct classify_state *state, struct error *error)
{
    struct life_classifier *classifier = state->classifier;
    struct life_ash *ash = &state->result->ash;
    bool calm;
    if (!life_soup_run(classifier->soup_run, state->work, state->start,
                       classifier->bounds.generations, ash, &calm, error) ||
        (calm && !quick_ash_test(state, QUICK_PERIOD_LIMIT, error)))
        return false;
    state->result->generations = ash->generation - state->start->generation;
    state->population = ash->cells.count;
    state->now->generation = ash->generation;
    return state->result->outcome ||
           life_cells_replace(&state->now->cells, life_points_to_cells(&ash->cells, error));
}

/* A large board is often a collection, or ash already, and need not be run at all. */
static bool quick_test_at_start(struct classify_state *state, struct error *error)
{
    struct life_ash *ash = &state->result->ash;
    ash->generation = state->start->generation;
    return life_points_read(&ash->cells, state->start->cells, error) &&
           quick_ash_test(state, QUICK_PERIOD_LIMIT, error);
}

bool life_classify(struct life_classifier *classifier, const struct board *board, bool for_census,
                   struct error *error)
{
    struct life_classification *result = &classifier->result;
    struct classify_state state = {classifier,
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
    classifier->work.budget = classifier->bounds.may_stop_early ? RUN_BUDGET : UINT64_MAX;
    if (state.population > POINTS_LIMIT)
        return true;
    life_cache_prepare(classifier->work.cache, &board->rule);
    bool is_soup = life_soup_run_suits(board);
    return (is_soup ? run_as_soup : quick_test_at_start)(&state, error) &&
           (result->outcome ||
            (life_work_load(state.work, is_soup ? state.now : board, error) &&
             follow(&state, !for_census, error) && final_ash_test(&state, for_census, error)));
}
