#include "life/analysis/board_census.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "life/analysis/collision.h"

enum {
    ENGINE_PERIOD_LIMIT = 4096,
    LEAST_WINDOW = 64,
    /* A puffer that was cut from its trail runs so long, to have the usual surroundings again. */
    TRAIL_GENERATIONS = 1024,
};

struct census_job {
    struct life_classifier *classifier;
    const struct life_ash *ash;
    const struct rule *rule;
    struct life_census *census;
    bool *left_out;  /* for each piece: it is part of an engine, or its output, or will be hit */
    bool incomplete; /* Some part is unknown. */
    double gain;     /* of the engines that were counted, in cells a generation */
};

static bool count_growth(struct life_census *census, const struct life_growth *growth,
                         struct error *error)
{
    return life_census_add(census, growth->code, 1, "linear growth", NULL, error);
}

/* Counts the cells as an engine if they grow linearly when alone, and leaves out their output. */
static bool try_engine(struct census_job *job, const struct points *cells, struct error *error)
{
    if (life_work_is_over(&job->classifier->work))
        return job->incomplete = true;
    const struct life_classification *result = &job->classifier->result;
    const struct life_ash *ash = job->ash;
    uint64_t bound = job->classifier->bounds.generations;
    struct life_growth_test test = {.longest_period = MIN(bound, ENGINE_PERIOD_LIMIT),
                                    .last_generation = ash->generation + TRAIL_GENERATIONS + bound};
    if (result->outcome == OUTCOME_GROWS)
        test.longest_period = MAX(result->growth.period, result->generations / 4);
    struct board alone = {life_points_to_cells(cells, error), *job->rule,
                          .generation = ash->generation};
    struct life_growth growth = {0};
    bool done =
        alone.cells &&
        life_work_advance(&job->classifier->work, &alone, TRAIL_GENERATIONS, &alone, error) &&
        life_growth_find(&growth, &job->classifier->work, &alone, &test, error);
    job->incomplete |= !growth.period;
    if (done && growth.period) {
        for (size_t i = 0; i < ash->count; i++) {
            struct points piece = life_part_cells(&ash->parts, i);
            job->left_out[i] |= life_growth_has_emitted(&growth, &piece);
        }
        job->gain += growth.cells / (double)growth.period;
        done = count_growth(job->census, &growth, error);
    }
    life_growth_clear(&growth);
    board_clear(&alone);
    return done;
}

/* Where the board is known to grow, one failure is enough to try another way. */
static bool try_each_unknown_piece(struct census_job *job, bool until_failure, struct error *error)
{
    for (size_t i = 0; i < job->ash->count && !(until_failure && job->incomplete); i++) {
        struct points cells = life_part_cells(&job->ash->parts, i);
        if (!job->ash->pieces[i].orbit && !try_engine(job, &cells, error))
            return false;
    }
    return true;
}

/* An engine may work in stages, with what looks like ash between them. This takes all the pieces
 * that touch the box around the unknown ones. */
static bool try_as_one_engine(struct census_job *job, struct error *error)
{
    const struct life_ash *ash = job->ash;
    struct box around = {0};
    for (size_t i = 0; i < ash->count; i++) {
        struct points piece = life_part_cells(&ash->parts, i);
        around = ash->pieces[i].orbit ? around : box_union(around, life_points_bounds(&piece));
    }
    for (size_t i = 0; i < ash->count; i++) {
        struct points piece = life_part_cells(&ash->parts, i);
        job->left_out[i] = box_intersection(around, life_points_bounds(&piece)).width;
    }
    struct points cells = {0};
    bool done = true;
    for (size_t i = 0; done && i < ash->cells.count; i++)
        done = !job->left_out[ash->parts.labels[i]] ||
               life_points_add(&cells, ash->cells.at[i], error);
    done = done && try_engine(job, &cells, error);
    life_points_clear(&cells);
    return done;
}

