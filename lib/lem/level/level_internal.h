/* Levels, for the rest of the library: their JSON, and when and where lemmings are released. */
#ifndef BOARDTOOLS_LEM_LEVEL_LEVEL_INTERNAL_H
#define BOARDTOOLS_LEM_LEVEL_LEVEL_INTERNAL_H

#include "base/json.h"
#include "base/monitor_internal.h"
#include "lem/level/level.h"
#include "lem/level/map_build.h"
#include "lem/level/plan_internal.h"

/* Fills in a zeroed level, which the caller must clear, also on failure. */
bool lem_level_from_json(struct level *level, const struct json *document, struct error *error);
/* The same, for an input that must hold exactly one level. */
bool lem_level_read(struct level *level, struct input *input, struct error *error);
bool lem_level_load(struct level *level, const char *path, struct error *error);

/* A level's document again, with `plan` for its assignments. */
void lem_level_write(const struct json *document, const struct plan *plan, struct output *output);

static inline int64_t level_release_frame(const struct level *level, int id)
{
    return (int64_t)id * level->spawn_interval;
}

static inline const struct lem_entrance *level_entrance(const struct level *level, int id)
{
    return &level->map.entrances[(size_t)id % level->map.entrance_count];
}

#endif
