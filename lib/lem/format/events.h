/* Writes what happens in a run as JSON objects: assignments, rescues and deaths. */
#ifndef BOARDTOOLS_LEM_FORMAT_EVENTS_H
#define BOARDTOOLS_LEM_FORMAT_EVENTS_H

#include "base/json.h"
#include "lem/sim/run_internal.h"

void lem_write_event(const struct lem_event *event, struct output *output);
/* With the `reason` for which it was rejected, unless that is NULL. */
void lem_write_assignment(const struct assignment *item, const char *reason, struct output *output);

/* A line for each event of a finished run, and for each assignment that it rejected, by frame.
 * Each names the place of the level's `document`. */
bool lem_write_event_lines(const struct run *run, const struct json *document,
                           struct output *output, struct error *error);

#endif
