#include "lem/analysis/regions.h"

#include <stdlib.h>

#include "base/memory.h"
#include "lem/analysis/budget.h"
#include "lem/sim/constants.h"

enum { BAND_HEIGHT = 3, WORK_LIMIT = 1 << 26 };

const char *lem_reach_name(enum reach rating)
{
    static const char *const names[] = {
        [REACH_WALKED] = "reached", [REACH_OPENED] = "opened", [REACH_NONE] = "unreached"};
    return names[rating];
}

/* The first floor of the column in row `y` or below it, or NULL. */
static struct floor *floor_from(const struct regions *regions, int x, int y)
{
    if (x < 0 || x >= regions->width)
        return NULL;
    size_t low = regions->columns[x], end = regions->columns[x + 1];
    for (size_t high = end; low < high;) {
        size_t middle = (low + high) / 2;
        if (regions->floors[middle].y < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low < end ? &regions->floors[low] : NULL;
}

const struct floor *lem_regions_floor_at(const struct regions *regions, int x, int y)
{
    const struct floor *floor = floor_from(regions, x, y);
    return floor && floor->y == y ? floor : NULL;
}

static bool list_column(struct regions *regions, const struct lem_reach_context *context, int x,
                        struct error *error)
{
    const struct lem_layer *solid = &context->level->map.solid;
    for (int y = -1; (y = lem_layer_next_row(solid, x, lem_layer_next_row(solid, x, y, false),
                                             true)) < solid->height;) {
        if (layer_get(&context->deadly, x, y))
            continue;
        if (regions->floor_count == FLOOR_LIMIT)
            return FAIL(error, "the map has more than %d pixels of floor to divide into regions",
                        FLOOR_LIMIT);
        if (!RESERVE(regions->floors, regions->floor_capacity, regions->floor_count + 1, error))
            return false;
        regions->floors[regions->floor_count++] =
            (struct floor){x, y, NO_REGION, REACH_OPENED, layer_get(&context->exits, x, y)};
    }
    regions->columns[x + 1] = regions->floor_count;
    return true;
}

/* The row where a foot that moves into column `x` comes to rest, if that is within a step. */
static int settle(const struct lem_layer *solid, int x, int y)
{
    int rest = y;
    while (rest - y < STEP_HEIGHT && !layer_get(solid, x, rest))
        rest++;
    while (y - rest < STEP_HEIGHT && layer_get(solid, x, rest - 1))
        rest--;
    return rest;
}

static bool join_floors(struct regions *regions, const struct lem_layer *solid, struct error *error)
{
    regions->items = bt_allocate(regions->floor_count + 1, sizeof *regions->items, error);
    if (!regions->items)
        return false;
    for (size_t i = 0; i < regions->floor_count; i++) {
        struct floor *floor = &regions->floors[i];
        int x = floor->x, y = floor->y;
        const struct floor *left = lem_regions_floor_at(regions, x - 1, settle(solid, x - 1, y));
        if (left && settle(solid, x, left->y) == y) {
            floor->region = left->region;
        } else {
            floor->region = regions->count++;
            regions->items[floor->region] = (struct region){floor, floor, REACH_NONE};
        }
        struct region *region = &regions->items[floor->region];
        region->right = floor;
        region->reach = MIN(region->reach, floor->reach);
    }
    return true;
}

/* Gives `rating` to the floors that the analysis covers, or to those that it does not. */
static bool rate_floors(struct regions *regions, struct lem_reach_context *context,
                        const struct skill_budget *budget, bool covered, enum reach rating,
                        struct error *error)
{
    struct lem_reach *reach = lem_budget_start(budget, context, error);
    bool ok = reach && lem_reach_run(reach, budget->rounds, false, error);
    for (size_t i = 0; ok && i < regions->floor_count; i++)
        if (lem_reach_covers(reach, regions->floors[i].x, regions->floors[i].y) == covered)
            regions->floors[i].reach = rating;
    lem_reach_free(reach);
    return ok &&
           (!context->gave_up || FAIL(error, "the map is too large to find what is reachable"));
}

bool lem_regions_find(struct regions *regions, const struct level *level, struct error *error)
{
    struct lem_reach_context context = {0};
    regions->width = level->map.width;
    regions->columns = bt_allocate((size_t)regions->width + 1, sizeof *regions->columns, error);
    bool ok = regions->columns && lem_reach_context_init(&context, level, WORK_LIMIT, error);
    for (int x = 0; ok && x < regions->width; x++)
        ok = list_column(regions, &context, x, error);

    struct skill_budget budgets[BUDGET_LIMIT], no_skills = {0};
    for (int i = lem_budgets_list(level, INT_MAX, budgets); ok && i--;)
        ok = rate_floors(regions, &context, &budgets[i], false, REACH_NONE, error);
    ok = ok && rate_floors(regions, &context, &no_skills, true, REACH_WALKED, error);
    lem_reach_context_clear(&context);
    return ok && join_floors(regions, &level->map.solid, error);
}

void lem_regions_clear(struct regions *regions)
{
    free(regions->floors);
    free(regions->columns);
    free(regions->items);
    *regions = (struct regions){0};
}

static bool continues(const struct regions *regions, const struct floor *floor, int across)
{
    const struct floor *other = lem_regions_floor_at(regions, floor->x + across, floor->y);
    return other && other->reach == floor->reach && !other->in_exit;
}

bool lem_regions_mark(const struct regions *regions, struct frame *frame, struct error *error)
{
    static const enum zone_kind kinds[] = {
        [REACH_WALKED] = ZONE_REACHED, [REACH_OPENED] = ZONE_OPENED, [REACH_NONE] = ZONE_UNREACHED};
    for (size_t i = 0; i < regions->floor_count; i++) {
        const struct floor *floor = &regions->floors[i];
        if (floor->in_exit || continues(regions, floor, -1))
            continue;
        struct box band = {floor->x, floor->y - BAND_HEIGHT, 1, BAND_HEIGHT};
        while (continues(regions, floor, (int)band.width))
            band.width++;
        if (!lem_frame_add_zone(frame, kinds[floor->reach], band, error))
            return false;
    }
    return true;
}
