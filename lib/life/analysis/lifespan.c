/* The pieces of the ash are run backward, and compared with the real past by bisection. */
#include "life/analysis/lifespan.h"

#include "life/analysis/surface.h"

static uint64_t population_at(const struct life_ash *ash, uint64_t generation)
{
    uint64_t population = 0;
    struct point shift;
    for (size_t i = 0; i < ash->count; i++)
        population += life_ash_phase(ash, i, generation, &shift)->count;
    return population;
}

static bool is_ash(const struct life_ash *ash, const struct board *board)
{
    if (cells_population(board->cells) != population_at(ash, board->generation))
        return false;
    struct point shift;
    for (size_t i = 0; i < ash->count; i++) {
        const struct points *phase = life_ash_phase(ash, i, board->generation, &shift);
        for (size_t j = 0; j < phase->count; j++) {
            struct point cell =
                life_surface_wrap(&board->rule.grid, point_moved(phase->at[j], shift.x, shift.y));
            if (!cells_get(board->cells, cell.x, cell.y))
                return false;
        }
    }
    return true;
}

/* Takes a board that is not ash on to a generation that is the last before one that is. */
static bool bisect(const struct life_ash *ash, struct universe *universe, struct board *before,
                   struct error *error)
{
    struct board middle = {.rule = before->rule};
    bool done = true;
    for (uint64_t after = ash->generation; done && after - before->generation > 1;) {
        done = universe_load(universe, before, error) &&
               universe_step(universe, (after - before->generation) / 2, error) &&
               universe_store(universe, &middle, error);
        if (done && is_ash(ash, &middle)) {
            after = middle.generation;
        } else if (done) {
            struct board earlier = *before;
            *before = middle;
            middle = earlier;
        }
    }
    board_clear(&middle);
    return done;
}

/* A board can be its ash for a while and then stir again, as when a passing ship draws a spark from
 * a block. This moves `onset` past every later generation with the wrong population. */
static bool skip_later_activity(const struct life_ash *ash, struct universe *universe,
                                const struct board *from, uint64_t *onset, struct error *error)
{
    if (!universe_load(universe, from, error))
        return false;
    for (uint64_t t = from->generation + 1; t < ash->generation; t++) {
        uint128 population;
        if (!universe_step(universe, 1, error) ||
            !universe_population(universe, &population, error))
            return false;
        if (population != population_at(ash, t))
            *onset = t + 1;
    }
    return true;
}

bool life_find_lifespan(const struct life_ash *ash, struct universe *universe,
                        const struct board *start, uint64_t *generation, uint64_t *population,
                        struct error *error)
{
    if (ash->generation == start->generation) {
        *generation = start->generation;
        *population = (uint64_t)cells_population(start->cells);
        return true;
    }
    struct board before = {life_cells_copy(start->cells, error), start->rule,
                           .generation = start->generation};
    bool from_the_start = is_ash(ash, start);
    bool done = before.cells && (from_the_start || bisect(ash, universe, &before, error));
    *generation = before.generation + !from_the_start;
    done = done && skip_later_activity(ash, universe, &before, generation, error);
    *population = population_at(ash, *generation);
    board_clear(&before);
    return done;
}
