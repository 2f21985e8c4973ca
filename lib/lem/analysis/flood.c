#include <stdlib.h>

#include "base/memory.h"
#include "lem/analysis/moves.h"
#include "lem/analysis/sandfall.h"
#include "lem/level/stencil.h"
#include "lem/sim/sand.h"

enum { CLOCK_FACE = 32 }; /* more frames than any move takes */

struct arrival {
    enum pose pose;
    struct party party;
};

struct arrivals {
    struct arrival *items;
    size_t count, capacity;
};

struct flood {
    struct scene scene; /* A race borrows the layers of its course. */
    struct survey *survey;
    struct arrivals next_round;
    struct arrivals later[CLOCK_FACE]; /* in a timed race, by the frame in which they are due */
    int round, clock, last_due, exit_frames;
    bool landed, out_of_memory;
    bool sand_at_rest; /* The map has sand, and nothing that could move it has been found. */
};

bool lem_survey_init(struct survey *survey, const struct level *level, int work,
                     struct error *error)
{
    const struct level_map *map = &level->map;
    *survey = (struct survey){.level = level, .work = work};
    if (!lem_layer_init(&survey->exits, map->width, map->height, error) ||
        !lem_layer_init_copy(&survey->deadly, &map->zoned, error))
        return false;
    lem_layer_erase(&survey->deadly, map_box(map));
    struct stencil exits = {0}, hazards = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < map->zone_count; i++) {
        const struct zone *zone = &map->zones[i];
        if (!zone->busy_frames) /* Any other trap may be busy. */
            ok = lem_stencil_add(zone->kind == ZONE_EXIT ? &exits : &hazards, zone->box, error);
    }
    /* Where zones overlap, an exit prevails. */
    ok = ok && lem_stencil_fill(&hazards, &survey->deadly, error) &&
         lem_stencil_erase(&exits, &survey->deadly, error) &&
         lem_stencil_fill(&exits, &survey->exits, error);
    lem_stencil_clear(&exits);
    lem_stencil_clear(&hazards);
    return ok;
}

void lem_survey_clear(struct survey *survey)
{
    lem_layer_free(&survey->exits);
    lem_layer_free(&survey->deadly);
}

static bool init_scene(struct scene *scene, const struct level_map *map, struct error *error)
{
    scene->steel = map->steel;
    scene->zoned = map->zoned;
    scene->has_sand = lem_map_has_sand(map);
    if (!lem_ledger_init(&scene->ledger, map->width, map->height, error))
        return false;
    if (!scene->rules.course)
        return lem_layer_init_copy(&scene->maybe_solid, &map->solid, error) &&
               lem_layer_init_copy(&scene->surely_solid, &map->solid, error) &&
               lem_layer_init(&scene->covered, map->width, map->height, error);
    const struct scene *course = &scene->rules.course->scene;
    scene->maybe_solid = course->maybe_solid;
    scene->surely_solid = course->surely_solid;
    scene->covered = course->covered;
    return true;
}

/* From now on any grain may be gone, and any pixel that one could get to may be solid. */
static void loosen_sand(struct flood *flood)
{
    const struct level_map *map = &flood->survey->level->map;
    bool can_cut = flood->scene.rules.skills & TERRAIN_SKILLS & ~SKILL_BIT(SKILL_BUILDER);
    struct layer range = {0};
    struct error ignored;
    flood->sand_at_rest = false;
    flood->out_of_memory |= !lem_sand_range(&range, map, can_cut, &ignored);
    for (int x = 0; range.origin && x < map->width; x++) {
        for (int y = 0; y < map->height; y += STRIP) {
            lem_flood_cut(flood, x, y, layer_column(&map->sand, x, y, STRIP));
            lem_flood_lay(flood, x, y, layer_column(&range, x, y, STRIP));
        }
    }
    lem_layer_free(&range);
}

struct flood *lem_flood_new(struct survey *survey, struct flood_rules rules, struct error *error)
{
    struct flood *flood = bt_allocate(1, sizeof *flood, error);
    if (!flood)
        return NULL;
    *flood =
        (struct flood){.scene = {flood, .rules = rules}, .survey = survey, .exit_frames = NEVER};
    const struct level_map *map = &survey->level->map;
    if (!init_scene(&flood->scene, map, error)) {
        lem_flood_free(flood);
        return NULL;
    }
    flood->sand_at_rest = !rules.course && lem_map_has_sand(map);
    if (flood->sand_at_rest && !lem_sand_is_stable(&map->sand, &map->solid))
        loosen_sand(flood);
    return flood;
}

void lem_flood_free(struct flood *flood)
{
    if (!flood)
        return;
    if (!flood->scene.rules.course) {
        lem_layer_free(&flood->scene.maybe_solid);
        lem_layer_free(&flood->scene.surely_solid);
        lem_layer_free(&flood->scene.covered);
    }
    lem_ledger_clear(&flood->scene.ledger);
    for (int i = 0; i < CLOCK_FACE; i++)
        free(flood->later[i].items);
    free(flood->next_round.items);
    free(flood);
}

static void put_off(struct flood *flood, struct arrivals *list, enum pose pose, struct party party)
{
    struct error ignored;
    if (RESERVE(list->items, list->capacity, list->count + 1, &ignored))
        list->items[list->count++] = (struct arrival){pose, party};
    else
        flood->out_of_memory = true;
}

static void admit(struct flood *flood, struct arrivals *list)
{
    for (size_t i = 0; i < list->count; i++)
        lem_ledger_add(&flood->scene.ledger, list->items[i].pose, list->items[i].party,
                       flood->clock);
    list->count = 0;
}

