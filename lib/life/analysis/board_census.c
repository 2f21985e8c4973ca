#include "life/analysis/board_census.h"

#include <stdlib.h>

#include "base/memory.h"
#include "life/analysis/collision.h"

enum { ENGINE_PERIOD_LIMIT = 4096, LEAST_VIEW = 64 };

struct census_job {
    struct life_classifier *classifier;
    const struct life_ash *ash;
    const struct rule *rule;
    bool *left_out; /* for each piece: it is an engine, or its output, or about to be hit */
    struct life_census *census;
};

static bool count_growth(struct life_census *census, const struct life_growth *growth,
                         struct error *error)
{
    return life_census_add(census, growth->code, 1, "linear growth", NULL, error);
}

/* Counts the cells as an engine if they grow linearly when alone, and leaves out their output. */
static bool try_engine(const struct census_job *job, const struct points *cells, bool *grows,
                       struct error *error)
{
    const struct life_classification *result = &job->classifier->result;
    const struct life_ash *ash = job->ash;
    uint64_t bound = job->classifier->bounds.generations;
    struct life_growth_test test = {.longest_period = MIN(bound, ENGINE_PERIOD_LIMIT),
                                    .last_generation = ash->generation + bound};
    if (result->outcome == OUTCOME_GROWS)
        test.longest_period = MAX(test.longest_period, result->generations);
    struct board alone = {life_points_to_cells(cells, error), *job->rule,
                          .generation = ash->generation};
    struct life_growth growth = {0};
    bool done =
        alone.cells && life_growth_find(&growth, &job->classifier->work, &alone, &test, error);
    *grows = done && growth.period;
    for (size_t i = 0; *grows && i < ash->count; i++) {
        struct points piece = life_part_cells(&ash->parts, i);
        job->left_out[i] |= ash->pieces[i].orbit && life_growth_has_emitted(&growth, &piece);
    }
    done = done && (!*grows || count_growth(job->census, &growth, error));
    life_growth_clear(&growth);
    board_clear(&alone);
    return done;
}

/* Tries each unknown piece, and then those that failed as one. */
static bool count_engines(const struct census_job *job, bool *all, struct error *error)
{
    const struct life_ash *ash = job->ash;
    struct points rest = {0};
    size_t failures = 0;
    bool done = true, grows = false;
    for (size_t i = 0; done && i < ash->count; i++) {
        struct points cells = life_part_cells(&ash->parts, i);
        if (ash->pieces[i].orbit)
            continue;
        done = try_engine(job, &cells, &grows, error) &&
               (grows || life_points_append(&rest, &cells, (struct point){0}, error));
        failures += !grows;
    }
    life_points_sort(&rest);
    grows = false;
    done = done && (failures < 2 || try_engine(job, &rest, &grows, error));
    *all = !failures || grows;
    life_points_clear(&rest);
    return done;
}

/* Where a ship will hit something, or may on coming round a bounded grid, the end is unknown. */
static bool leave_out_collisions(const struct census_job *job, bool *none, struct error *error)
{
    const struct life_ash *ash = job->ash;
    uint64_t wait;
    if (!life_find_collisions(ash->pieces, ash->count, &wait, job->left_out, error))
        return false;
    *none = wait == UINT64_MAX;
    for (size_t i = 0; grid_is_bounded(&job->rule->grid) && i < ash->count; i++)
        if (ash->pieces[i].orbit && motion_moves(ash->pieces[i].orbit->motion))
            *none = false;
    return true;
}

static bool count_unsettled(const struct census_job *job, struct error *error)
{
    const struct life_classification *result = &job->classifier->result;
    enum life_outcome outcome = result->outcome;
    bool engines_known = false, no_collision = true;
    if ((outcome != OUTCOME_GROWS && !leave_out_collisions(job, &no_collision, error)) ||
        (outcome < OUTCOME_REPLICATES && job->ash->count &&
         !count_engines(job, &engines_known, error)))
        return false;
    if (outcome == OUTCOME_GROWS && !job->census->count) /* Only the whole was seen to grow. */
        return count_growth(job->census, &result->growth, error);
    if (!life_ash_count(job->ash, job->classifier->work.cache, job->left_out, job->census, error))
        return false;
    if (outcome == OUTCOME_REPLICATES)
        return life_census_add(job->census, "zz_REPLICATOR", 1, "replicator", NULL, error);
    return (engines_known && no_collision) ||
           life_census_add(job->census, "PATHOLOGICAL", 1, "unknown", NULL, error);
}

/* A view of two periods makes one piece of each engine, with the newest of its output. */
static bool divide_growth(struct life_classifier *classifier, struct error *error)
{
    struct life_classification *result = &classifier->result;
    uint64_t view = MAX(2 * result->growth.period, LEAST_VIEW);
    struct life_ash_search search = {view / 2, view, view, TOUCHING_DISTANCE,
                                     .absorbing_view = view};
    return life_ash_resolve(&result->ash, &classifier->work, &result->last, &search, error);
}

bool life_board_census(struct life_classifier *classifier, const struct board *board,
                       struct life_census *census, struct error *error)
{
    struct life_classification *result = &classifier->result;
    struct life_workspace *work = &classifier->work;
    if (!life_classify(classifier, board, false, error))
        return false;
    if (result->outcome == OUTCOME_SETTLES)
        return life_ash_count(&result->ash, work->cache, NULL, census, error);
    work->budget = work->spent + LOOK_BUDGET;
    if (result->outcome == OUTCOME_GROWS && !divide_growth(classifier, error))
        return false;
    work->budget = work->spent + LOOK_BUDGET / 2;
    struct census_job job = {classifier, &result->ash, &board->rule, .census = census};
    bool done = (job.left_out = bt_allocate(result->ash.count + 1, sizeof(bool), error)) &&
                count_unsettled(&job, error);
    free(job.left_out);
    return done;
}
