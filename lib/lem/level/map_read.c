#include "lem/level/map_read.h"

#include "base/number_internal.h"
#include "base/text.h"
#include "lem/level/box_sweep.h"
#include "lem/level/fields.h"

enum { REACH = 1000000 }; /* how far off the map a rectangle may start or end */

struct map_members { /* NULL where absent */
    const struct json *rows, *earth, *sand, *steel, *entrances, *edges, *zones[ZONE_KIND_COUNT];
};

static const struct json *first_of(const struct json *list)
{
    return list ? list->first : NULL;
}

static bool check_length(const struct json *list, size_t most, struct error *error)
{
    return !list || list->length <= most ||
           FAIL_JSON(error, list, "\"%s\" has %zu items, and may have %zu", list->key->text,
                     list->length, most);
}

static bool read_row(struct lem_map *map, const struct json *row, int y, struct error *error)
{
    if (row->type != JSON_STRING)
        return FAIL_JSON(error, row, "each of \"rows\" must be a string, not %s",
                         bt_json_type_name(row->type));
    int x = 0;
    for (const char *at = row->text, *end = at + row->length; at < end; at++) {
        uint64_t length = 1;
        if (*at >= '0' && *at <= '9' && !bt_scan_unsigned(&at, &length))
            length = UINT64_MAX;
        if (length > (uint64_t)(map->width - x))
            return FAIL_JSON(error, row, "row %d of \"rows\" is wider than the map's %d pixels", y,
                             map->width);
        if (at == end)
            return FAIL_JSON(error, row, "row %d of \"rows\" ends in a count", y);
        if (*at != '.' && *at != '*' && *at != '#' && *at != ':')
            return FAIL_JSON(error, row,
                             "row %d of \"rows\" has %s where '.', '*', '#' or ':' belongs", y,
                             bt_character_name(*at).text);
        if (*at == ':' && !lem_map_allow_sand(map, error))
            return false;
        struct lem_layer *layer = *at == '#' ? &map->steel : *at == ':' ? &map->sand : &map->solid;
        if (*at != '.')
            lem_layer_mark_run(layer, x, y, (int)length);
        x += (int)length;
    }
    return true;
}

static bool read_rows(struct lem_map *map, const struct json *rows, struct error *error)
{
    if (!rows)
        return true;
    if (!check_length(rows, (size_t)map->height, error))
        return false;
    int y = 0;
    for (const struct json *row = rows->first; row; row = row->next)
        if (!read_row(map, row, y++, error))
            return false;
    lem_layer_fill_runs(&map->solid);
    lem_layer_fill_runs(&map->steel);
    if (lem_map_has_sand(map))
        lem_layer_fill_runs(&map->sand);
    return true;
}

/* Only a trap has `busy_frames`; for others it is NULL. */
static bool read_rectangle(const struct lem_map *map, const struct json *item, struct box *box,
                           int *busy_frames, struct error *error)
{
    int x, y, width, height;
    const struct json_field fields[] = {
        {"x", JSON_NUMBER, REQUIRED, .number = &x, .least = -REACH, .most = REACH},
        {"y", JSON_NUMBER, REQUIRED, .number = &y, .least = -REACH, .most = REACH},
        {"w", JSON_NUMBER, REQUIRED, .number = &width, .least = 1, .most = REACH},
        {"h", JSON_NUMBER, REQUIRED, .number = &height, .least = 1, .most = REACH},
        {busy_frames ? "busy_frames" : NULL, JSON_NUMBER, .number = busy_frames,
         .most = FRAME_LIMIT},
        {0},
    };
    if (!lem_read_fields(item, "a rectangle", fields, error))
        return false;
    *box = box_intersection((struct box){x, y, width, height}, map_box(map));
    return box->width ||
           FAIL_JSON(error, item, "the rectangle at \"x\" %d, \"y\" %d is off the %d x %d map", x,
                     y, map->width, map->height);
}

static bool read_rectangles(const struct lem_map *map, const struct json *list,
                            struct box_sweep *sweep, struct error *error)
{
    if (!check_length(list, MAP_LIST_LIMIT, error))
        return false;
    for (const struct json *item = first_of(list); item; item = item->next) {
        struct box box;
        if (!read_rectangle(map, item, &box, NULL, error) || !lem_box_sweep_add(sweep, box, error))
            return false;
    }
    return true;
}

