/* A level as its file gives it (see lemlevel(5)). Nothing changes it while it is played, so any
 * number of threads may share one. */
#ifndef BOARDTOOLS_LEM_LEVEL_LEVEL_H
#define BOARDTOOLS_LEM_LEVEL_LEVEL_H

#include "base/json.h"
#include "base/monitor_internal.h"
#include "lem/frame/frame.h"
#include "lem/level/layer.h"
#include "lem/level/plan.h"

enum { FRAME_LIMIT = 1000000000, SKILL_LIMIT = 1000000000, MAP_LIST_LIMIT = 10000 };

struct zone {
    enum zone_kind kind; /* exit, trap, water or fire */
    struct box box;      /* clipped to the map */
    int busy_frames;
};

struct level_map {
    int width, height;
    bool walled;        /* The sides and the top are steel, in the margin of the layers. */
    struct layer solid; /* earth, steel or sand */
    struct layer steel;
    struct layer sand;  /* zeroed if the map has none */
    struct layer zoned; /* in a zone, or off the map and fatal */
    struct frame_entrance *entrances;
    struct zone *zones; /* exits, traps, water, fire: the order in which they are tested */
    size_t entrance_count, zone_count;
};

struct level {
    char *title;          /* or NULL */
    bool follows_another; /* in its file, be that one good or bad */
    int lemmings, target, time_limit, spawn_interval, fuse;
    int skills[SKILL_COUNT];
    struct plan plan;
    struct level_map map;
};

/* Fills in a zeroed level, which the caller must clear, also on failure. */
bool lem_level_from_json(struct level *level, const struct json *document, struct error *error);
void level_clear(struct level *level);

/* A level's document again, with `plan` for its assignments. */
void lem_level_write(const struct json *document, const struct plan *plan, struct output *output);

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

static inline int64_t level_release_frame(const struct level *level, int id)
{
    return (int64_t)id * level->spawn_interval;
}

static inline const struct frame_entrance *level_entrance(const struct level *level, int id)
{
    return &level->map.entrances[(size_t)id % level->map.entrance_count];
}

static inline bool lem_map_has_sand(const struct level_map *map)
{
    return map->sand.origin != NULL;
}

static inline struct box map_box(const struct level_map *map)
{
    return (struct box){0, 0, map->width, map->height};
}

#endif
