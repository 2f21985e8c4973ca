/* Levels and plans, for the rest of the library: their limits, their JSON, and what a map holds. */
#ifndef BOARDTOOLS_LEM_LEVEL_LEVEL_INTERNAL_H
#define BOARDTOOLS_LEM_LEVEL_LEVEL_INTERNAL_H

#include "base/json.h"
#include "base/monitor_internal.h"
#include "lem/level/layer.h"
#include "lem/level/level.h"
#include "lem/level/names.h"

enum { FRAME_LIMIT = 1000000000, SKILL_LIMIT = 1000000000, MAP_LIST_LIMIT = 10000 };

struct lem_zone {
    enum zone_kind kind; /* exit, trap, water or fire */
    struct box box;      /* clipped to the map */
    int busy_frames;
};

/* Fills in a zeroed level, which the caller must clear, also on failure. */
bool lem_level_from_json(struct level *level, const struct json *document, struct error *error);

/* A level's document again, with `plan` for its assignments. */
void lem_level_write(const struct json *document, const struct plan *plan, struct output *output);

/* These three replace what `plan` held. */
bool lem_plan_copy(struct plan *plan, const struct plan *from, struct error *error);
/* Reads a list of assignments, for a level with so many `lemmings`. */
bool lem_plan_from_json(struct plan *plan, const struct json *list, int lemmings,
                        struct error *error);
/* Reads {"assignments": [...]}. */
bool lem_plan_from_document(struct plan *plan, const struct json *document, int lemmings,
                            struct error *error);

enum { BUILT_IN_MAPS = 5 };

/* Both fill in a zeroed map, which the caller must clear, also on failure. */
bool lem_map_from_json(struct lem_map *map, const struct json *object, struct error *error);
bool lem_map_built_in(struct lem_map *map, int number, struct error *error);
/* Makes the steel and the sand part of `solid`. Where they overlap, steel prevails. */
void lem_map_merge_solid(struct lem_map *map);
void lem_level_map_clear(struct lem_map *map);

static inline int64_t level_release_frame(const struct level *level, int id)
{
    return (int64_t)id * level->spawn_interval;
}

static inline const struct lem_entrance *level_entrance(const struct level *level, int id)
{
    return &level->map.entrances[(size_t)id % level->map.entrance_count];
}

static inline bool lem_map_has_sand(const struct lem_map *map)
{
    return map->sand.origin != NULL;
}

static inline struct box map_box(const struct lem_map *map)
{
    return (struct box){0, 0, map->width, map->height};
}

#endif
