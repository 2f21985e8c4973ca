#include "lem/analysis/links.h"

#include <stdlib.h>

#include "base/memory.h"
#include "lem/analysis/context.h"
#include "lem/sim/lemming.h"

enum {
    SPOT_LIMIT = 1 << 13, /* On a map with more floor, jobs are tried only at some of it. */
    BRIDGE_LIMIT = 8,     /* builders */
    WORK_LIMIT = 1 << 28, /* updates */
};

struct link_finder {
    const struct level *level;
    const struct regions *regions;
    struct links *links;
    struct lem_world world;
    int64_t work;
};

/* All ways that take no skill share a key. */
static struct map_key key_of(struct link link, int by)
{
    uint64_t from =
        link.from == NO_REGION ? ~((uint64_t)link.x << 32 | (uint64_t)link.y) : (uint64_t)link.from;
    return (struct map_key){from, (uint64_t)link.to << 8 | (uint64_t)MIN(by, BY_WALKING)};
}

static bool add_link(struct links *links, struct link link, struct error *error)
{
    struct map_key key = key_of(link, link.by);
    uint64_t place;
    if (bt_map_get(&links->places, key_of(link, BY_WALKING), &place) ||
        bt_map_get(&links->places, key, &place)) {
        if (link.count < links->items[place].count)
            links->items[place] = link;
        return true;
    }
    if (!RESERVE(links->items, links->capacity, links->count + 1, error) ||
        !bt_map_put(&links->places, key, links->count, error))
        return false;
    links->items[links->count++] = link;
    return true;
}

static bool assign_skill(struct link_finder *finder, struct lem_lemming *lemming, struct link *link)
{
    enum skill skill = (enum skill)link->by;
    if (link->count >= MIN(finder->level->skills[skill], BRIDGE_LIMIT) ||
        lem_lemming_consider(lemming, &finder->world, skill) != VERDICT_TAKEN)
        return false;
    lem_lemming_assign(lemming, &finder->world, skill, 0);
    link->count++;
    return true;
}

/* Fills in where the lemming comes to walk, and says whether that is somewhere new. A builder that
 * shrugs is left in `*shrugger`. */
static bool follow(struct link_finder *finder, struct lem_lemming lemming, struct link *link,
                   struct lem_lemming *shrugger)
{
    for (int turns = 0; turns < 3; finder->work++) {
        int8_t facing = lemming.facing;
        lem_lemming_update(&lemming, &finder->world);
        turns += lemming.facing != facing;
        if (lemming.fate == FATE_BOMB) /* Another takes its place. */
            lemming = (struct lem_lemming){
                .x = lemming.x, .y = lemming.y, .facing = lemming.facing, .state = STATE_FALL};
        if (lemming.fate) {
            link->to = TO_EXIT;
            return lemming.fate == FATE_SAVED;
        }
        if (lemming.state == STATE_FALL && link->by == BY_WALKING)
            link->by = BY_FALLING;
        if (lemming.state == STATE_SHRUG)
            *shrugger = lemming;
        const struct floor *floor = lem_regions_floor_at(finder->regions, lemming.x, lemming.y);
        if (floor && lemming.state == STATE_WALK &&
            world_solid(&finder->world, floor->x, floor->y)) {
            link->to = floor->region;
            return link->to != link->from;
        }
    }
    return false;
}

/* A bridge is made longer until it leads somewhere. */
static bool simulate_edge(struct link_finder *finder, struct lem_lemming lemming, struct link *link)
{
    while (link->by >= SKILL_COUNT || assign_skill(finder, &lemming, link)) {
        struct lem_lemming shrugger = {0};
        if (follow(finder, lemming, link, &shrugger))
            return true;
        if (shrugger.state != STATE_SHRUG)
            break;
        lemming = shrugger;
    }
    return false;
}

static bool try_edge(struct link_finder *finder, struct link link, struct error *error)
{
    struct lem_lemming lemming = {.x = (int16_t)link.x,
                                  .y = (int16_t)link.y,
                                  .facing = (int8_t)link.facing,
                                  .state = link.from == NO_REGION ? STATE_FALL : STATE_WALK};
    bool found = simulate_edge(finder, lemming, &link);
    lem_world_rewind(&finder->world, 0);
    if (finder->world.out_of_memory)
        return FAIL_MEMORY(error);
    if (finder->work > WORK_LIMIT)
        return FAIL(error, "the map is too large to link its regions");
    return !found || add_link(finder->links, link, error);
}

static bool try_floor(struct link_finder *finder, const struct floor *floor, int by,
                      struct error *error)
{
    const struct region *region = &finder->regions->items[floor->region];
    struct link link = {floor->region, TO_EXIT, by, 0, floor->x, floor->y, 1};
    if (floor->in_exit)
        return by != BY_WALKING || add_link(finder->links, link, error);
    int stride = 1 + (int)(finder->regions->floor_count / SPOT_LIMIT);
    bool is_job_spot = TERRAIN_SKILLS & SKILL_BIT(by) && floor->x % stride == 0;
    for (link.facing = -1; link.facing <= 1; link.facing += 2) {
        bool at_end = floor == (link.facing < 0 ? region->left : region->right);
        if ((at_end || is_job_spot) && !try_edge(finder, link, error))
            return false;
    }
    return true;
}

static bool try_everywhere(struct link_finder *finder, int by, struct error *error)
{
    const struct lem_map *map = &finder->level->map;
    bool ok = true;
    for (size_t i = 0; ok && i < map->entrance_count; i++) {
        const struct lem_entrance *entrance = &map->entrances[i];
        struct link link = {NO_REGION, TO_EXIT, by, 0, entrance->x, entrance->y, entrance->facing};
        ok = try_edge(finder, link, error);
    }
    for (size_t i = 0; ok && i < finder->regions->floor_count; i++)
        ok = try_floor(finder, &finder->regions->floors[i], by, error);
    return ok;
}

bool lem_links_find(struct links *links, const struct level *level, const struct regions *regions,
                    struct error *error)
{
    struct link_finder finder = {.level = level, .regions = regions, .links = links};
    struct lem_map map = level->map;
    map.sand = (struct lem_layer){0}; /* It is taken for earth. */
    bool ok =
        lem_world_init(&finder.world, &map, error) && try_everywhere(&finder, BY_WALKING, error);
    for (enum skill skill = 0; ok && skill < SKILL_COUNT; skill++)
        if (level->skills[skill] && skill != SKILL_BLOCKER) /* It opens nothing. */
            ok = try_everywhere(&finder, (int)skill, error);
    lem_world_clear(&finder.world);
    return ok;
}

void lem_links_clear(struct links *links)
{
    free(links->items);
    bt_map_clear(&links->places);
    *links = (struct links){0};
}
