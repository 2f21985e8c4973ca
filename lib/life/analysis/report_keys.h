/* A report as keys and values, which is what JSON shows and what a condition tests. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_REPORT_KEYS_H
#define BOARDTOOLS_LIFE_ANALYSIS_REPORT_KEYS_H

#include "life/analysis/report.h"

struct life_report_value {
    const char *key;
    enum { VALUE_NULL, VALUE_NUMBER, VALUE_TEXT, VALUE_LIST, VALUE_CENSUS } type;
    const char *text; /* for a number or a list, as JSON writes it */
    const struct life_census *census;
};

/* Visits the keys that the report has, in order. A value lasts only for the call. With a NULL
 * report, it visits those that need no analysis. */
typedef void life_value_visitor(void *context, const struct life_report_value *value);
void life_report_each_value(const struct life_report *report, const struct board *board,
                            const char *file, life_value_visitor *visit, void *context);

/* One object on one line. */
void life_report_write_json(const struct life_report *report, const struct board *board,
                            const char *file, struct output *output);

#endif
