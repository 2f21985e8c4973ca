/* What is written about a run: its result and its trace. */
#ifndef BOARDTOOLS_LEM_FORMAT_REPORT_H
#define BOARDTOOLS_LEM_FORMAT_REPORT_H

#include "lem/sim/run_internal.h"

/* One line of JSON for a finished run. A `plan_line` of 0 is left out. */
void lem_report_result(const struct run *run, unsigned long plan_line, struct output *output);
/* A row for each lemming in play, as the last update left it. */
void lem_report_trace(const struct lem_sim *sim, struct output *output);

#endif
