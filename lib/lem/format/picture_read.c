#include <stdlib.h>

#include "base/image/image.h"
#include "base/map.h"
#include "base/memory.h"
#include "lem/format/palette.h"
#include "lem/format/picture.h"

#define EARTH_INK lem_ink(MARK_NONE, LEM_EARTH)

struct painting {
    struct bt_image image;
    size_t width, area;
    uint8_t *inks;
    struct lem_map template; /* zeroed if there is none */
    bool edited[MARK_COUNT]; /* whether a mark's pixels differ from the template's */
    size_t *pending;         /* the stack of a flood fill */
    size_t pending_count, pending_capacity;
};

/* From colours to inks */

static uint8_t ink_of(uint32_t colour, const uint32_t *palette)
{
    for (int ink = EARTH_INK; ink < LEM_INK_COUNT; ink++)
        if (palette[ink] == colour)
            return (uint8_t)ink;
    return EARTH_INK;
}

/* Returns whether any pixel is transparent. */
static bool classify(struct painting *painting)
{
    uint32_t palette[LEM_INK_COUNT], last_colour = UINT32_MAX;
    for (int ink = 0; ink < LEM_INK_COUNT; ink++)
        palette[ink] = lem_ink_colour((uint8_t)ink);
    bool any_transparent = false;
    uint8_t last_ink = 0;
    for (size_t i = 0; i < painting->area; i++) {
        struct bt_pixel pixel = painting->image.pixels[i];
        if (!bt_pixel_is_opaque(pixel)) {
            any_transparent = true;
            continue;
        }
        if (bt_pixel_colour(pixel) != last_colour)
            last_ink = ink_of(last_colour = bt_pixel_colour(pixel), palette);
        painting->inks[i] = last_ink;
    }
    return any_transparent;
}

static bool add_mark(struct painting *painting, struct box box, enum lem_mark mark,
                     struct error *error)
{
    struct box inside =
        box_intersection(box, (struct box){0, 0, painting->image.width, painting->image.height});
    if (box.width && !inside.width)
        return FAIL(error, "the %s that was asked for is off the %d x %d picture",
                    mark == MARK_EXIT ? "exit" : "entrance", painting->image.width,
                    painting->image.height);
    for (int64_t y = inside.y; y < inside.y + inside.height; y++) {
        for (int64_t x = inside.x; x < inside.x + inside.width; x++) {
            uint8_t *ink = &painting->inks[(size_t)y * painting->width + (size_t)x];
            *ink = lem_ink(mark, lem_ink_material(*ink) | INK_PURE);
        }
    }
    return true;
}

static bool is_entrance(uint8_t ink)
{
    return lem_ink_mark(ink) >= MARK_ENTRANCE;
}

static bool is_door(uint8_t ink)
{
    return is_entrance(ink) || lem_ink_mark(ink) == MARK_EXIT;
}

/* Whether a pixel lies where lemmings need air: beside a door, under an entrance or over an exit.
 */
static bool should_be_air(const struct painting *painting, size_t i)
{
    const uint8_t *ink = &painting->inks[i];
    size_t width = painting->width;
    return (i % width > 0 && is_door(ink[-1])) || ((i + 1) % width > 0 && is_door(ink[1])) ||
           (i >= width && is_entrance(*(ink - width))) ||
           (i + width < painting->area && lem_ink_mark(ink[width]) == MARK_EXIT);
}

/* Takes the commonest colour of those pixels. Colours that have a meaning of their own cannot win.
 */
static bool find_background(const struct painting *painting, uint32_t *air, struct error *error)
{
    struct map votes = {0};
    uint64_t most = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < painting->area; i++) {
        uint32_t colour = bt_pixel_colour(painting->image.pixels[i]);
        if (painting->inks[i] != EARTH_INK || !should_be_air(painting, i) ||
            colour == lem_ink_colour(EARTH_INK))
            continue;
        uint64_t count = 0;
        bt_map_get(&votes, (struct map_key){colour, 0}, &count);
        ok = bt_map_put(&votes, (struct map_key){colour, 0}, ++count, error);
        if (count > most) {
            most = count;
            *air = colour;
        }
    }
    bt_map_clear(&votes);
    return ok;
}

