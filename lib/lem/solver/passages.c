/* Finds the passages of a compass. */
#include <limits.h>

#include "base/memory.h"
#include "lem/sim/measures.h"
#include "lem/solver/compass.h"

enum {
    SAFE_DROP = FALL_SPEED * (SAFE_FALL_FRAMES + 1),
    TURN_COST = SKILL_COST,
};

struct survey {
    struct compass *compass;
    struct lem_world world;
    int width, height; /* of a cell */
    bool failed;
    struct error *error;
};

static void add_passage(struct survey *survey, int from, int to, int skill, int cost)
{
    struct compass *compass = survey->compass;
    if (survey->failed || from == to || (skill < SKILL_COUNT && !compass->level->skills[skill]))
        return;
    struct passage passage = {from, compass->first[to], (uint16_t)MIN(cost, UINT16_MAX),
                              (uint8_t)skill};
    const struct passage *latest = passage.next ? &compass->passages[passage.next] : NULL;
    if (latest && latest->from == from && latest->needs == passage.needs && latest->cost <= cost)
        return;
    size_t index = ++compass->passage_count;
    survey->failed =
        !RESERVE(compass->passages, compass->passage_capacity, index + 1, survey->error);
    if (survey->failed)
        return;
    compass->passages[index] = passage;
    compass->first[to] = (int)index;
}

/* A fall that kills needs a floater, or some work to shorten it. */
static void add_drop(struct survey *survey, int from, int to, int height)
{
    if (height <= SAFE_DROP) {
        add_passage(survey, from, to, NEEDS_NOTHING, 1);
        return;
    }
    add_passage(survey, from, to, SKILL_FLOATER, SKILL_COST / 2);
    add_passage(survey, from, to, NEEDS_SOME_WORK,
                2 * SKILL_COST + (height - SAFE_DROP) * SKILL_COST / BRICKS);
}

/* Follows a walker until it turns, or walks in another place. Says whether it turned. */
static bool add_walk(struct survey *survey, struct lem_lemming lemming)
{
    const struct lem_lemming start = lemming;
    int from = compass_place_of(survey->compass, &start), to;
    do {
        lem_lemming_update(&lemming, &survey->world);
        to = compass_place_of(survey->compass, &lemming);
    } while (!lemming.fate && (lemming.state != STATE_WALK || to == from) &&
             lemming.facing == start.facing);
    bool on_trap = !lemming.fate && layer_get(&survey->world.map->zoned, lemming.x, lemming.y);
    if (lemming.fate == FATE_SPLAT && !lemming.climber)
        add_drop(survey, from, to, lemming.y - start.y);
    else if (lemming.fate <= FATE_SAVED && lemming.climber)
        add_passage(survey, from, to, SKILL_CLIMBER, SKILL_COST / 2);
    else if (lemming.fate <= FATE_SAVED)
        add_passage(survey, from, to, NEEDS_NOTHING, on_trap ? SKILL_COST : survey->width);
    return lemming.facing != start.facing;
}

/* From the first floor in each cell of a column of pixels. */
static void add_walks(struct survey *survey, int x)
{
    const struct lem_layer *solid = &survey->world.solid;
    for (int y = 0; y < solid->height; y |= survey->height - 1) {
        y = lem_layer_next_row(solid, x, lem_layer_next_row(solid, x, y, false), true);
        for (int8_t facing = -1; y < solid->height && facing <= 1; facing += 2) {
            struct lem_lemming walker = {.x = (int16_t)x, .y = (int16_t)y, .facing = facing};
            if (add_walk(survey, walker) && survey->compass->level->skills[SKILL_CLIMBER]) {
                walker.climber = true;
                add_walk(survey, walker);
            }
        }
    }
}

static bool any_in(const struct lem_layer *layer, int x, int other_x, int top, int bottom)
{
    for (int column = MIN(x, other_x); column <= MAX(x, other_x); column++)
        if (column >= 0 && column < layer->width &&
            layer_column(layer, column, top, MIN(bottom - top + 1, LAYER_WINDOW)))
            return true;
    return false;
}

