#include "life/analysis/batch.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/pool.h"

/* A batch ends with its slowest board, so it should be long; but its boards are all in memory. */
enum { BOARDS_A_THREAD = 512, BATCH_BOARDS = 1 << 14, BATCH_CELLS = 1 << 22 };

struct life_batch {
    struct life_batch_settings settings;
    struct pool *pool;
    struct life_classifier *classifiers; /* by worker; each is set up when first needed */
    struct batch_slot {
        struct life_batch_entry entry;
        bool finished;
    } * jobs;
    size_t count, capacity;
    uint128 cells;
};

struct life_batch *life_batch_new(const struct life_batch_settings *settings, struct error *error)
{
    struct life_batch *batch = bt_allocate(1, sizeof *batch, error);
    if (!batch)
        return NULL;
    batch->settings = *settings;
    batch->capacity =
        settings->threads == 1 ? 1 : MIN((size_t)settings->threads * BOARDS_A_THREAD, BATCH_BOARDS);
    if ((batch->classifiers = bt_allocate(settings->threads, sizeof *batch->classifiers, error)) &&
        (batch->jobs = bt_allocate(batch->capacity, sizeof *batch->jobs, error)) &&
        (batch->pool = bt_pool_new(settings->threads, error)))
        return batch;
    life_batch_free(batch);
    return NULL;
}

static void empty(struct life_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        board_clear(&batch->jobs[i].entry.board);
        life_report_clear(&batch->jobs[i].entry.report);
    }
    batch->count = 0;
    batch->cells = 0;
}

void life_batch_free(struct life_batch *batch)
{
    if (!batch)
        return;
    empty(batch);
    for (unsigned i = 0; batch->classifiers && i < batch->settings.threads; i++)
        life_classifier_clear(&batch->classifiers[i]);
    bt_pool_free(batch->pool);
    free(batch->classifiers);
    free(batch->jobs);
    free(batch);
}

static void analyse(void *context, size_t index, unsigned worker)
{
    struct life_batch *batch = context;
    const struct life_batch_settings *settings = &batch->settings;
    struct life_classifier *classifier = &batch->classifiers[worker];
    struct life_batch_entry *entry = &batch->jobs[index].entry;
    bool done =
        classifier->soup_run || life_classifier_init(classifier, &settings->bounds, &entry->error);
    done = done && (settings->task == BATCH_BOARDS_ONLY ||
                    life_report_make(&entry->report, classifier, &entry->board,
                                     settings->task == BATCH_CENSUSES, &entry->error));
    if ((entry->failed = !done))
        life_classifier_clear(classifier);
    batch->jobs[index].finished = !monitor_stopped(settings->bounds.monitor);
}

void life_batch_flush(struct life_batch *batch)
{
    bt_pool_run(batch->count > 1 ? batch->pool : NULL, batch->count, analyse, batch);
    for (size_t i = 0; i < batch->count && batch->jobs[i].finished; i++)
        batch->settings.deliver(&batch->jobs[i].entry, batch->settings.context);
    empty(batch);
}

void life_batch_add(struct life_batch *batch, struct board *board)
{
    batch->cells += cells_population(board->cells);
    batch->jobs[batch->count++].entry.board = *board;
    *board = (struct board){0};
    if (batch->count == batch->capacity ||
        (batch->cells > BATCH_CELLS && batch->count >= batch->settings.threads))
        life_batch_flush(batch);
}
