#include "lem/format/lix.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "lem/format/lix_line.h"

enum { PLACEMENT_LIMIT = 100000, UNLIMITED_SKILL = 999, HATCH_LIFT = 3, LIX_TIME_LIMIT = 10800 };

/* What we cannot play. The skills come first. */
enum lix_feature {
    LIX_WALKER,
    LIX_RUNNER,
    LIX_JUMPER,
    LIX_PLATFORMER,
    LIX_BATTER,
    LIX_CUBER,
    LIX_OTHER_SKILLS,
    LIX_WRAPS_X = LIX_OTHER_SKILLS,
    LIX_WRAPS_Y,
    LIX_PLAYERS,
    LIX_FLINGERS,

    LIX_FEATURE_COUNT
};

static const struct {
    const char *key, *name;
    int most; /* A number from 0 to this leaves the feature unused. */
} features[LIX_FEATURE_COUNT] = {
    [LIX_WALKER] = {"WALKER", "walker", 0},
    [LIX_RUNNER] = {"RUNNER", "runner", 0},
    [LIX_JUMPER] = {"JUMPER", "jumper", 0},
    [LIX_PLATFORMER] = {"PLATFORMER", "platformer", 0},
    [LIX_BATTER] = {"BATTER", "batter", 0},
    [LIX_CUBER] = {"CUBER", "cuber", 0},
    [LIX_WRAPS_X] = {"TORUS_X", "a map that wraps horizontally (TORUS_X)", 0},
    [LIX_WRAPS_Y] = {"TORUS_Y", "a map that wraps vertically (TORUS_Y)", 0},
    [LIX_PLAYERS] = {"INTENDED_NUMBER_OF_PLAYERS", "several players", 1},
    [LIX_FLINGERS] = {.name = "flingers"},
};

struct lix_parser {
    struct level *level;
    const struct lem_lix_settings *settings;
    struct lix_library library;
    struct lix_bitmap terrain;
    struct lix_placements tiles, gadgets, members;
    char group[sizeof "Group-" + 255]; /* the name of the one being defined, or empty */
    unsigned long group_line, placed;
    unsigned long used_on[LIX_FEATURE_COUNT]; /* a line, or 0 */
    bool has_english_title, has_replay;
};

bool lem_lix_sniff(struct input *input)
{
    struct error ignored;
    enum { BLANK_LINES = 10000 };
    struct bt_line line = {0};
    char first = '\0';
    struct bt_input_mark mark = bt_input_mark(input);
    while (!first && line.number <= BLANK_LINES && input_line(input, &line, &ignored) == READ_OK)
        first = *bt_text_skip_blanks(line.text);
    bt_input_rewind(input, mark);
    return first && strchr("$#:", first);
}

static int text_length(const struct lix_line *line)
{
    return (int)(bt_text_trim_blanks(line->rest, line->rest + strlen(line->rest)) - line->rest);
}

static bool set_text(char **text, const struct lix_line *line, struct error *error)
{
    if (!text_length(line))
        return true;
    free(*text);
    return (*text = strndup(line->rest, (size_t)text_length(line))) || FAIL_MEMORY(error);
}

static bool begin_group(struct lix_parser *parser, const struct lix_line *line, struct error *error)
{
    if (*parser->group)
        return FAIL(error, "the group of line %lu has not ended", parser->group_line);
    parser->group_line = line->whole.number;
    parser->members.count = 0;
    snprintf(parser->group, sizeof parser->group, "Group-%.*s", MIN(text_length(line), 255),
             line->rest);
    return true;
}

static bool end_group(struct lix_parser *parser, struct error *error)
{
    bool ok = *parser->group
                  ? lem_lix_add_group(&parser->library, parser->group, &parser->members, error)
                  : FAIL(error, "no group has begun");
    *parser->group = '\0';
    return ok;
}

static bool read_text(struct lix_parser *parser, const struct lix_line *line, struct error *error)
{
    if (strcmp(line->key, "BEGIN_TILE_GROUP") == 0)
        return begin_group(parser, line, error);
    if (strcmp(line->key, "END_TILE_GROUP") == 0)
        return end_group(parser, error);
    if (strcmp(line->key, "AUTHOR") == 0)
        return set_text(&parser->level->author, line, error);
    bool is_english = strcmp(line->key, "ENGLISH") == 0 && text_length(line);
    parser->has_english_title |= is_english;
    if (is_english || (strcmp(line->key, "GERMAN") == 0 && !parser->has_english_title))
        return set_text(&parser->level->title, line, error);
    return true;
}