static bool is_deadly(const struct survey *survey, int x, int y)
{
    const struct lem_map *map = survey->world.map;
    if (!box_contains(map_box(map), x, y))
        return true;
    if (!layer_get(&map->zoned, x, y))
        return false;
    for (size_t i = 0; i < map->zone_count && map->zones[i].kind == ZONE_EXIT; i++)
        if (box_contains(map->zones[i].box, x, y))
            return false;
    return true;
}

/* From (x, y) to the next cell `across` and `down`. A job costs most at its start. */
static void add_cut(struct survey *survey, int x, int y, int facing, enum skill skill, int across,
                    int down)
{
    const struct lem_world *world = &survey->world;
    int from = compass_place(survey->compass, x, y, facing);
    int to_x = x + facing * across * survey->width, to_y = y + down * survey->height;
    int top = across ? y - STEP_HEIGHT : y - 1, bottom = to_y - 1;
    if (is_deadly(survey, to_x, to_y) || any_in(&world->map->steel, x, to_x, top, bottom) ||
        !any_in(&world->solid, x, to_x, top, bottom))
        return;
    int length = across ? survey->width : survey->height;
    bool under_way = world_solid(world, x, y - survey->height) && world_solid(world, x, y - 1);
    int cost = skill == SKILL_BOMBER ? length * SKILL_COST / BLAST_WIDTH
                                     : 2 * length + (under_way ? 0 : SKILL_COST);
    add_passage(survey, from, compass_place(survey->compass, to_x, to_y, facing), skill, cost);
}

static void add_fall(struct survey *survey, int x, int y, int facing)
{
    const struct lem_map *map = survey->world.map;
    int from = compass_place(survey->compass, x, y, facing);
    int floor = lem_layer_next_row(&map->solid, x, y, true);
    if (floor < map->height &&
        !is_deadly(survey, x, MIN(floor, lem_layer_next_row(&map->zoned, x, y, true))))
        add_drop(survey, from, compass_place(survey->compass, x, floor, facing), floor - y);
}

/* (x, y) is in the middle of a cell's last row. */
static void add_jobs(struct survey *survey, int x, int y, int facing)
{
    const struct lem_world *world = &survey->world;
    int from = compass_place(survey->compass, x, y, facing);
    int ahead = x + facing * survey->width, above = y - survey->height;
    add_passage(survey, from, from ^ 1, NEEDS_SOME_WORK, TURN_COST);
    if (!world_solid(world, x, y))
        add_fall(survey, x, y, facing);
    if (!is_deadly(survey, ahead, above) &&
        !any_in(&world->solid, x + facing, ahead, above - 2, above - 1))
        add_passage(
            survey, from, compass_place(survey->compass, ahead, above, facing), SKILL_BUILDER,
            survey->height * SKILL_COST / BRICKS + (world_solid(world, x, y) ? SKILL_COST / 2 : 0));
    add_cut(survey, x, y, facing, SKILL_BASHER, 1, 0);
    add_cut(survey, x, y, facing, SKILL_MINER, 1, 1);
    add_cut(survey, x, y, facing, SKILL_DIGGER, 0, 1);
    add_cut(survey, x, y, facing, SKILL_BOMBER, 1, 0);
    add_cut(survey, x, y, facing, SKILL_BOMBER, 0, 1);
}

bool lem_compass_find_passages(struct compass *compass, struct error *error)
{
    const struct lem_map *map = &compass->level->map;
    struct survey survey = {.compass = compass,
                            .width = 2 << compass->shift,
                            .height = 1 << compass->shift,
                            .error = error};
    survey.failed = !lem_world_init(&survey.world, map, error);
    for (size_t i = 0; !survey.failed && i < map->zone_count; i++)
        if (map->zones[i].busy_frames) /* A crowd can get past. */
            survey.world.ready_at[i] = INT_MAX;
    for (int x = 0; !survey.failed && x < map->width; x += survey.width / 4)
        add_walks(&survey, x);
    for (int x = survey.width / 2; !survey.failed && x < map->width; x += survey.width) {
        for (int y = survey.height - 1; y < map->height; y += survey.height) {
            add_jobs(&survey, x, y, -1);
            add_jobs(&survey, x, y, 1);
        }
    }
    lem_world_clear(&survey.world);
    return !survey.failed;
}