static bool paint_rectangles(struct lem_map *map, const struct map_members *members,
                             struct error *error)
{
    struct box_sweep earth = {0}, sand = {0}, steel = {0};
    bool ok = read_rectangles(map, members->earth, &earth, error) &&
              read_rectangles(map, members->sand, &sand, error) &&
              read_rectangles(map, members->steel, &steel, error) &&
              lem_box_sweep_fill(&earth, &map->solid, error) &&
              (!lem_map_has_sand(map) || lem_box_sweep_erase(&earth, &map->sand, error)) &&
              (!sand.count ||
               (lem_map_allow_sand(map, error) && lem_box_sweep_fill(&sand, &map->sand, error))) &&
              (!members->rows || (lem_box_sweep_erase(&earth, &map->steel, error) &&
                                  lem_box_sweep_erase(&sand, &map->steel, error))) &&
              lem_box_sweep_fill(&steel, &map->steel, error);
    lem_box_sweep_clear(&earth);
    lem_box_sweep_clear(&sand);
    lem_box_sweep_clear(&steel);
    return ok;
}

static bool read_entrance(const struct lem_map *map, const struct json *item,
                          struct lem_entrance *entrance, struct error *error)
{
    const struct json *facing = NULL;
    const struct json_field fields[] = {
        {"x", JSON_NUMBER, REQUIRED, .number = &entrance->x, .least = -REACH, .most = REACH},
        {"y", JSON_NUMBER, REQUIRED, .number = &entrance->y, .least = -REACH, .most = REACH},
        {"facing", JSON_STRING, .value = &facing},
        {0},
    };
    bool right;
    if (!lem_read_fields(item, "an entrance", fields, error) ||
        !lem_read_either(facing, lem_facing_name(1), lem_facing_name(-1), &right, error))
        return false;
    entrance->facing = right ? 1 : -1;
    return box_contains(map_box(map), entrance->x, entrance->y) ||
           FAIL_JSON(error, item, "\"entrances\" has one at (%d, %d), off the %d x %d map",
                     entrance->x, entrance->y, map->width, map->height);
}

static bool read_entrances(struct lem_map *map, const struct json *list, struct error *error)
{
    if (!list->length)
        return FAIL_JSON(error, list, "\"entrances\" needs at least one");
    if (!check_length(list, LEMMING_LIMIT, error))
        return false;
    for (const struct json *item = list->first; item; item = item->next) {
        struct lem_entrance entrance;
        if (!read_entrance(map, item, &entrance, error) ||
            !lem_map_add_entrance(map, entrance, error))
            return false;
    }
    return true;
}

static bool read_zones(struct lem_map *map, const struct map_members *members, struct error *error)
{
    for (size_t i = 0; i < MAP_ZONE_KINDS; i++) {
        const struct json *list = members->zones[lem_map_zone_kinds[i]];
        if (!check_length(list, MAP_LIST_LIMIT, error))
            return false;
        for (const struct json *item = first_of(list); item; item = item->next) {
            struct lem_zone zone = {.kind = lem_map_zone_kinds[i]};
            int *busy_frames = zone.kind == ZONE_TRAP ? &zone.busy_frames : NULL;
            if (!read_rectangle(map, item, &zone.box, busy_frames, error) ||
                !lem_map_add_zone(map, zone, error))
                return false;
        }
    }
    return true;
}

bool lem_map_from_json(struct lem_map *map, const struct json *object, struct error *error)
{
    struct map_members members = {0};
    const struct json_field fields[] = {
        {"width", JSON_NUMBER, REQUIRED, .number = &map->width, .least = 1, .most = MAP_SIZE_LIMIT},
        {"height", JSON_NUMBER, REQUIRED, .number = &map->height, .least = 1,
         .most = MAP_SIZE_LIMIT},
        {"edges", JSON_STRING, .value = &members.edges},
        {"rows", JSON_ARRAY, .value = &members.rows},
        {"earth", JSON_ARRAY, .value = &members.earth},
        {"sand", JSON_ARRAY, .value = &members.sand},
        {"steel", JSON_ARRAY, .value = &members.steel},
        {"entrances", JSON_ARRAY, REQUIRED, .value = &members.entrances},
        {"exits", JSON_ARRAY, REQUIRED, .value = &members.zones[ZONE_EXIT]},
        {"water", JSON_ARRAY, .value = &members.zones[ZONE_WATER]},
        {"fire", JSON_ARRAY, .value = &members.zones[ZONE_FIRE]},
        {"traps", JSON_ARRAY, .value = &members.zones[ZONE_TRAP]},
        {0},
    };
    return lem_read_fields(object, "a map", fields, error) &&
           lem_read_either(members.edges, "walls", "void", &map->walled, error) &&
           read_entrances(map, members.entrances, error) && lem_map_begin(map, error) &&
           read_rows(map, members.rows, error) && paint_rectangles(map, &members, error) &&
           read_zones(map, &members, error) && lem_map_finish(map, error);
}
