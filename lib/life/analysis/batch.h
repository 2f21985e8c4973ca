/* Analyses a stream of boards on several threads, and hands the results over in order. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_BATCH_H
#define BOARDTOOLS_LIFE_ANALYSIS_BATCH_H

#include "life/analysis/report.h"

struct life_batch_entry {
    struct board board;
    bool failed;
    struct error error;
    struct life_report report;
};

struct life_batch_settings {
    struct life_analysis_limits bounds;
    unsigned threads;
    enum { BATCH_REPORTS, BATCH_CENSUSES, BATCH_BOARDS_ONLY } task;
    /* Called on the caller's thread. Once the monitor stops, the unfinished boards are dropped. */
    void (*deliver)(struct life_batch_entry *entry, void *context);
    void *context;
};

struct life_batch;

struct life_batch *life_batch_new(const struct life_batch_settings *settings,
                                  struct error *error); /* or NULL */
void life_batch_free(struct life_batch *batch);         /* Accepts NULL. */

/* Moves the board away, and leaves it zeroed. It waits until a batch is full, or for a flush. */
void life_batch_add(struct life_batch *batch, struct board *board);
void life_batch_flush(struct life_batch *batch);

#endif
