#include "life/analysis/cache.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/map.h"
#include "base/memory.h"
#include "life/analysis/names.h"
#include "life/analysis/object_code.h"
#include "life/analysis/separate.h"
#include "life/rule/isometry.h"

enum {
    BYTES_KEPT = 32 << 20,
    /* A shape that outgrows this many times its population, and then some, is given up. */
    GROWTH_FACTOR = 32,
    GROWTH_MARGIN = 2048,
};

struct life_cache {
    struct universe *universe;
    struct rule rules[2]; /* on the plane, and on the grid */
    unsigned inputs, isometries, stride;
    struct life_object **objects;
    size_t count, capacity, bytes;
    struct map index_of; /* by a hash of the shape */
};

struct life_cache *life_cache_new(struct error *error)
{
    struct life_cache *cache = bt_allocate(1, sizeof *cache, error);
    struct universe_settings settings = {.engine = ENGINE_TILE};
    if (cache && !(cache->universe = universe_new(&settings, error))) {
        free(cache);
        return NULL;
    }
    return cache;
}

static void forget_all(struct life_cache *cache)
{
    for (size_t i = 0; i < cache->count; i++) {
        struct life_object *object = cache->objects[i];
        life_points_clear(&object->shape);
        life_orbit_clear(&object->orbit);
        life_points_clear(&object->envelope);
        life_partition_clear(&object->division);
        free(object->code);
        free(object->parts);
        free(object);
    }
    cache->count = cache->bytes = 0;
    bt_map_clear(&cache->index_of);
}

void life_cache_free(struct life_cache *cache)
{
    if (!cache)
        return;
    forget_all(cache);
    universe_free(cache->universe);
    free(cache->objects);
    free(cache);
}

void life_cache_prepare(struct life_cache *cache, const struct rule *rule)
{
    if (cache->stride && life_rule_equal(&cache->rules[true], rule) && cache->bytes <= BYTES_KEPT)
        return;
    forget_all(cache);
    cache->rules[false] = cache->rules[true] = *rule;
    cache->rules[false].grid = (struct grid){0};
    cache->inputs = life_rule_inputs(rule);
    cache->isometries = life_rule_isometries(rule);
    cache->stride = motion_stride(rule);
}

static bool has_shape(const struct life_object *object, const struct points *cells,
                      struct point origin)
{
    bool same = true;
    for (size_t i = 0; i < cells->count; i++)
        same &= point_equal(cells->at[i], point_moved(object->shape.at[i], origin.x, origin.y));
    return same;
}

static struct life_object *add_object(struct life_cache *cache, struct map_key key,
                                      const struct points *cells, struct point origin,
                                      struct error *error)
{
    struct life_object *object;
    if (!RESERVE(cache->objects, cache->capacity, cache->count + 1, error) ||
        !(object = bt_allocate(1, sizeof *object, error)))
        return NULL;
    cache->objects[cache->count++] = object;
    cache->bytes += sizeof *object + cells->count * sizeof *cells->at;
    return life_points_append(&object->shape, cells, (struct point){-origin.x, -origin.y}, error) &&
                   bt_map_put(&cache->index_of, key, cache->count - 1, error)
               ? object
               : NULL;
}

enum { KEY_PARITY = 1, KEY_ON_GRID = 2, KEY_IS_BITMAP = 4, KEY_FLAG_BITS = 3 };

/* The key of a shape within 16x8 cells is its bitmap, and otherwise a hash. The first cell is in
 * the middle of the top row, which leaves the bits before it for the flags. */
static struct map_key key_of(const struct life_cache_query *query, struct point origin)
{
    const struct points *cells = &query->cells;
    uint64_t hash = 0, outside = query->on_grid, halves[2] = {0};
    for (size_t i = 0; i < cells->count; i++) {
        uint64_t x = (uint64_t)(cells->at[i].x - origin.x) + 8,
                 y = (uint64_t)(cells->at[i].y - origin.y);
        outside |= x >> 4 | y >> 3;
        halves[y >> 2 & 1] |= UINT64_C(1) << (16 * y + x) % 64;
        hash = hash * 0x9E3779B97F4A7C15u + x + (y << 24);
    }
    return outside ? (struct map_key){hash,
                                      cells->count << KEY_FLAG_BITS | query->on_grid * KEY_ON_GRID}
                   : (struct map_key){halves[1], halves[0] | KEY_IS_BITMAP};
}

/* NULL on failure. */
static struct life_object *look_up(struct life_cache *cache, const struct life_cache_query *query,
                                   struct point origin, struct error *error)
{
    struct map_key key = key_of(query, origin);
    key.second |= query->generation & (cache->stride - 1) & KEY_PARITY;
    uint64_t index;
    if (bt_map_get(&cache->index_of, key, &index) &&
        (key.second & KEY_IS_BITMAP || has_shape(cache->objects[index], &query->cells, origin)))
        return cache->objects[index];
    struct life_object *object = add_object(cache, key, &query->cells, origin, error);
    if (object) {
        object->parity = key.second & KEY_PARITY;
        object->on_grid = query->on_grid;
    }
    return object;
}

/* Each phase is moved back by the way come so far, which is rounded both ways. */
static struct box measure_envelope_box(const struct orbit *orbit)
{
    struct box envelope_box = {0};
    int64_t period = (int64_t)orbit->motion.period;
    for (int64_t t = 0; t < period; t++) {
        struct box box = life_points_bounds(&orbit->phases[t]);
        int64_t way_x = -orbit->motion.dx * t, way_y = -orbit->motion.dy * t;
        envelope_box = box_union(envelope_box, (struct box){box.x + floor_divide(way_x, period),
                                                            box.y + floor_divide(way_y, period),
                                                            box.width + (way_x % period != 0),
                                                            box.height + (way_y % period != 0)});
    }
    return envelope_box;
}

