/* A level as its file gives it (see lemlevel(5)). Nothing changes it while it is played, so any
 * number of threads may share one. */
#ifndef BOARDTOOLS_LEM_LEVEL_LEVEL_H
#define BOARDTOOLS_LEM_LEVEL_LEVEL_H

#include "base/input.h"
#include "base/monitor.h"
#include "lem/level/map.h"
#include "lem/level/plan.h"

struct json;

struct level {
    char *title, *author, *license, *source; /* or NULL */
    bool follows_another;                    /* in its file; invalid levels count */
    int lemmings, target, time_limit, spawn_interval, fuse;
    int skills[SKILL_COUNT];
    struct plan plan;
    struct lem_map map;
};

struct level_stream {
    /* Gets each level, and may change it. */
    bool (*handle)(struct level *level, const struct json *document, void *context,
                   struct error *error);
    /* Gets the error of a level that is bad or that `handle` failed on; the rest still run. */
    void (*report)(const struct error *error);
    void *context;
    const struct monitor *monitor; /* Ends the stream early. May be NULL. */
};

/* Fails if the input is not JSON, or holds nothing. */
bool levels_each(struct input *input, const struct level_stream *stream, struct error *error);
void level_clear(struct level *level);

#endif
