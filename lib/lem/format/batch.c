#include "lem/format/batch.h"

#include <stdlib.h>

#include "base/memory.h"
#include "lem/format/report.h"

/* A round is the plans that are read, then run, then written. Its weight, in lemmings and
 * assignments, bounds the memory that it takes. */
enum { ROUND_PLANS = 1024, ROUND_WEIGHT = 1 << 20 };

struct batch_job {
    struct plan plan;
    unsigned long line;
    int saved;
    unsigned worker;
    size_t start, end; /* of its result, in the worker's text */
};

struct batch_worker { /* set up on first use */
    _Alignas(64) struct run run;
    struct output *text;
    bool failed;
    struct error error;
};

struct batch {
    const struct level *level;
    const struct batch_settings *settings;
    struct input *input;
    struct batch_worker *workers;
    struct batch_job jobs[ROUND_PLANS];
    size_t count, weight;
};

static bool prepare_worker(struct batch_worker *worker, const struct batch *batch)
{
    if (worker->text)
        return true;
    worker->text = output_to_memory(&worker->error);
    if (!worker->text || !run_init(&worker->run, batch->level, &worker->error))
        return false;
    worker->run.every_frame = batch->settings->every_frame;
    worker->run.sim.stop_at_target = batch->settings->stop_at_target;
    return true;
}

static void run_job(void *context, size_t index, unsigned number)
{
    struct batch *batch = context;
    struct batch_worker *worker = &batch->workers[number];
    struct batch_job *job = &batch->jobs[index];
    worker->failed = worker->failed || !prepare_worker(worker, batch) ||
                     !run_play(&worker->run, &job->plan, &worker->error);
    if (worker->failed)
        return;
    job->saved = worker->run.sim.tally.saved;
    job->worker = number;
    output_contents(worker->text, &job->start);
    lem_report_result(&worker->run, job->line, worker->text);
    output_contents(worker->text, &job->end);
    worker->failed = !bt_output_check(worker->text, &worker->error);
}

static bool finish_round(struct batch *batch, struct error *error)
{
    const struct batch_settings *settings = batch->settings;
    size_t count = batch->count;
    batch->count = batch->weight = 0;
    bt_pool_run(settings->pool, count, run_job, batch);
    for (unsigned i = 0; i < bt_pool_size(settings->pool); i++) {
        if (batch->workers[i].failed) {
            *error = batch->workers[i].error;
            return false;
        }
    }
    for (struct batch_job *job = batch->jobs; job < batch->jobs + count; job++) {
        const char *text = output_contents(batch->workers[job->worker].text, NULL);
        output_write(settings->output, text + job->start, job->end - job->start);
        if (job->saved < batch->level->target && settings->failed)
            settings->failed(batch->level, job->saved, input_name(batch->input), job->line);
    }
    for (unsigned i = 0; i < bt_pool_size(settings->pool); i++)
        if (batch->workers[i].text)
            bt_output_clear(batch->workers[i].text);
    settings->flush();
    return true;
}

static bool add_plan(struct batch *batch, const struct json *document, struct error *error)
{
    struct batch_job *job = &batch->jobs[batch->count];
    struct error mistake;
    if (!lem_plan_from_document(&job->plan, document, batch->level->lemmings, &mistake)) {
        if (!finish_round(batch, error))
            return false;
        batch->settings->report(&mistake);
        return true;
    }
    job->line = document->line;
    batch->weight += (size_t)batch->level->lemmings + job->plan.count;
    bool full = ++batch->count == ROUND_PLANS || batch->weight >= ROUND_WEIGHT;
    return (!full && bt_input_ready(batch->input)) || finish_round(batch, error);
}

static bool run_plans(struct batch *batch, struct error *error)
{
    struct json_reader *reader = bt_json_reader_new(batch->input, error);
    const struct json *document;
    enum read_result result = READ_ERROR;
    bool ok = reader != NULL, any = false;
    while (ok && (result = bt_json_read(reader, &document, error)) == READ_OK) {
        ok = add_plan(batch, document, error);
        any = true;
    }
    bt_json_reader_free(reader);
    return ok && finish_round(batch, error) && result == READ_END &&
           (any || FAIL_AT(error, input_name(batch->input), 0, 0, "there is no plan in it"));
}

bool lem_batch_run(const struct level *level, struct input *plans,
                   const struct batch_settings *settings, struct error *error)
{
    struct batch *batch = bt_allocate(1, sizeof *batch, error);
    if (!batch)
        return false;
    unsigned threads = bt_pool_size(settings->pool);
    batch->level = level;
    batch->settings = settings;
    batch->input = plans;
    batch->workers = bt_allocate_aligned(threads, sizeof *batch->workers, error);
    bool ok = batch->workers && run_plans(batch, error);

    for (unsigned i = 0; batch->workers && i < threads; i++) {
        run_clear(&batch->workers[i].run);
        output_discard(batch->workers[i].text);
    }
    for (size_t i = 0; i < ROUND_PLANS; i++)
        plan_clear(&batch->jobs[i].plan);
    free(batch->workers);
    free(batch);
    return ok;
}
