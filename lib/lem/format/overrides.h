/* Counts and texts that a user sets in place of a level's own, and the defaults for a picture that
 * has none. */
#ifndef BOARDTOOLS_LEM_FORMAT_OVERRIDES_H
#define BOARDTOOLS_LEM_FORMAT_OVERRIDES_H

#include "lem/level/level_internal.h"

struct lem_override {
    bool given;
    uint64_t value; /* within the range of what it replaces */
};

struct lem_overrides { /* Zeroed, they change nothing. */
    const char *title, *author;
    struct lem_override lemmings, target, time_limit, spawn_interval, fuse, busy_frames, walled;
    bool has_skills;
    int skills[SKILL_COUNT];
};

/* A level with 0 lemmings gets the defaults first. Fails if the result is no valid level. The map
 * is left fit to be written, but not to be played. */
bool lem_overrides_apply(const struct lem_overrides *overrides, struct level *level,
                         struct error *error);

#endif