static bool read_in_range(struct lix_line *line, int *number, int least, int most,
                          struct error *error)
{
    const struct lix_line start = *line;
    return lem_lix_line_number(line, number, error) &&
           ((*number >= least && *number <= most) ||
            FAIL_LIX(error, &start, "#%s must be from %d to %d", line->key, least, most));
}

/* The skill that a key gives, or -1. Of the two kinds of exploder, Lix too keeps the last. */
static int skill_of(const char *key)
{
    if (strcasecmp(key, "EXPLODER") == 0 || strcasecmp(key, "IMPLODER") == 0 ||
        strcasecmp(key, "EXPLODER2") == 0)
        return SKILL_BOMBER;
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        if (strcasecmp(key, lem_skill_name(skill)) == 0)
            return (int)skill;
    return -1;
}

static bool read_setting(struct lix_parser *parser, struct lix_line *line, struct error *error)
{
    struct level *level = parser->level;
    const struct {
        const char *key;
        int *number, least, most;
    } rows[] = {
        {"SIZE_X", &parser->terrain.width, 2, LIX_SIDE_LIMIT},
        {"SIZE_Y", &parser->terrain.height, 2, LIX_SIDE_LIMIT},
        {"INITIAL", &level->lemmings, 0, LEMMING_LIMIT},
        {"REQUIRED", &level->target, 0, LEMMING_LIMIT},
        {"SPAWN_INTERVAL", &level->spawn_interval, 0, LIX_NUMBER_LIMIT},
    };
    int number, skill = skill_of(line->key);
    if (skill >= 0)
        return read_in_range(line, &level->skills[skill], -1, LIX_NUMBER_LIMIT, error);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (strcmp(line->key, rows[i].key) == 0)
            return read_in_range(line, rows[i].number, rows[i].least, rows[i].most, error);
    if (strcmp(line->key, "RATE") == 0) { /* the classic game's release rate, in old files */
        if (!read_in_range(line, &number, 0, 99, error))
            return false;
        level->spawn_interval = 4 + (99 - number) / 2;
    }
    for (enum lix_feature feature = 0; feature < LIX_FEATURE_COUNT; feature++) {
        if (!features[feature].key || strcasecmp(line->key, features[feature].key) != 0)
            continue;
        if (!read_in_range(line, &number, feature < LIX_OTHER_SKILLS ? -1 : 0, LIX_NUMBER_LIMIT,
                           error))
            return false;
        parser->used_on[feature] =
            number < 0 || number > features[feature].most ? line->whole.number : 0;
    }
    return true;
}

static bool read_flags(struct lix_placement *placement, struct lix_line *line, struct error *error)
{
    for (; *(line->rest = bt_text_skip_blanks(line->rest)); line->rest++) {
        switch (*line->rest) {
        case 'f': placement->flipped = !placement->flipped; break;
        case 'r': placement->turns = (placement->turns + 1) % 4; break;
        case 'd': placement->erases = !placement->erases; break;
        case 'n': placement->only_into_air = !placement->only_into_air; break;
        default:
            return FAIL_LIX(error, line, "a tile's flags are f, r, d and n, not %s",
                            bt_character_name(*line->rest).text);
        }
    }
    return true;
}

static bool read_placement(struct lix_parser *parser, struct lix_line *line, struct error *error)
{
    struct lix_placement placement = {.line = line->whole.number};
    if (++parser->placed > PLACEMENT_LIMIT)
        return FAIL(error, "a level may place %d tiles", PLACEMENT_LIMIT);
    if (!lem_lix_line_number(line, &placement.x, error) ||
        !lem_lix_line_number(line, &placement.y, error) || !read_flags(&placement, line, error) ||
        !(placement.tile = lem_lix_tile(&parser->library, line->key, error)))
        return false;
    if (placement.tile->kind == LIX_FLINGER && !parser->used_on[LIX_FLINGERS])
        parser->used_on[LIX_FLINGERS] = placement.line;
    struct lix_placements *list = placement.tile->kind != LIX_TERRAIN ? &parser->gadgets
                                  : *parser->group                    ? &parser->members
                                                                      : &parser->tiles;
    if (!RESERVE(list->items, list->capacity, list->count + 1, error))
        return false;
    list->items[list->count++] = placement;
    return true;
}

