#include "life/analysis/motion.h"

#include <stdlib.h>

#include "life/analysis/surface.h"
#include "life/cells/states.h"

enum { LONG_SEARCH = 32 }; /* cells */

static bool is_possible(const struct rule *rule, struct motion motion)
{
    return (uint64_t)MAX(llabs(motion.dx), llabs(motion.dy)) <=
               (uint128)motion.period * (unsigned)life_rule_range(rule) &&
           life_surface_allows_shift(&rule->grid, motion.dx, motion.dy) &&
           !(life_rule_is_triangular(rule) && (motion.dx ^ motion.dy) & 1);
}

static bool match_by_bounds(const struct board *start, const struct cells *now, uint64_t period,
                            struct motion *motion, struct error *error)
{
    struct box before = cells_bounds(start->cells), after = cells_bounds(now);
    struct motion guess = {period, after.x - before.x, after.y - before.y};
    if (before.width != after.width || before.height != after.height ||
        !is_possible(&start->rule, guess))
        return true;
    struct cells *shifted = NULL;
    if (motion_moves(guess) && !(shifted = cells_shifted(start->cells, guess.dx, guess.dy, error)))
        return false;
    if (life_cells_equal(shifted ? shifted : start->cells, now))
        *motion = guess;
    cells_free(shifted);
    return true;
}

static bool cell_lands(const struct board *start, struct point cell, struct point shift,
                       const struct cells *now)
{
    struct point image = life_surface_wrap(&start->rule.grid, point_moved(cell, shift.x, shift.y));
    unsigned state = life_cells_state(now, image.x, image.y);
    return state && state == life_cells_state(start->cells, cell.x, cell.y);
}

/* In an agar, many shifts fit all but a few cells. So a cell that took a long
 * search to find is kept as a `witness`, to be tried first. */
static bool lands_on(const struct board *start, const struct points *before, struct point shift,
                     const struct cells *now, size_t *witness)
{
    if (!cell_lands(start, before->at[*witness], shift, now))
        return false;
    for (size_t i = 0; i < before->count; i++)
        if (!cell_lands(start, before->at[i], shift, now)) {
            *witness = i > LONG_SEARCH ? i : *witness;
            return false;
        }
    return true;
}

/* On a torus, the bounds of a ship that lies across an edge say nothing about its shift. This tries
 * each shift that takes the first cell to a live one, and keeps the shortest that fits. */
static bool match_round_torus(const struct board *start, const struct cells *now, uint64_t period,
                              struct motion *motion, struct error *error)
{
    const struct grid *grid = &start->rule.grid;
    struct points before = {0}, after = {0};
    bool done =
        life_points_read(&before, start->cells, error) && life_points_read(&after, now, error);
    int64_t shortest = INT64_MAX;
    size_t witness = before.count / 2;
    for (size_t i = 0; done && i < after.count; i++) {
        struct point shift =
            life_surface_wrap(grid, point_moved(after.at[i], -before.at[0].x, -before.at[0].y));
        struct motion guess = {period, shift.x, shift.y};
        if (is_possible(&start->rule, guess) && llabs(shift.x) + llabs(shift.y) < shortest &&
            lands_on(start, &before, shift, now, &witness)) {
            *motion = guess;
            shortest = llabs(shift.x) + llabs(shift.y);
        }
    }
    life_points_clear(&before);
    life_points_clear(&after);
    return done;
}

bool life_motion_match(const struct board *start, const struct cells *now, uint64_t period,
                       struct motion *motion, struct error *error)
{
    *motion = (struct motion){0};
    if (!cells_population(now) || cells_population(now) != cells_population(start->cells))
        return true;
    if (!match_by_bounds(start, now, period, motion, error))
        return false;
    return motion->period || start->rule.grid.kind != GRID_TORUS ||
           cells_population(now) > POINTS_LIMIT ||
           match_round_torus(start, now, period, motion, error);
}

bool life_motion_find(struct universe *universe, const struct board *board,
                      struct motion_limit limit, struct motion *motion, struct error *error)
{
    *motion = (struct motion){0};
    unsigned stride = motion_stride(&board->rule);
    struct board now = {.rule = board->rule};
    uint128 population = 1, cells = 0;
    bool done = universe_load(universe, board, error);
    for (uint64_t t = stride; done && population && !motion->period && t <= limit.generations;
         t += stride) {
        done = universe_step(universe, stride, error) &&
               universe_population(universe, &population, error);
        cells += stride * population;
        if ((limit.cells && cells > limit.cells) ||
            (limit.population && population > limit.population))
            break;
        if (done && population == cells_population(board->cells))
            done = universe_store(universe, &now, error) &&
                   life_motion_match(board, now.cells, t, motion, error);
    }
    board_clear(&now);
    return done;
}
