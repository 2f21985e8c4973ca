#include "life/analysis/survey.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/pool.h"

/* A batch ends with its slowest board, so it should be long; but its boards are all in memory. */
enum { BOARDS_A_THREAD = 512, BATCH_BOARDS = 1 << 14, BATCH_CELLS = 1 << 22 };

struct survey {
    struct survey_settings settings;
    struct pool *pool;
    struct analyst *analysts; /* by worker; each is set up when first needed */
    struct job {
        struct survey_entry entry;
        bool finished;
    } * jobs;
    size_t count, capacity;
    uint128 cells;
};

struct survey *life_survey_new(const struct survey_settings *settings, struct error *error)
{
    struct survey *survey = bt_allocate(1, sizeof *survey, error);
    if (!survey)
        return NULL;
    survey->settings = *settings;
    survey->capacity = MIN((size_t)settings->threads * BOARDS_A_THREAD, BATCH_BOARDS);
    if ((survey->analysts = bt_allocate(settings->threads, sizeof *survey->analysts, error)) &&
        (survey->jobs = bt_allocate(survey->capacity, sizeof *survey->jobs, error)) &&
        (survey->pool = bt_pool_new(settings->threads, error)))
        return survey;
    life_survey_free(survey);
    return NULL;
}

static void empty(struct survey *survey)
{
    for (size_t i = 0; i < survey->count; i++) {
        board_clear(&survey->jobs[i].entry.board);
        life_portrait_clear(&survey->jobs[i].entry.portrait);
    }
    survey->count = 0;
    survey->cells = 0;
}

void life_survey_free(struct survey *survey)
{
    if (!survey)
        return;
    empty(survey);
    for (unsigned i = 0; survey->analysts && i < survey->settings.threads; i++)
        life_analyst_clear(&survey->analysts[i]);
    bt_pool_free(survey->pool);
    free(survey->analysts);
    free(survey->jobs);
    free(survey);
}

static void analyse(void *context, size_t index, unsigned worker)
{
    struct survey *survey = context;
    const struct survey_settings *settings = &survey->settings;
    struct analyst *analyst = &survey->analysts[worker];
    struct survey_entry *entry = &survey->jobs[index].entry;
    bool done = analyst->forms || life_analyst_init(analyst, &settings->bounds, &entry->error);
    done = done && (settings->census_only ? life_portrait_take_census : life_portrait_take)(
                       &entry->portrait, analyst, &entry->board, &entry->error);
    if ((entry->failed = !done))
        life_analyst_clear(analyst);
    survey->jobs[index].finished = !monitor_stopped(settings->bounds.monitor);
}

void life_survey_flush(struct survey *survey)
{
    bt_pool_run(survey->count > 1 ? survey->pool : NULL, survey->count, analyse, survey);
    for (size_t i = 0; i < survey->count && survey->jobs[i].finished; i++)
        survey->settings.deliver(&survey->jobs[i].entry, survey->settings.context);
    empty(survey);
}

void life_survey_add(struct survey *survey, struct board *board)
{
    survey->cells += cells_population(board->cells);
    survey->jobs[survey->count++].entry.board = *board;
    *board = (struct board){0};
    if (survey->count == survey->capacity ||
        (survey->cells > BATCH_CELLS && survey->count >= survey->settings.threads))
        life_survey_flush(survey);
}
