#include "lem/analysis/links.h"

#include <stdlib.h>

#include "base/memory.h"
#include "lem/sim/lemming.h"

enum {
    SPOT_LIMIT = 1 << 13, /* On a map with more floor, jobs are tried only at some of it. */
    BRIDGE_LIMIT = 8,     /* builders */
    WORK_LIMIT = 1 << 28, /* updates */
};

struct scout {
    const struct level *level;
    const struct regions *regions;
    struct links *links;
    struct world world;
    int64_t work;
};

static bool add_link(struct links *links, struct link link, struct error *error)
{
    uint64_t from =
        link.from == NO_REGION ? ~((uint64_t)link.x << 32 | (uint64_t)link.y) : (uint64_t)link.from;
    struct map_key key = {from, (uint64_t)link.to << 8 | (uint64_t)link.by};
    uint64_t place;
    if (map_get(&links->places, key, &place)) {
        if (link.count < links->items[place].count)
            links->items[place] = link;
        return true;
    }
    if (!RESERVE(links->items, links->capacity, links->count + 1, error) ||
        !map_put(&links->places, key, links->count, error))
        return false;
    links->items[links->count++] = link;
    return true;
}

static bool give(struct scout *scout, struct lemming *lemming, struct link *link)
{
    enum skill skill = (enum skill)link->by;
    if (link->count >= MIN(scout->level->skills[skill], BRIDGE_LIMIT) ||
        lemming_consider(lemming, &scout->world, skill) != VERDICT_TAKEN)
        return false;
    lemming_assign(lemming, &scout->world, skill, 0);
    link->count++;
    return true;
}

/* Fills in where the lemming comes to walk, and says whether that is somewhere new. */
static bool follow(struct scout *scout, struct lemming lemming, struct link *link)
{
    for (int turns = 0; turns < 3; scout->work++) {
        struct lemming before = lemming;
        lemming_update(&lemming, &scout->world);
        turns += lemming.facing != before.facing;
        if (lemming.fate == FATE_BOMB) /* Another takes its place. */
            lemming = (struct lemming){
                .x = lemming.x, .y = lemming.y, .facing = lemming.facing, .state = STATE_FALL};
        if (lemming.fate) {
            link->to = TO_EXIT;
            return lemming.fate == FATE_SAVED;
        }
        if (lemming.state == STATE_FALL && link->by == BY_WALKING)
            link->by = BY_FALLING;
        if (lemming.state == STATE_SHRUG)
            give(scout, &lemming, link);
        const struct floor *floor = regions_floor_at(scout->regions, lemming.x, lemming.y);
        if (floor && lemming.state == STATE_WALK &&
            world_solid(&scout->world, floor->x, floor->y)) {
            link->to = floor->region;
            return link->to != link->from;
        }
    }
    return false;
}

static bool try_way(struct scout *scout, struct link *link, bool *found, struct error *error)
{
    struct lemming lemming = {.x = (int16_t)link->x,
                              .y = (int16_t)link->y,
                              .facing = (int8_t)link->facing,
                              .state = link->from == NO_REGION ? STATE_FALL : STATE_WALK};
    *found =
        (link->by >= SKILL_COUNT || give(scout, &lemming, link)) && follow(scout, lemming, link);
    world_rewind(&scout->world, 0);
    if (scout->world.out_of_memory)
        return FAIL_MEMORY(error);
    return scout->work < WORK_LIMIT || FAIL(error, "the map is too large to link its regions");
}

/* Tries no skill, and then each of `skills`; one that leads to the same place is of no use. */
static bool try_spot(struct scout *scout, struct link spot, const enum skill *skills, size_t count,
                     struct error *error)
{
    struct link plain = spot;
    plain.by = BY_WALKING;
    bool is_free, found;
    if (!try_way(scout, &plain, &is_free, error) ||
        (is_free && !add_link(scout->links, plain, error)))
        return false;
    for (size_t i = 0; i < count; i++) {
        struct link link = spot;
        link.by = (int)skills[i];
        if (!try_way(scout, &link, &found, error) ||
            (found && !(is_free && link.to == plain.to) && !add_link(scout->links, link, error)))
            return false;
    }
    return true;
}

static bool try_floor(struct scout *scout, const struct floor *floor, int stride,
                      struct error *error)
{
    static const enum skill skills[] = {SKILL_BUILDER, SKILL_BASHER,  SKILL_MINER,  SKILL_DIGGER,
                                        SKILL_BOMBER,  SKILL_CLIMBER, SKILL_FLOATER};
    enum { JOBS = 5 };
    const struct region *region = &scout->regions->items[floor->region];
    struct link spot = {floor->region, TO_EXIT, BY_WALKING, 0, floor->x, floor->y, 1};
    if (floor->in_exit)
        return add_link(scout->links, spot, error);
    for (spot.facing = -1; spot.facing <= 1; spot.facing += 2) {
        bool at_end = floor == (spot.facing < 0 ? region->left : region->right);
        if ((at_end || floor->x % stride == 0) &&
            !try_spot(scout, spot, skills, at_end ? COUNT_OF(skills) : JOBS, error))
            return false;
    }
    return true;
}

bool links_find(struct links *links, const struct level *level, const struct regions *regions,
                struct error *error)
{
    struct scout scout = {.level = level, .regions = regions, .links = links};
    bool ok = world_init(&scout.world, &level->map, error);
    for (size_t i = 0; ok && i < level->map.entrance_count; i++) {
        const struct frame_entrance *entrance = &level->map.entrances[i];
        struct link spot = {NO_REGION, .x = entrance->x, .y = entrance->y, entrance->facing};
        ok = try_spot(&scout, spot, (enum skill[]){SKILL_FLOATER}, 1, error);
    }
    int stride = 1 + (int)(regions->floor_count / SPOT_LIMIT);
    for (size_t i = 0; ok && i < regions->floor_count; i++)
        ok = try_floor(&scout, &regions->floors[i], stride, error);
    world_clear(&scout.world);
    return ok;
}

void links_clear(struct links *links)
{
    free(links->items);
    map_clear(&links->places);
    *links = (struct links){0};
}
