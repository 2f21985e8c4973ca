/* A condition on one key of a report, as in lifespan>3000, kind=spaceship or census.xq4_153>=2. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_CONDITION_H
#define BOARDTOOLS_LIFE_ANALYSIS_CONDITION_H

#include "life/analysis/report.h"

struct life_condition { /* It borrows the text that it was read from. */
    long double number;
    const char *key;
    const char *code, *text; /* the object of a census, and the value */
    size_t code_length, text_length;
    unsigned orders; /* that meet it: 1 for less, 2 for equal and 4 for greater */
    bool needs_analysis;
};

bool life_condition_parse(const char *text, struct life_condition *condition, struct error *error);

/* A key that the report lacks, or has as null, meets no condition. The report may be NULL unless
 * the condition needs analysis. */
bool life_condition_holds(const struct life_condition *condition, const struct life_report *report,
                          const struct board *board, const char *file);

#endif
