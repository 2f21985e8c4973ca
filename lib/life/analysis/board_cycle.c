#include "life/analysis/board_cycle.h"

#include "life/analysis/explosion.h"

enum {
    FIRST_SEARCH = 256, /* generations that are each compared with the start */
    INTERVAL = 24,      /* between comparisons after that */
    FIRST_SEARCH_CELLS = 1 << 22,
};

/* If it finds a cycle, `saved` is in it, and the motion has a multiple of its period. */
static bool find_repeat(struct life_workspace *work, const struct board *board,
                        uint64_t generations, struct board *saved, struct life_board_cycle *cycle,
                        struct error *error)
{
    struct board now = {.rule = board->rule};
    bool done = life_work_advance(work, board, 0, saved, error);
    uint128 halfway = 0;
    while (done && !cycle->found && !cycle->explodes && cycle->generations < generations &&
           !life_work_is_over(work)) {
        uint64_t step = MIN(INTERVAL, generations - cycle->generations);
        uint64_t since = (cycle->generations += step) - (saved->generation - board->generation);
        uint128 population;
        if (!(done = life_work_step(work, step, error) &&
                     universe_population(work->universe, &population, error)))
            break;
        if (population == cells_population(saved->cells) &&
            since % motion_stride(&board->rule) == 0)
            done = life_work_store(work, &now, error) &&
                   life_work_match(work, saved, now.cells, since, &cycle->motion, error);
        cycle->found = cycle->motion.period || !population;
        uint64_t samples = cycle->generations / INTERVAL;
        if (!(samples & (samples - 1)) && work->budget != UINT64_MAX &&
            !grid_is_bounded(&board->rule.grid)) {
            cycle->explodes =
                life_is_explosion(cells_population(board->cells), halfway, population);
            halfway = population;
        }
        /* Saving also measures again what a generation costs. */
        if (done && !cycle->motion.period &&
            (!population || 2 * since >= cycle->generations ||
             population > 2 * cells_population(saved->cells)))
            done = life_work_store(work, saved, error);
    }
    board_clear(&now);
    return done;
}

static bool is_in_cycle(struct life_workspace *work, const struct board *board, uint64_t period,
                        bool *inside, struct error *error)
{
    struct board later = {0};
    struct motion motion = {0};
    bool done = !period || (life_work_advance(work, board, period, &later, error) &&
                            life_motion_match(board, later.cells, period, &motion, error));
    *inside = motion.period || !cells_population(board->cells);
    board_clear(&later);
    return done;
}

/* Bisects between the start and a generation in the cycle. */
static bool find_onset(struct life_workspace *work, const struct board *board,
                       const struct board *inside, struct life_board_cycle *cycle,
                       struct error *error)
{
    struct board before = {0}, middle = {0};
    uint64_t low = 0;
    bool done = life_work_advance(work, board, 0, &before, error), found;
    cycle->onset = inside->generation - board->generation;
    cycle->population = (uint64_t)cells_population(inside->cells);
    while (done && low < cycle->onset) {
        uint64_t t = low + (cycle->onset - low) / 2;
        done = life_work_advance(work, &before, board->generation + t - before.generation, &middle,
                                 error) &&
               is_in_cycle(work, &middle, cycle->motion.period, &found, error);
        if (done && found) {
            cycle->onset = t;
            cycle->population = (uint64_t)cells_population(middle.cells);
        } else if (done) {
            struct board earlier = before;
            before = middle;
            middle = earlier;
            low = t + 1;
        }
    }
    board_clear(&before);
    board_clear(&middle);
    return done;
}

bool life_find_board_cycle(struct life_workspace *work, const struct board *board,
                           uint64_t generations, struct life_board_cycle *cycle,
                           struct error *error)
{
    *cycle = (struct life_board_cycle){0};
    if (cells_population(board->cells) > POINTS_LIMIT)
        return true;
    struct motion_limit first = {MIN(generations, FIRST_SEARCH), .cells = FIRST_SEARCH_CELLS};
    if (!life_motion_find(work->universe, board, first, &cycle->motion, error))
        return false;
    if ((cycle->found = cycle->motion.period))
        return true;
    struct board saved = {0};
    bool done = find_repeat(work, board, generations, &saved, cycle, error);
    struct motion_limit multiple = {.generations = cycle->motion.period};
    done = done && (!cycle->found ||
                    (life_motion_find(work->universe, &saved, multiple, &cycle->motion, error) &&
                     find_onset(work, board, &saved, cycle, error)));
    board_clear(&saved);
    return done;
}