static void clear_colour(struct painting *painting, uint32_t air, bool keep_marks)
{
    for (size_t i = 0; i < painting->area; i++)
        if (bt_pixel_colour(painting->image.pixels[i]) == air)
            painting->inks[i] =
                keep_marks ? painting->inks[i] - lem_ink_material(painting->inks[i]) : 0;
}

/* An exit from the settings hides nothing, so it does not count. */
static bool is_painted_exit(const struct painting *painting, size_t i)
{
    struct bt_pixel pixel = painting->image.pixels[i];
    return lem_ink_mark(painting->inks[i]) == MARK_EXIT && bt_pixel_is_opaque(pixel) &&
           bt_pixel_colour(pixel) == lem_ink_colour(lem_ink(MARK_EXIT, INK_PURE));
}

/* What goes on from the pixel `beside` a painted exit to behind its pixel `i`: the top of a floor,
 * or what lies under that. Otherwise air. */
static enum lem_material floor_from(const struct painting *painting, size_t beside, size_t i)
{
    size_t width = painting->width;
    bool is_under_floor =
        is_painted_exit(painting, i - width) && lem_ink_material(painting->inks[i - width]);
    return is_under_floor || lem_is_floor(painting->inks, width, beside)
               ? lem_ink_material(painting->inks[beside])
               : LEM_AIR;
}

/* An exit that is painted over a floor would leave a hole, and a faller passes an exit by. */
static void continue_floors_behind_exits(struct painting *painting)
{
    size_t width = painting->width;
    for (size_t start = width; start < painting->area; start++) {
        if (!is_painted_exit(painting, start))
            continue;
        size_t last = start;
        while ((last + 1) % width && is_painted_exit(painting, last + 1))
            last++;
        enum lem_material floor = start % width ? floor_from(painting, start - 1, start) : LEM_AIR;
        if (floor == LEM_AIR && (last + 1) % width)
            floor = floor_from(painting, last + 1, last);
        memset(painting->inks + start, lem_ink(MARK_EXIT, floor | INK_PURE), last + 1 - start);
        start = last;
    }
}

/* Zones act on the foot, which is the floor's top pixel. */
static void extend_zones_into_floors(struct painting *painting)
{
    for (size_t i = painting->width; i < painting->area; i++) {
        uint8_t above = painting->inks[i - painting->width], *ink = &painting->inks[i];
        if (lem_ink_is_pure(above) && lem_ink_material(above) == LEM_AIR &&
            lem_mark_is_zone(lem_ink_mark(above)) && !lem_ink_mark(*ink) &&
            lem_ink_material(*ink) != LEM_AIR)
            *ink = lem_ink(lem_ink_mark(above), lem_ink_material(*ink));
    }
}

static bool find_inks(struct painting *painting, const struct lem_picture_settings *settings,
                      struct error *error)
{
    painting->width = (size_t)painting->image.width;
    painting->area = painting->width * (size_t)painting->image.height;
    if (!(painting->inks = bt_allocate(painting->area, 1, error)))
        return false;
    bool has_air = classify(painting) || settings->has_air;
    if (settings->has_air)
        clear_colour(painting, settings->air, false);
    if (!add_mark(painting, settings->exit, MARK_EXIT, error) ||
        !add_mark(painting, settings->entrance, MARK_ENTRANCE, error))
        return false;
    if (!has_air) {
        uint32_t air = UINT32_MAX;
        if (!find_background(painting, &air, error))
            return false;
        clear_colour(painting, air, true);
    }
    continue_floors_behind_exits(painting);
    extend_zones_into_floors(painting);
    return true;
}