/* Its cells are NULL on failure. */
static struct board board_of(const struct life_cache *cache, const struct life_object *object,
                             const struct points *cells, struct error *error)
{
    return (struct board){life_points_to_cells(cells, error), cache->rules[object->on_grid],
                          .generation = object->parity};
}

static bool find_period(struct life_cache *cache, struct life_object *object, uint64_t longest,
                        struct error *error)
{
    struct motion_limit limit = {longest, ORBIT_CELL_LIMIT,
                                 GROWTH_FACTOR * object->shape.count + GROWTH_MARGIN};
    struct orbit *orbit = &object->orbit;
    struct board board = board_of(cache, object, &object->shape, error);
    bool done = board.cells && life_orbit_record(orbit, cache->universe, &board, limit, error);
    board_clear(&board);
    if (!done)
        return false;
    if (!orbit->motion.period) {
        uint64_t run = universe_generation(cache->universe) - object->parity;
        object->died_or_exploded = run + cache->stride <= longest;
        object->tried = object->died_or_exploded ? run : longest;
        return true;
    }
    object->envelope_box = measure_envelope_box(orbit);
    cache->bytes += 2 * orbit->cell_count * sizeof(struct point);
    return motion_moves(orbit->motion) ||
           life_orbit_envelope(orbit, 0, 1, &object->envelope, error);
}

bool life_cache_identify(struct life_cache *cache, const struct life_cache_query *query,
                         struct life_piece *piece, struct error *error)
{
    struct point origin = query->on_grid ? (struct point){0} : query->cells.at[0];
    struct life_object *object = look_up(cache, query, origin, error);
    uint64_t longest = query->longest_period;
    if (!object || (!object->orbit.motion.period && !object->died_or_exploded &&
                    object->tried < longest && !find_period(cache, object, longest, error)))
        return false;
    uint64_t period = object->orbit.motion.period;
    *piece = (struct life_piece){object, period && period <= longest ? &object->orbit : NULL,
                                 origin, object->envelope_box};
    piece->envelope_box.x += origin.x;
    piece->envelope_box.y += origin.y;
    return true;
}

static bool find_code(struct life_cache *cache, struct life_object *object, struct error *error)
{
    const struct rule *rule = &cache->rules[object->on_grid];
    if (!life_orbit_code(&object->orbit, rule, cache->isometries, object->parity, &object->code,
                         error))
        return false;
    if (!object->code &&
        asprintf(&object->code, "ov_%s", life_orbit_class(&object->orbit).text) < 0) {
        object->code = NULL;
        return FAIL_MEMORY(error);
    }
    object->name = life_object_name(rule, object->code);
    return true;
}

/* Leaves `*part` NULL if the cells are not periodic within the period of `whole`. */
static bool find_part(struct life_cache *cache, const struct life_object *whole,
                      const struct points *cells, bool on_grid, struct life_object **part,
                      struct error *error)
{
    struct life_cache_query query = {*cells, whole->parity, whole->orbit.motion.period, on_grid};
    struct life_piece piece;
    if (!life_cache_identify(cache, &query, &piece, error))
        return false;
    *part = piece.orbit ? piece.object : NULL;
    return true;
}

/* A part on a bounded grid that would live on the plane too is taken as it would be there. */
static bool find_flat_part(struct life_cache *cache, const struct life_object *whole,
                           const struct points *cells, struct life_object **part,
                           struct error *error)
{
    struct board board = board_of(cache, whole, cells, error);
    struct points flat = {0};
    bool done = board.cells && life_cells_replace(&board.cells, life_board_unfold(&board, error)) &&
                life_points_read(&flat, board.cells, error) &&
                (flat.count != cells->count || find_part(cache, whole, &flat, false, part, error));
    board_clear(&board);
    life_points_clear(&flat);
    return done;
}

static bool find_parts(struct life_cache *cache, struct life_object *object, struct error *error)
{
    size_t count = object->division.count;
    struct life_object **parts = bt_allocate(count, sizeof(struct life_object *), error);
    bool done = parts, divisible = true;
    for (size_t i = 0; done && divisible && i < count; i++) {
        struct points cells = life_part_cells(&object->division, i);
        if (object->on_grid)
            done = find_flat_part(cache, object, &cells, &parts[i], error);
        if (done && !parts[i] && count > 1)
            done = find_part(cache, object, &cells, object->on_grid, &parts[i], error);
        divisible = parts[i];
    }
    if (done && divisible) {
        object->parts = parts;
        return true;
    }
    free(parts);
    life_partition_clear(&object->division);
    return done && find_code(cache, object, error);
}

bool life_cache_separate(struct life_cache *cache, struct life_object *object, struct error *error)
{
    return object->code || object->parts ||
           (life_orbit_separate(&object->orbit, &cache->rules[object->on_grid], cache->inputs,
                                object->parity, &object->division, error) &&
            find_parts(cache, object, error));
}

bool life_cache_count(struct life_cache *cache, struct life_object *object,
                      struct life_census *census, struct error *error)
{
    if (!life_cache_separate(cache, object, error))
        return false;
    for (size_t i = 0; i < object->division.count; i++)
        if (!life_cache_count(cache, object->parts[i], census, error))
            return false;
    return !object->code || life_census_add(census, object->code, 1, object->name, NULL, error);
}
