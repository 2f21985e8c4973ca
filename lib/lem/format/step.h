/* Lets a program play a level a few frames at a time: it sends a request, a line of JSON, and gets
 * a line with the state in return (see lemsim(1)). */
#ifndef BOARDTOOLS_LEM_FORMAT_STEP_H
#define BOARDTOOLS_LEM_FORMAT_STEP_H

#include "lem/level/level_internal.h"

struct lem_step_settings {
    struct output *output;
    bool stop_at_target;
    /* Is called after each reply. Unless the next request is there already, it must flush. */
    void (*replied)(bool must_flush);
};

/* Answers requests until they end. A bad one gets an error line, and is no failure. `*saved` is the
 * count at the end. */
bool lem_step_serve(const struct level *level, struct input *requests,
                    const struct lem_step_settings *settings, int *saved, struct error *error);

#endif