/* From inks to a map */

static bool compare_with_template(struct painting *painting, struct error *error)
{
    const struct lem_map *template = &painting->template;
    bool fits =
        template->width == painting->image.width && template->height == painting->image.height;
    for (int mark = 0; mark < MARK_COUNT; mark++)
        painting->edited[mark] = !fits;
    if (!fits)
        return true;
    uint8_t *inks = lem_map_inks(template, error);
    if (!inks)
        return false;
    for (size_t i = 0; i < painting->area; i++) {
        enum lem_mark before = lem_ink_mark(inks[i]), now = lem_ink_mark(painting->inks[i]);
        if (before != now)
            painting->edited[before] = painting->edited[now] = true;
    }
    free(inks);
    return true;
}

static bool put_terrain(const struct painting *painting, struct lem_map *map, struct error *error)
{
    const uint8_t *ink = painting->inks;
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (!lem_map_put(map, x, y, lem_ink_material(*ink++), error))
                return false;
    return true;
}

/* That of a trap of the template in the same place, or else of its first. */
static int busy_frames_at(const struct lem_map *template, struct box box)
{
    int busy_frames = 0;
    for (size_t i = template->zone_count; i--;) {
        const struct lem_zone *zone = &template->zones[i];
        if (zone->kind != ZONE_TRAP)
            continue;
        busy_frames = zone->busy_frames;
        if (box_intersection(zone->box, box).width)
            break;
    }
    return busy_frames;
}

static bool add_painted_zones(const struct painting *painting, struct lem_map *map,
                              enum lem_mark mark, struct error *error)
{
    struct lem_layer layer = {0};
    struct lem_boxes boxes = {0};
    bool ok = lem_layer_init(&layer, map->width, map->height, error);
    for (size_t i = 0; ok && i < painting->area; i++)
        if (lem_ink_mark(painting->inks[i]) == mark)
            lem_layer_toggle_column(&layer, (int)(i % painting->width), (int)(i / painting->width),
                                    1);
    ok = ok && lem_layer_to_boxes(&layer, &boxes, error);
    for (size_t i = 0; ok && i < boxes.count; i++) {
        struct lem_zone zone = {.kind = lem_map_zone_kinds[mark - MARK_EXIT],
                                .box = boxes.items[i]};
        if (mark == MARK_TRAP)
            zone.busy_frames = busy_frames_at(&painting->template, zone.box);
        ok = lem_map_add_zone(map, zone, error);
    }
    free(boxes.items);
    lem_layer_free(&layer);
    return ok;
}

static bool add_zones(const struct painting *painting, struct lem_map *map, struct error *error)
{
    const struct lem_map *template = &painting->template;
    bool ok = true;
    for (enum lem_mark mark = MARK_EXIT; ok && mark <= MARK_FIRE; mark++) {
        if (painting->edited[mark])
            ok = add_painted_zones(painting, map, mark, error);
        else
            for (size_t i = 0; ok && i < template->zone_count; i++)
                if (template->zones[i].kind == lem_map_zone_kinds[mark - MARK_EXIT])
                    ok = lem_map_add_zone(map, template->zones[i], error);
    }
    return ok;
}

static bool visit(struct painting *painting, size_t i, enum lem_mark mark, struct error *error)
{
    if (lem_ink_mark(painting->inks[i]) != mark)
        return true;
    if (!RESERVE(painting->pending, painting->pending_capacity, painting->pending_count + 1, error))
        return false;
    painting->inks[i] = 0;
    painting->pending[painting->pending_count++] = i;
    return true;
}