static uint32_t in_layer(const struct layer *layer, struct party party)
{
    return party.who & (uint32_t)layer_column(layer, party.x, party.y, STRIP);
}

/* Returns those who are in an exit. */
static uint32_t try_exits(struct flood *flood, struct party party)
{
    uint32_t saved = in_layer(&flood->survey->exits, party);
    if (saved)
        flood->exit_frames = MIN(flood->exit_frames, flood->clock + party.frames);
    return saved;
}

void lem_flood_enter(struct flood *flood, enum pose pose, struct party party)
{
    if (pose == POSE_WALK) {
        flood->landed = true;
        party.who &= ~try_exits(flood, party);
    }
    if (party.frames && flood->scene.rules.timed) {
        int due = flood->clock + party.frames;
        put_off(flood, &flood->later[due % CLOCK_FACE], pose, party);
        flood->last_due = MAX(flood->last_due, due);
    } else {
        lem_ledger_add(&flood->scene.ledger, pose, party, flood->clock);
    }
}

void lem_flood_offer(struct flood *flood, enum skill skill, enum pose pose, struct party party)
{
    if (!(flood->scene.rules.skills & SKILL_BIT(skill)))
        return;
    party = ledger_new(&flood->scene.ledger, pose, party);
    if (party.who && flood->scene.rules.rationed & SKILL_BIT(skill))
        put_off(flood, &flood->next_round, pose, party);
    else if (party.who)
        lem_flood_enter(flood, pose, party);
}

static void cover(struct flood *flood, struct party party)
{
    lem_layer_toggle_column(&flood->scene.covered, party.x, party.y, party.who);
    party.facing = 1;
    if (!flood->scene.rules.no_blasts) /* A fuse may run out anywhere. */
        lem_flood_offer(flood, SKILL_BOMBER, POSE_BLAST, party);
}

uint32_t lem_flood_pass(struct flood *flood, struct party party, bool may_exit)
{
    uint32_t covered = in_layer(&flood->scene.covered, party);
    if (flood->scene.rules.course)
        party.who = covered;
    else
        cover(flood, only(party, ~covered));
    if (may_exit)
        try_exits(flood, party);
    return party.who & ~in_layer(&flood->survey->deadly, party);
}

void lem_flood_add_entrance(struct flood *flood, const struct frame_entrance *entrance)
{
    struct party party = {1, entrance->x, entrance->y, (int16_t)entrance->facing, 0};
    lem_flood_pass(flood, party, false); /* No one dies yet: the first fall may skip this pixel. */
    lem_flood_enter(flood, POSE_FALL, party);
}

static void change_pixels(struct flood *flood, struct layer *layer, int x, int y, uint64_t pixels)
{
    if (!pixels || flood->scene.rules.course)
        return;
    lem_layer_toggle_column(layer, x, y, pixels);
    lem_ledger_stir(&flood->scene.ledger, x, y + __builtin_ctzll(pixels),
                    y + 63 - __builtin_clzll(pixels));
    if (flood->sand_at_rest && lem_sand_is_near(&flood->survey->level->map, x, y, pixels))
        loosen_sand(flood);
}

void lem_flood_cut(struct flood *flood, int x, int y, uint64_t pixels)
{
    struct layer *solid = &flood->scene.surely_solid;
    change_pixels(flood, solid, x, y,
                  pixels & layer_column(solid, x, y, LAYER_WINDOW) &
                      ~layer_column(&flood->scene.steel, x, y, LAYER_WINDOW));
}

void lem_flood_lay(struct flood *flood, int x, int y, uint64_t pixels)
{
    struct layer *solid = &flood->scene.maybe_solid;
    change_pixels(flood, solid, x, y, pixels & ~layer_column(solid, x, y, LAYER_WINDOW));
}

/* Returns false if there is nothing left to do up to that round. */
static bool advance(struct flood *flood, int last_round)
{
    enum pose pose;
    struct party party;
    int clock;
    if (lem_ledger_take(&flood->scene.ledger, &pose, &party, &clock)) {
        if (!flood->scene.rules.timed)
            flood->clock = clock;
        lem_pose_move(&flood->scene, pose, party);
        flood->survey->gave_up = --flood->survey->work < 0;
    } else if (flood->clock < flood->last_due && flood->clock + 1 < flood->exit_frames) {
        admit(flood, &flood->later[++flood->clock % CLOCK_FACE]);
    } else if (flood->next_round.count && flood->round < last_round) {
        flood->round++;
        admit(flood, &flood->next_round);
    } else {
        return false;
    }
    return true;
}

bool lem_flood_run(struct flood *flood, int last_round, bool until_exit, struct error *error)
{
    while (!flood->out_of_memory && !flood->scene.ledger.out_of_memory) {
        flood->survey->gave_up |= flood->scene.ledger.too_large;
        if (flood->survey->gave_up || (until_exit && flood->exit_frames != NEVER) ||
            !advance(flood, last_round))
            return true;
    }
    return FAIL_MEMORY(error);
}

int lem_flood_round(const struct flood *flood)
{
    return flood->round;
}

int lem_flood_rounds_done(const struct flood *flood)
{
    if (ledger_is_busy(&flood->scene.ledger))
        return flood->round - 1;
    return flood->next_round.count ? flood->round : INT_MAX;
}

bool lem_flood_covers(const struct flood *flood, int x, int y)
{
    return layer_get(&flood->scene.covered, x, y);
}

bool lem_flood_has_landed(const struct flood *flood)
{
    return flood->landed;
}

int lem_flood_exit_frames(const struct flood *flood)
{
    return flood->exit_frames;
}