/* Whether the engines found explain all the growth. If not, they are forgotten. */
static bool explains_growth(struct census_job *job)
{
    const struct life_growth *whole = &job->classifier->result.growth;
    if (!job->incomplete && fabs(job->gain * (double)whole->period / whole->cells - 1) < 1e-9)
        return true;
    life_census_clear(job->census);
    job->incomplete = false;
    job->gain = 0;
    return false;
}

static bool count_the_rest(const struct census_job *job, struct error *error)
{
    return life_ash_count(job->ash, job->classifier->work.cache, job->left_out, job->census, error);
}

static bool count_growing(struct census_job *job, struct error *error)
{
    struct life_workspace *work = &job->classifier->work;
    if (!try_each_unknown_piece(job, true, error))
        return false;
    if (explains_growth(job))
        return count_the_rest(job, error);
    work->budget = work->spent + ASH_TEST_BUDGET;
    return try_as_one_engine(job, error) &&
           (explains_growth(job)
                ? count_the_rest(job, error)
                : count_growth(job->census, &job->classifier->result.growth, error));
}

/* Where a ship will hit something, or may on coming round a bounded grid, the end is unknown. */
static bool leave_out_collisions(struct census_job *job, struct error *error)
{
    const struct life_ash *ash = job->ash;
    uint64_t wait;
    if (!life_find_collisions(ash->pieces, ash->count, &wait, job->left_out, error))
        return false;
    job->incomplete |= wait != UINT64_MAX;
    for (size_t i = 0; grid_is_bounded(&job->rule->grid) && i < ash->count; i++)
        job->incomplete |= ash->pieces[i].orbit && motion_moves(ash->pieces[i].orbit->motion);
    return true;
}

static bool count_unsettled(struct census_job *job, struct error *error)
{
    enum life_outcome outcome = job->classifier->result.outcome;
    job->incomplete = outcome != OUTCOME_UNKNOWN || !job->ash->count;
    if (!leave_out_collisions(job, error) ||
        (outcome == OUTCOME_UNKNOWN && !try_each_unknown_piece(job, false, error)) ||
        !count_the_rest(job, error))
        return false;
    if (outcome == OUTCOME_REPLICATES)
        return life_census_add(job->census, "zz_REPLICATOR", 1, "replicator", NULL, error);
    return !job->incomplete ||
           life_census_add(job->census, "PATHOLOGICAL", 1, "unknown", NULL, error);
}

/* A window of two periods makes one piece of each engine, with the newest of its output. */
static bool divide_growth(struct life_classifier *classifier, struct error *error)
{
    struct life_classification *result = &classifier->result;
    uint64_t window = MAX(2 * result->growth.period, LEAST_WINDOW);
    struct life_ash_search search = {window / 2, window, window, TOUCHING_DISTANCE,
                                     .merge_window = window};
    return life_ash_full_test(&result->ash, &classifier->work, &result->last, &search, error);
}

bool life_board_census(struct life_classifier *classifier, const struct board *board,
                       struct life_census *census, struct error *error)
{
    struct life_classification *result = &classifier->result;
    struct life_workspace *work = &classifier->work;
    if (!life_classify(classifier, board, true, error))
        return false;
    if (result->outcome == OUTCOME_SETTLES)
        return life_ash_count(&result->ash, work->cache, NULL, census, error);
    bool grows = result->outcome == OUTCOME_GROWS;
    work->budget = work->spent + ASH_TEST_BUDGET;
    if (grows && !divide_growth(classifier, error))
        return false;
    work->budget = work->spent + ASH_TEST_BUDGET / 2;
    struct census_job job = {classifier, &result->ash, &board->rule, .census = census};
    bool done = (job.left_out = bt_allocate(result->ash.count + 1, sizeof(bool), error)) &&
                (grows ? count_growing : count_unsettled)(&job, error);
    free(job.left_out);
    return done;
}
