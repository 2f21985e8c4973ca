#include "life/solver/distinct.h"

#include "base/random.h"
#include "life/analysis/motion.h"
#include "life/rule/isometry.h"

static unsigned isometries_on_grid(const struct rule *rule)
{
    enum { WITHOUT_SWAP = 0x0F, IDENTITY = 1 };
    const struct grid *grid = &rule->grid;
    unsigned isometries = life_rule_isometries(rule);
    if (!grid_is_bounded(grid))
        return isometries;
    if (grid->kind != GRID_PLANE && !grid_is_plain_torus(grid))
        return IDENTITY;
    return isometries & (grid->width == grid->height ? LIFE_SQUARE_ISOMETRIES : WITHOUT_SWAP);
}

void life_distinct_init(struct life_distinct *distinct, const struct rule *rule, uint64_t period)
{
    *distinct =
        (struct life_distinct){.phases = MAX(period, 1), .isometries = isometries_on_grid(rule)};
}

void life_distinct_clear(struct life_distinct *distinct)
{
    bt_map_clear(&distinct->seen);
    life_points_clear(&distinct->cells);
}

/* The image of the step from one cell to another. */
static struct point offset(struct point from, struct point to, unsigned isometry)
{
    struct point step = point_moved(to, -from.x, -from.y);
    life_isometry_apply(isometry, &step.x, &step.y);
    return step;
}

/* A sum, so that the order of the cells does not matter. */
static struct map_key fingerprint(const struct points *cells, const struct grid *grid,
                                  unsigned isometry, size_t origin)
{
    struct map_key key = {0};
    for (size_t i = 0; i < cells->count; i++) {
        struct point place =
            life_surface_wrap(grid, offset(cells->at[origin], cells->at[i], isometry));
        uint64_t hash = hash_pair(hash_mix((uint64_t)place.x) + 1, (uint64_t)place.y);
        key.first += hash;
        key.second += hash_mix(hash + 1);
    }
    return key;
}

/* The origin is the first cell of the image. A torus has no first, so there each is tried. */
static void lower(struct map_key *least, const struct points *cells, const struct grid *grid,
                  unsigned isometry)
{
    size_t first = 0;
    for (size_t i = 1; grid->kind != GRID_TORUS && i < cells->count; i++)
        if (point_before(offset(cells->at[first], cells->at[i], isometry), (struct point){0, 0}))
            first = i;
    size_t end = grid->kind == GRID_TORUS ? cells->count : first + 1;
    for (size_t origin = first; origin < end; origin++) {
        struct map_key key = fingerprint(cells, grid, isometry, origin);
        *least = key.first < least->first ? key : *least;
    }
}

bool life_distinct_add(struct life_distinct *distinct, const struct spacetime *spacetime,
                       const bool *model, bool *is_new, struct error *error)
{
    struct map_key least = {UINT64_MAX, UINT64_MAX};
    for (size_t t = 0; t < distinct->phases; t += motion_stride(&spacetime->rule)) {
        distinct->cells.count = 0;
        for (EACH_PLACE(place, spacetime->box)) {
            if (life_literal_holds(spacetime_at(spacetime, t, place), model) &&
                !life_points_add(&distinct->cells, place, error))
                return false;
        }
        for (unsigned rest = distinct->isometries; rest; rest &= rest - 1)
            lower(&least, &distinct->cells, &spacetime->rule.grid, (unsigned)__builtin_ctz(rest));
    }
    uint64_t ignored;
    *is_new = !bt_map_get(&distinct->seen, least, &ignored);
    return bt_map_put(&distinct->seen, least, 0, error);
}