static void warn_of_replay(struct lix_parser *parser, const struct lix_line *line)
{
    struct error warning;
    bt_error_set_at(&warning, input_name(line->input), line->whole.number, 0,
                    "dropped a replay's assignments, which are timed for Lix's physics");
    if (!parser->has_replay)
        parser->settings->warn(&warning);
    parser->has_replay = true;
}

/* Like Lix, this skips the lines that it does not know. */
static bool read_line(struct lix_parser *parser, struct lix_line *line, struct error *error)
{
    switch (line->type) {
    case '$': return read_text(parser, line, error);
    case '#': return read_setting(parser, line, error);
    case ':': return read_placement(parser, line, error);
    case '!': warn_of_replay(parser, line); return true;
    default: return true;
    }
}

static bool read_lines(struct lix_parser *parser, struct input *input, struct error *error)
{
    struct lix_line line;
    enum read_result result;
    while ((result = lem_lix_line_read(&line, input, error)) == READ_OK) {
        if (!read_line(parser, &line, error)) {
            bt_error_locate(error, input_name(input), line.whole.number, 0);
            return false;
        }
    }
    return result == READ_END &&
           (!*parser->group ||
            FAIL_AT(error, input_name(input), parser->group_line, 0, "this group never ends"));
}

static bool check_features(const struct lix_parser *parser, const char *file, struct error *error)
{
    char list[300] = "";
    unsigned long line = 0;
    for (enum lix_feature feature = 0; feature < LIX_FEATURE_COUNT; feature++) {
        if (!parser->used_on[feature])
            continue;
        size_t length = strlen(list);
        bool is_skill = feature < LIX_OTHER_SKILLS;
        const char *before = length ? (is_skill ? ", " : "; ") : (is_skill ? "other skills: " : "");
        snprintf(list + length, sizeof list - length, "%s%s", before, features[feature].name);
        line = line ? MIN(line, parser->used_on[feature]) : parser->used_on[feature];
    }
    if (!line)
        return true;
    if (!parser->settings->drop)
        return FAIL_AT(error, file, line, 0, "cannot play %s (--drop leaves that out)", list);
    struct error warning;
    bt_error_set_at(&warning, file, line, 0, "dropped %s", list);
    parser->settings->warn(&warning);
    return true;
}

/* A square of four pixels is steel if any is, and else earth if any is, so no thin floor is lost.
 */
static bool put_terrain(const struct lix_bitmap *terrain, struct lem_map *map, struct error *error)
{
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            const uint8_t *upper = &terrain->pixels[2 * y * terrain->width + 2 * x];
            const uint8_t *lower = upper + terrain->width;
            uint8_t left = MAX(upper[0], lower[0]), right = MAX(upper[1], lower[1]);
            if (!lem_map_put(map, x, y, MAX(left, right), error))
                return false;
        }
    }
    return true;
}

/* Still in Lix's pixels. */
static struct box trigger_of(const struct lix_parser *parser, const struct lix_placement *placement)
{
    const struct lix_bitmap *terrain = &parser->terrain;
    struct box box = placement->tile->trigger.box;
    box.x += placement->x;
    box.y += placement->y + 2; /* Lix tests the point just above the floor, and we its top pixel. */
    box.x = terrain->wraps_x ? floor_modulo(box.x, terrain->width) : box.x;
    box.y = terrain->wraps_y ? floor_modulo(box.y, terrain->height) : box.y;
    return box;
}

/* The pixels of ours in which a foot may be in the area. In Lix it is always in an even column. */
static struct box halve(struct box box)
{
    int64_t left = floor_divide(box.x + 1, 2), top = floor_divide(box.y, 2);
    return (struct box){left, top, floor_divide(box.x + box.width + 1, 2) - left,
                        box.height ? floor_divide(box.y + box.height + 1, 2) - top : 0};
}

static bool add_entrances(const struct lix_parser *parser, struct lem_map *map, const char *file,
                          struct error *error)
{
    for (size_t i = 0; i < parser->gadgets.count; i++) {
        const struct lix_placement *hatch = &parser->gadgets.items[i];
        if (hatch->tile->kind != LIX_HATCH)
            continue;
        struct box box = trigger_of(parser, hatch);
        bool left = hatch->turns % 2;
        int x =
            (int)floor_divide(box.x, 2); /* Facing left, the foot is in the other of two columns. */
        struct lem_entrance entrance = {x - (left && x > 0), (int)floor_divide(box.y, 2),
                                        left ? -1 : 1};
        if (!box_contains(map_box(map), entrance.x, entrance.y))
            return FAIL_AT(error, file, hatch->line, 0, "this hatch is off the map");
        /* A hatch that stands on a floor would start its lemmings a little under it. */
        for (int lifted = 0; lifted < HATCH_LIFT && entrance.y > 0 &&
                             lem_material_at(map, entrance.x, entrance.y - 1) != LEM_AIR;
             lifted++)
            entrance.y--;
        if (!lem_map_add_entrance(map, entrance, error))
            return false;
    }
    return map->entrance_count || FAIL(error, "this is no level of Lix, or one that has no hatch");
}

