/* Runs a two-state board until it is known whether it comes back, settles or grows. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_CLASSIFY_H
#define BOARDTOOLS_LIFE_ANALYSIS_CLASSIFY_H

#include "life/analysis/growth.h"
#include "life/analysis/soup_run.h"

enum {
    DEFAULT_GENERATIONS = 1000000,
    /* In the units of workspace.h: for running a board, more for testing growth that its population
     * shows, and for each thorough look at the result. */
    RUN_BUDGET = 1 << 25,
    GROWTH_BUDGET = 1 << 26,
    ASH_TEST_BUDGET = 1 << 24,
};

struct life_analysis_limits {
    uint64_t generations;
    bool may_stop_early; /* Stop sooner after RUN_BUDGET, or when it seems that it will never
                            settle. */
    const struct monitor *monitor; /* Once it stops, the result is unknown. It gets no reports. */
};

struct life_classification {
    enum life_outcome {
        OUTCOME_UNKNOWN,
        OUTCOME_PERIODIC, /* with a period that divides `generations` */
        OUTCOME_SETTLES,
        OUTCOME_GROWS,
        OUTCOME_REPLICATES, /* These two are unknown too, with a reason to give up. */
        OUTCOME_EXPLODES,
    } outcome;
    uint64_t generations; /* that were tried */
    struct life_ash ash;  /* unless it returns or grows */
    struct life_growth growth;
    struct board last; /* if it grows: a generation at which the growth is already periodic */
};

struct life_classifier { /* What one thread needs, and keeps from board to board. */
    struct life_analysis_limits bounds;
    struct life_workspace work;
    struct life_soup_run *soup_run;
    uint64_t *samples;
    size_t sample_capacity;
    struct life_classification result; /* for the last board */
};

/* The classifier must be cleared, also after a failure. */
bool life_classifier_init(struct life_classifier *classifier,
                          const struct life_analysis_limits *bounds, struct error *error);
void life_classifier_clear(struct life_classifier *classifier);

/* For a census, a periodic board is left to settle, and the ash of an unknown one is always found.
 */
bool life_classify(struct life_classifier *classifier, const struct board *board, bool for_census,
                   struct error *error);

#endif
