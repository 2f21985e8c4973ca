#include "lem/solver/compass.h"

#include <stdlib.h>

#include "base/memory.h"

enum { CELL_LIMIT = 48000, FAR = UINT16_MAX };

bool lem_compass_init(struct compass *compass, const struct level *level, struct error *error)
{
    compass->level = level;
    do {
        compass->shift++;
        compass->columns = ((level->map.width - 1) >> (compass->shift + 1)) + 1;
        compass->rows = ((level->map.height - 1) >> compass->shift) + 1;
    } while (compass->columns * compass->rows > CELL_LIMIT);
    compass->first = bt_allocate(compass_places(compass), sizeof *compass->first, error);
    return compass->first && lem_compass_find_passages(compass, error);
}

void lem_compass_clear(struct compass *compass)
{
    for (size_t i = 0; i < COUNT_OF(compass->bearings); i++)
        free(compass->bearings[i]);
    free(compass->first);
    free(compass->passages);
}

struct frontier { /* Dijkstra's queue, as a list of places for each cost. */
    uint16_t *costs;
    int heads[FAR], count;
    struct {
        int place, next;
    } entries[]; /* from 1: at most one for each place and each passage */
};

static void reach(struct frontier *frontier, int place, int cost)
{
    if (cost >= frontier->costs[place])
        return;
    frontier->costs[place] = (uint16_t)cost;
    frontier->entries[++frontier->count].place = place;
    frontier->entries[frontier->count].next = frontier->heads[cost];
    frontier->heads[cost] = frontier->count;
}

static void reach_exits(const struct compass *compass, struct frontier *frontier)
{
    const struct lem_map *map = &compass->level->map;
    for (size_t i = 0; i < map->zone_count && map->zones[i].kind == ZONE_EXIT; i++) {
        struct box box = map->zones[i].box;
        for (int x = (int)box.x; x < box.x + box.width; x = (x | ((2 << compass->shift) - 1)) + 1) {
            int last = compass_place(compass, x, (int)(box.y + box.height - 1), 1);
            for (int place = compass_place(compass, x, (int)box.y, -1); place <= last; place++)
                reach(frontier, place, 0);
        }
    }
}

/* Returns the highest cost of a place with a way out. */
static int spread(const struct compass *compass, const int *tolls, struct frontier *frontier)
{
    int highest = 0;
    for (int cost = 0, done = 0; done < frontier->count; cost++) {
        for (int entry; (entry = frontier->heads[cost]); done++) {
            int place = frontier->entries[entry].place;
            frontier->heads[cost] = frontier->entries[entry].next;
            if (frontier->costs[place] < cost)
                continue;
            highest = cost;
            for (int i = compass->first[place]; i; i = compass->passages[i].next) {
                const struct passage *passage = &compass->passages[i];
                int toll = passage->cost * tolls[passage->needs] / PLAIN_TOLL;
                reach(frontier, passage->from, cost + toll);
            }
        }
    }
    return highest;
}

/* A place with no way out is a little worse than the worst that has one. */
bool lem_compass_find_costs(const struct compass *compass, const int tolls[NEEDS_COUNT],
                            uint16_t *costs, struct error *error)
{
    size_t places = compass_places(compass), entries = 1 + places + compass->passage_count;
    struct frontier *frontier =
        bt_allocate(1, sizeof *frontier + entries * sizeof *frontier->entries, error);
    if (!frontier)
        return false;
    frontier->costs = costs;
    memset(costs, 0xFF, places * sizeof *costs);
    reach_exits(compass, frontier);
    int worst = spread(compass, tolls, frontier) + SKILL_COST;
    for (size_t i = 0; i < places; i++)
        costs[i] = (uint16_t)MIN(costs[i], worst);
    free(frontier);
    return true;
}

const uint16_t *lem_compass_bearing(struct compass *compass, unsigned skills, struct error *error)
{
    uint16_t *known = compass->bearings[skills];
    if (known)
        return known;
    int tolls[NEEDS_COUNT];
    for (int need = 0; need < NEEDS_COUNT; need++)
        tolls[need] = PLAIN_TOLL * (need >= SKILL_COUNT || skills >> need & 1 ? 1 : 3);
    uint16_t *costs = bt_allocate(compass_places(compass), sizeof *costs, error);
    if (costs && lem_compass_find_costs(compass, tolls, costs, error) &&
        atomic_compare_exchange_strong(&compass->bearings[skills], &known, costs))
        return costs;
    free(costs);
    return known; /* from a thread that was quicker */
}
