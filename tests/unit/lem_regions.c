/* The regions of seeded random levels, against the simulator and against their links. */
#include "check.h"
#include "lem/analysis/links.h"
#include "lem/sim/lemming.h"
#include "reference/sketch.h"

enum { LEVELS = 40 };

static struct error error;
static unsigned ways_seen;

/* A zone may end the walk, but nothing else may. */
static void check_walk(struct lem_world *world, const struct floor *from, const struct floor *to)
{
    struct lem_lemming lemming = {
        .x = (int16_t)from->x, .y = (int16_t)from->y, .facing = from->x < to->x ? 1 : -1};
    for (int frames = 0; !lemming.fate && (lemming.x != to->x || lemming.state != STATE_WALK);) {
        lem_lemming_update(&lemming, world);
        CHECK(lemming.fate != FATE_SPLAT && ++frames < 5 * world->map->width);
    }
    CHECK(lemming.fate || lemming.y == to->y);
}

/* The links come from the simulator and the reach from the analysis, so each tests the other. */
static void check_link(const struct regions *regions, const struct link *link)
{
    ways_seen |= 1u << link->by;
    CHECK(link->to != link->from || link->from == NO_REGION);
    const struct floor *start = lem_regions_floor_at(regions, link->x, link->y);
    CHECK(link->from == NO_REGION || start->region == link->from);
    if (link->from == NO_REGION && link->to != TO_EXIT)
        CHECK(regions->items[link->to].reach <= (link->count ? REACH_OPENED : REACH_WALKED));
}

int main(void)
{
    struct random random = {9};
    for (int i = 0; i < LEVELS; i++) {
        struct sketch sketch = sketch_random(&random);
        struct level level = sketch_level(&sketch);
        struct regions regions = {0};
        struct links links = {0};
        struct lem_world world = {0};
        CHECK(lem_regions_find(&regions, &level, &error) &&
              lem_links_find(&links, &level, &regions, &error));
        CHECK(lem_world_init(&world, &level.map, &error));
        for (int id = 0; id < regions.count; id++) {
            check_walk(&world, regions.items[id].left, regions.items[id].right);
            check_walk(&world, regions.items[id].right, regions.items[id].left);
        }
        for (size_t j = 0; (size_t)level.lemmings >= level.map.entrance_count && j < links.count;
             j++)
            check_link(&regions, &links.items[j]);
        lem_world_clear(&world);
        lem_links_clear(&links);
        lem_regions_clear(&regions);
        level_clear(&level);
    }
    CHECK(ways_seen == (((2u << BY_FALLING) - 1) ^ 1u << SKILL_BLOCKER));
    return 0;
}
