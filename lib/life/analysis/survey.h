/* Analyses a stream of boards on several threads, and hands the results over in order. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_SURVEY_H
#define BOARDTOOLS_LIFE_ANALYSIS_SURVEY_H

#include "life/analysis/portrait.h"

struct survey_entry {
    struct board board;
    bool failed;
    struct error error;
    struct portrait portrait;
};

struct survey_settings {
    struct analysis_bounds bounds;
    unsigned threads;
    bool census_only;
    /* Called on the caller's thread. Once the monitor stops, the unfinished boards are dropped. */
    void (*deliver)(struct survey_entry *entry, void *context);
    void *context;
};

struct survey;

struct survey *life_survey_new(const struct survey_settings *settings,
                               struct error *error); /* or NULL */
void life_survey_free(struct survey *survey);        /* Accepts NULL. */

/* Moves the board away, and leaves it zeroed. It waits until a batch is full, or for a flush. */
void life_survey_add(struct survey *survey, struct board *board);
void life_survey_flush(struct survey *survey);

#endif
