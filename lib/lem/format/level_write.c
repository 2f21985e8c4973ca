#include "lem/format/level_write.h"

struct map_layout {
    const char *member, *item, *end; /* what comes before each, and before the closing brace */
};

static void write_row(const struct lem_map *map, int y, struct output *output)
{
    static const char letters[] = {
        [LEM_AIR] = '.', [LEM_EARTH] = '*', [LEM_STEEL] = '#', [LEM_SAND] = ':'};
    bt_output_char(output, '"');
    for (int x = 0, end; x < map->width; x = end) {
        enum lem_material material = lem_material_at(map, x, y);
        for (end = x + 1; end < map->width && lem_material_at(map, end, y) == material;)
            end++;
        bt_output_printf(output, "%d%c", end - x, letters[material]);
    }
    bt_output_char(output, '"');
}

static void write_entrances(const struct lem_map *map, struct map_layout layout,
                            struct output *output)
{
    bt_output_printf(output, ",%s\"entrances\": [", layout.member);
    for (size_t i = 0; i < map->entrance_count; i++) {
        const struct lem_entrance *entrance = &map->entrances[i];
        bt_output_printf(output, "%s%s{\"x\": %d, \"y\": %d, \"facing\": \"%s\"}", i ? "," : "",
                         layout.item, entrance->x, entrance->y, lem_facing_name(entrance->facing));
    }
    bt_output_printf(output, "%s]", layout.member);
}

static void write_zones(const struct lem_map *map, enum zone_kind kind, struct map_layout layout,
                        struct output *output)
{
    bool any = false;
    for (size_t i = 0; i < map->zone_count; i++) {
        const struct lem_zone *zone = &map->zones[i];
        if (zone->kind != kind)
            continue;
        if (!any)
            bt_output_printf(output, ",%s\"%s\": [", layout.member, lem_map_zone_key(kind));
        bt_output_printf(output, "%s%s{\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d", any ? "," : "",
                         layout.item, (int)zone->box.x, (int)zone->box.y, (int)zone->box.width,
                         (int)zone->box.height);
        if (zone->busy_frames)
            bt_output_printf(output, ", \"busy_frames\": %d", zone->busy_frames);
        bt_output_char(output, '}');
        any = true;
    }
    if (any)
        bt_output_printf(output, "%s]", layout.member);
    else if (kind == ZONE_EXIT) /* This key is required. */
        bt_output_printf(output, ",%s\"exits\": []", layout.member);
}

static void write_map(const struct lem_map *map, bool with_terrain, struct map_layout layout,
                      struct output *output)
{
    bt_output_printf(output, "{%s\"width\": %d,%s\"height\": %d,%s\"edges\": \"%s\"", layout.member,
                     map->width, layout.member, map->height, layout.member,
                     map->walled ? "walls" : "void");
    write_entrances(map, layout, output);
    for (size_t i = 0; i < MAP_ZONE_KINDS; i++)
        write_zones(map, lem_map_zone_kinds[i], layout, output);
    if (with_terrain) {
        bt_output_printf(output, ",%s\"rows\": [", layout.member);
        for (int y = 0; y < map->height; y++) {
            bt_output_printf(output, "%s%s", y ? "," : "", layout.item);
            write_row(map, y, output);
        }
        bt_output_printf(output, "%s]", layout.member);
    }
    bt_output_printf(output, "%s}", layout.end);
}

void lem_write_map_line(const struct lem_map *map, struct output *output)
{
    write_map(map, true, (struct map_layout){"", "", ""}, output);
}

static void write_text(const char *key, const char *text, struct output *output)
{
    if (!text)
        return;
    bt_output_printf(output, "  \"%s\": ", key);
    bt_json_write_text(output, text);
    output_text(output, ",\n");
}

static void write_skills(const struct level *level, struct output *output)
{
    const char *comma = "";
    output_text(output, "  \"skills\": {");
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++) {
        if (level->skills[skill]) {
            bt_output_printf(output, "%s\"%s\": %d", comma, lem_skill_name(skill),
                             level->skills[skill]);
            comma = ", ";
        }
    }
    output_text(output, "},\n");
}

void lem_write_level(const struct level *level, bool with_terrain, struct output *output)
{
    output_text(output, "{\n");
    write_text("title", level->title, output);
    write_text("author", level->author, output);
    write_text("license", level->license, output);
    write_text("source", level->source, output);
    bt_output_printf(output,
                     "  \"lemmings\": %d,\n  \"target_saved\": %d,\n  \"time_limit_frames\": %d,\n"
                     "  \"spawn_interval_frames\": %d,\n",
                     level->lemmings, level->target, level->time_limit, level->spawn_interval);
    if (level->fuse)
        bt_output_printf(output, "  \"bomber_fuse_frames\": %d,\n", level->fuse);
    write_skills(level, output);
    output_text(output, "  \"map\": ");
    write_map(&level->map, with_terrain, (struct map_layout){"\n    ", "\n      ", "\n  "}, output);
    if (level->plan.count) {
        output_text(output, ",\n");
        lem_plan_write(&level->plan, output);
    }
    output_text(output, "\n}\n");
}
