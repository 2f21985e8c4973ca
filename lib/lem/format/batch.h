/* Runs a stream of plans on one level, on many threads, and reports them in order. */
#ifndef BOARDTOOLS_LEM_FORMAT_BATCH_H
#define BOARDTOOLS_LEM_FORMAT_BATCH_H

#include "base/pool.h"
#include "lem/sim/run_internal.h"

struct batch_settings {
    struct pool *pool;
    struct output *output;
    bool stop_at_target, every_frame;
    /* These three are called in the order of the plans, on the caller's thread. */
    void (*flush)(void);                       /* before a read that may wait */
    void (*report)(const struct error *error); /* for a bad plan; the rest still run */
    /* For a plan that misses the target. May be NULL. */
    void (*failed)(const struct level *level, int saved, const char *file, unsigned long line);
};

bool lem_batch_run(const struct level *level, struct input *plans,
                   const struct batch_settings *settings, struct error *error);

#endif