static bool add_zones(const struct lix_parser *parser, struct lem_map *map, enum zone_kind kind,
                      struct error *error)
{
    for (size_t i = 0; i < parser->gadgets.count; i++) {
        const struct lix_placement *gadget = &parser->gadgets.items[i];
        struct lem_zone zone = gadget->tile->trigger;
        zone.box = box_intersection(halve(trigger_of(parser, gadget)), map_box(map));
        if (gadget->tile->kind == LIX_ZONE && zone.kind == kind && zone.box.width &&
            !lem_map_add_zone(map, zone, error))
            return false;
    }
    return true;
}

static int by_row(const void *first, const void *second)
{
    const struct box *a = &((const struct lem_zone *)first)->box,
                     *b = &((const struct lem_zone *)second)->box;
    int64_t order = a->y != b->y             ? a->y - b->y
                    : a->height != b->height ? a->height - b->height
                                             : a->x - b->x;
    return (int)order;
}

/* Water and fire are laid as rows of tiles. This makes one zone of each row, from `first` on. */
static void join_rows(struct lem_map *map, size_t first)
{
    if (first == map->zone_count)
        return;
    struct lem_zone *last = &map->zones[first];
    qsort(last, map->zone_count - first, sizeof *last, by_row);
    for (const struct lem_zone *next = last + 1; next < map->zones + map->zone_count; next++) {
        if (next->box.y == last->box.y && next->box.height == last->box.height &&
            next->box.x <= last->box.x + last->box.width)
            last->box = box_union(last->box, next->box);
        else
            *++last = *next;
    }
    map->zone_count = (size_t)(last + 1 - map->zones);
}

static bool build_map(struct lix_parser *parser, const char *file, struct error *error)
{
    struct lem_map *map = &parser->level->map;
    parser->terrain.wraps_x = parser->used_on[LIX_WRAPS_X];
    parser->terrain.wraps_y = parser->used_on[LIX_WRAPS_Y];
    map->width = parser->terrain.width / 2;
    map->height = parser->terrain.height / 2;
    bool ok = lem_map_begin(map, error) &&
              lem_lix_draw(&parser->library, &parser->terrain, 0, 0, parser->tiles, error) &&
              put_terrain(&parser->terrain, map, error);
    for (size_t i = 0; ok && i < MAP_ZONE_KINDS; i++) {
        enum zone_kind kind = lem_map_zone_kinds[i];
        size_t first = map->zone_count;
        ok = add_zones(parser, map, kind, error);
        if (kind == ZONE_WATER || kind == ZONE_FIRE)
            join_rows(map, first);
    }
    return ok && lem_map_finish(map, error) && add_entrances(parser, map, file, error);
}

/* Lix corrects these numbers in the same way. */
static void settle_counts(struct level *level)
{
    level->lemmings = MAX(level->lemmings, 1);
    level->target = MAX(1, MIN(level->target, level->lemmings));
    level->spawn_interval = MAX(1, MIN(level->spawn_interval, 96));
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        if (level->skills[skill] < 0)
            level->skills[skill] = UNLIMITED_SKILL;
    level->time_limit =
        (int)MAX(LIX_TIME_LIMIT, 2 * level_release_frame(level, level->lemmings - 1));
}

bool lem_lix_read(struct level *level, struct input *input, const struct lem_lix_settings *settings,
                  struct error *error)
{
    struct lix_parser parser = {.level = level,
                                .settings = settings,
                                .library.folders = settings->folders,
                                .terrain = {.width = 640, .height = 400}};
    level->lemmings = level->target = 20;
    level->spawn_interval = 32;
    bool ok = read_lines(&parser, input, error) &&
              check_features(&parser, input_name(input), error) &&
              build_map(&parser, input_name(input), error);
    settle_counts(level);
    lem_lix_library_clear(&parser.library);
    free(parser.terrain.pixels);
    free(parser.tiles.items);
    free(parser.gadgets.items);
    free(parser.members.items);
    return ok;
}
