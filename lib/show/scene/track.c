#include "show/scene/track.h"

#include <inttypes.h>

#include "life/cells/states.h"

enum {
    SHAPE_LIMIT = 4096,               /* shapes remembered */
    SHAPE_POPULATION_LIMIT = 1 << 20, /* Larger patterns are followed by the window alone. */
};

struct shape_hash {
    struct box bounds;
    uint64_t sum;
};

static bool hash_run(void *context, int64_t x, int64_t y, int64_t length, struct error *error)
{
    struct shape_hash *hash = context;
    const int64_t words[] = {x - hash->bounds.x, y - hash->bounds.y, length};
    (void)error;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash->sum = (hash->sum ^ hash->sum >> 29 ^ (uint64_t)words[i]) * 0x9E3779B97F4A7C15U + 1;
    return true;
}

/* How far a window must slide along one axis. It does not while the pattern only grows. */
static int64_t slide(int64_t window, int64_t window_length, int64_t first, int64_t length)
{
    int64_t near = first - window, far = (first + length) - (window + window_length);
    if (near > 0 && far > 0)
        return MIN(near, far);
    return near < 0 && far < 0 ? MAX(near, far) : 0;
}

/* Changes `*step` to put a known shape in its old place, or remembers where a new one goes. */
static bool match_shape(struct show_tracker *tracker, const struct cells *cells,
                        struct show_offset *step, struct error *error)
{
    struct shape_hash hash = {cells_bounds(cells), 0};
    if (cells_population(cells) > SHAPE_POPULATION_LIMIT)
        return true;
    if (!cells_each_run(cells, hash.bounds, hash_run, &hash, error))
        return false;
    struct map_key key = {hash.sum, (uint64_t)cells_population(cells)};
    int64_t x = hash.bounds.x - tracker->origin.x, y = hash.bounds.y - tracker->origin.y;
    uint64_t corner;
    if (bt_map_get(&tracker->corners, key, &corner)) {
        *step = (struct show_offset){x - ((int64_t)(corner >> 32) - INT32_MAX),
                                     y - ((int64_t)(corner & UINT32_MAX) - INT32_MAX)};
        return true;
    }
    x -= step->x, y -= step->y;
    if (tracker->corners.count == SHAPE_LIMIT || imaxabs(x) > INT32_MAX || imaxabs(y) > INT32_MAX)
        return true;
    return bt_map_put(&tracker->corners, key,
                      (uint64_t)(x + INT32_MAX) << 32 | (uint64_t)(y + INT32_MAX), error);
}

/* Moves the part of the cells that lies in `part`, and adds it to `sum`. */
static bool add_moved(struct cells *sum, const struct cells *cells, struct box part,
                      struct show_offset by, struct error *error)
{
    struct cells *piece = cells_clipped(cells, part, error);
    bool ok = piece && life_cells_replace(&piece, cells_shifted(piece, by.x, by.y, error)) &&
              life_cells_add(sum, piece, error);
    cells_free(piece);
    return ok;
}

/* On a torus the cells are cut in four, and each piece goes to the opposite corner. */
static bool roll_back(struct show_scene *scene, struct show_offset by, struct error *error)
{
    struct box area = scene->area;
    int64_t left = floor_modulo(by.x, area.width), top = floor_modulo(by.y, area.height);
    struct cells *sum = cells_new(error);
    bool ok = sum != NULL;
    for (int i = 0; ok && i < 4; i++) {
        bool east = i & 1, south = i & 2;
        struct box part = {area.x + east * left, area.y + south * top,
                           east ? area.width - left : left, south ? area.height - top : top};
        struct show_offset move = {east ? -left : area.width - left,
                                   south ? -top : area.height - top};
        ok = !part.width || !part.height || add_moved(sum, scene->cells, part, move, error);
    }
    if (!ok)
        cells_free(sum);
    return ok && life_cells_replace(&scene->cells, sum);
}

static bool is_plane(struct box area)
{
    return area.width == INT64_MAX && area.height == INT64_MAX;
}

static bool is_finite_torus(const struct show_scene *scene)
{
    return scene->torus && scene->area.width < INT64_MAX && scene->area.height < INT64_MAX;
}

static bool move_back(struct show_scene *scene, struct show_offset by, struct error *error)
{
    if (!by.x && !by.y)
        return true;
    if (scene->torus)
        return roll_back(scene, by, error);
    return life_cells_replace(&scene->cells, cells_shifted(scene->cells, -by.x, -by.y, error));
}

/* A ship leaves its history behind, and must not be held back by it. */
static const struct cells *live_cells(const struct show_scene *scene)
{
    bool has_marks = scene->states && scene->states->only_odd_live;
    return has_marks ? life_cells_plane(scene->cells, 0) : scene->cells;
}

/* Moves the scene back by what it has travelled since the last one. */
static bool follow(struct show_tracker *tracker, struct show_scene *scene, struct error *error)
{
    struct box live = cells_bounds(live_cells(scene)), window = tracker->window;
    if (!live.width)
        return true;
    if (!window.width) {
        window = live;
        tracker->origin = (struct show_offset){live.x, live.y};
    }
    /* The box of a pattern that lies across a torus's seam says nothing about where it is. */
    if (scene->torus && (live.width == scene->area.width || live.height == scene->area.height))
        return true;
    struct show_offset step = {slide(window.x, window.width, live.x, live.width),
                               slide(window.y, window.height, live.y, live.height)};
    if (!match_shape(tracker, live_cells(scene), &step, error) || !move_back(scene, step, error))
        return false;
    tracker->window = box_union(window, cells_bounds(live_cells(scene)));
    return (!__builtin_add_overflow(tracker->offset.x, step.x, &tracker->offset.x) &&
            !__builtin_add_overflow(tracker->offset.y, step.y, &tracker->offset.y)) ||
           FAIL(error, "the pattern has travelled too far to be tracked");
}

bool show_track(struct show_tracker *tracker, struct show_scene *scene, struct error *error)
{
    if (scene->world != WORLD_LIFE || !(is_plane(scene->area) || is_finite_torus(scene)))
        return true;
    if (!show_scene_follows(scene, tracker->position))
        show_tracker_clear(tracker);
    tracker->position = scene->position;
    if (!move_back(scene, tracker->offset, error) || !follow(tracker, scene, error))
        return false;
    scene->offset = tracker->offset;
    show_caption_add(&scene->caption, "moved", "%" PRId64 ",%" PRId64, scene->offset.x,
                     scene->offset.y);
    return true;
}

void show_tracker_clear(struct show_tracker *tracker)
{
    bt_map_clear(&tracker->corners);
    *tracker = (struct show_tracker){0};
}