/* Erases the patch of one mark that has the pixel `start`, and finds its bounds. */
static bool extract_component(struct painting *painting, size_t start, struct box *bounds,
                              struct error *error)
{
    const struct box all = {0, 0, painting->image.width, painting->image.height};
    enum lem_mark mark = lem_ink_mark(painting->inks[start]);
    bool ok = visit(painting, start, mark, error);
    for (*bounds = (struct box){0}; ok && painting->pending_count;) {
        int64_t i = (int64_t)painting->pending[--painting->pending_count];
        *bounds = box_union(*bounds, (struct box){i % all.width, i / all.width, 1, 1});
        struct box near =
            box_intersection(all, (struct box){i % all.width - 1, i / all.width - 1, 3, 3});
        for (int64_t y = near.y; y < near.y + near.height; y++)
            for (int64_t x = near.x; ok && x < near.x + near.width; x++)
                ok = visit(painting, (size_t)(y * all.width + x), mark, error);
    }
    return ok;
}

static int by_place(const void *first, const void *second)
{
    const struct lem_entrance *a = first, *b = second;
    return a->x != b->x ? a->x - b->x : a->y != b->y ? a->y - b->y : a->facing - b->facing;
}

static bool add_painted_entrances(struct painting *painting, struct lem_map *map,
                                  struct error *error)
{
    for (size_t i = 0; i < painting->area; i++) {
        if (!is_entrance(painting->inks[i]))
            continue;
        int facing = lem_ink_mark(painting->inks[i]) == MARK_ENTRANCE ? 1 : -1;
        struct box box;
        if (!extract_component(painting, i, &box, error))
            return false;
        struct lem_entrance entrance = {(int)(box.x + box.width / 2), (int)(box.y + box.height - 1),
                                        facing};
        if (!lem_map_add_entrance(map, entrance, error))
            return false;
    }
    if (!map->entrance_count)
        return FAIL(
            error,
            "the picture has no entrance: paint one in pure yellow (255,255,0), or give --entrance");
    qsort(map->entrances, map->entrance_count, sizeof *map->entrances, by_place);
    return true;
}

static bool add_entrances(struct painting *painting, struct lem_map *map, struct error *error)
{
    if (painting->edited[MARK_ENTRANCE] || painting->edited[MARK_LEFT_ENTRANCE])
        return add_painted_entrances(painting, map, error);
    for (size_t i = 0; i < painting->template.entrance_count; i++)
        if (!lem_map_add_entrance(map, painting->template.entrances[i], error))
            return false;
    return true;
}

static bool read_template(struct level *level, const char *path, const char *text,
                          struct error *error)
{
    if (path)
        return lem_level_load(level, path, error);
    if (!text)
        return true;
    struct error cause;
    struct input *input = input_from_memory("", text, strlen(text), &cause);
    bool ok = input && lem_level_read(level, input, &cause);
    input_close(input);
    return ok ||
           FAIL(error,
                "the level in the picture's text is bad (give --template in its place): %.300s",
                cause.message);
}

/* Replaces the map of the level, which is the template. */
static bool build_map(struct painting *painting, struct lem_map *map, struct error *error)
{
    painting->template = *map;
    *map = (struct lem_map){.width = painting->image.width,
                            .height = painting->image.height,
                            .walled = !map->width || map->walled};
    return compare_with_template(painting, error) && lem_map_begin(map, error) &&
           put_terrain(painting, map, error) && add_zones(painting, map, error) &&
           add_entrances(painting, map, error) && lem_map_finish(map, error);
}

bool lem_picture_read(struct level *level, struct input *input,
                      const struct lem_picture_settings *settings, struct error *error)
{
    struct painting painting = {
        .image = {.side_limit = MAP_SIZE_LIMIT, .keyword = LEM_PNG_KEYWORD}};
    bool ok = bt_image_read(&painting.image, input, error) &&
              read_template(level, settings->template_path, painting.image.text, error) &&
              find_inks(&painting, settings, error) && build_map(&painting, &level->map, error);
    bt_image_clear(&painting.image);
    lem_level_map_clear(&painting.template);
    free(painting.inks);
    free(painting.pending);
    return ok;
}
