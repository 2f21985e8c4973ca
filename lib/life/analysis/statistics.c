#include "life/analysis/statistics.h"

#include "life/analysis/neighbourhoods.h"
#include "life/analysis/object_code.h"
#include "life/cells/symmetry.h"
#include "life/rule/isometry.h"

/* Keeps those of `points` that are alive in the orbit's generation `t`. */
static void keep_living(struct points *points, const struct orbit *orbit, uint64_t t,
                        const struct grid *grid)
{
    struct point shift;
    const struct points *phase = orbit_phase(orbit, (int64_t)t, &shift);
    size_t kept = 0, next = 0;
    for (size_t i = 0; i < points->count; i++) {
        struct point cell = life_surface_wrap(grid, point_moved(points->at[i], -shift.x, -shift.y));
        if (next && !point_before(phase->at[next - 1], cell)) /* It went round a torus. */
            next = life_points_rank(phase, cell);
        while (next < phase->count && point_before(phase->at[next], cell))
            next++;
        if (next < phase->count && point_equal(phase->at[next], cell))
            points->at[kept++] = points->at[i];
    }
    points->count = kept;
}

/* Over a period as many cells are born as die, so the heat is twice the deaths. Where the
 * background blinks, only the phases with a dead one count. */
bool life_measure_orbit(const struct orbit *orbit, const struct board *board,
                        struct life_orbit_statistics *statistics, struct error *error)
{
    *statistics = (struct life_orbit_statistics){.least_population = UINT64_MAX};
    unsigned stride = motion_stride(&board->rule), first = board->generation % stride;
    struct points stator = {0}, survivors = {0}, envelope = {0};
    uint64_t deaths = 0;
    bool done = life_points_append(&stator, &orbit->phases[first], (struct point){0}, error) &&
                life_orbit_envelope(orbit, first, stride, &envelope, error);
    for (uint64_t t = first; done && t < orbit->motion.period; t += stride) {
        const struct points *phase = &orbit->phases[t];
        statistics->least_population = MIN(statistics->least_population, phase->count);
        statistics->most_population = MAX(statistics->most_population, phase->count);
        survivors.count = 0;
        done = life_points_append(&survivors, phase, (struct point){0}, error);
        keep_living(&survivors, orbit, t + stride, &board->rule.grid);
        keep_living(&stator, orbit, t + stride, &board->rule.grid);
        deaths += phase->count - survivors.count;
    }
    statistics->heat = 2.0 * (double)deaths * stride / (double)orbit->motion.period;
    statistics->stator = stator.count;
    statistics->rotor = envelope.count - stator.count;
    life_points_clear(&stator);
    life_points_clear(&survivors);
    life_points_clear(&envelope);
    return done;
}

struct transition_log {
    bool seen[NEIGHBOURHOODS];
    unsigned complement; /* all ones while the board holds the complement of its cells */
};

static bool log_transition(void *context, const struct life_neighbourhood *seen,
                           struct error *error)
{
    (void)error;
    struct transition_log *log = context;
    log->seen[seen->alive ^ log->complement] = true;
    return true;
}

static bool log_transitions(const struct orbit *orbit, const struct board *board,
                            struct transition_log *log, struct error *error)
{
    const struct rule *rule = &board->rule;
    log->seen[0] = true;
    for (uint64_t t = 0; t < orbit->motion.period; t++) {
        bool lit = rule_next(rule, 0) && (motion_stride(rule) == 1 || (board->generation + t) % 2);
        log->complement = lit ? NEIGHBOURHOODS - 1 : 0;
        log->seen[log->complement] = true;
        if (!life_each_neighbourhood(&orbit->phases[t], &rule->grid, log_transition, log, error))
            return false;
    }
    return true;
}

/* A transition that occurs is fixed, with all its images. The others are free. */
bool life_find_rule_range(const struct orbit *orbit, const struct board *board,
                          struct life_rule_range *range, struct error *error)
{
    const struct rule *rule = &board->rule;
    unsigned isometries = life_grid_isometries(rule);
    bool hexagonal = isometries == LIFE_HEXAGONAL_ISOMETRIES, fixed[NEIGHBOURHOODS] = {0};
    unsigned inputs = hexagonal ? LIFE_HEXAGONAL_INPUTS : NEIGHBOURHOODS - 1;
    struct transition_log log = {0};
    if (!(range->known = life_rule_isometries(rule) == isometries))
        return true;
    if (!log_transitions(orbit, board, &log, error))
        return false;
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++)
        for (unsigned rest = log.seen[cells] ? isometries : 0; rest; rest &= rest - 1)
            fixed[life_isometry_of_neighbourhood((unsigned)__builtin_ctz(rest), cells & inputs)] =
                true;
    range->least = range->most = *rule;
    range->least.shape = range->most.shape = hexagonal ? RULE_HEXAGONAL : RULE_MOORE;
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        uint64_t free_bit = (uint64_t)!fixed[cells & inputs] << cells % 64;
        range->least.next[cells / 64] &= ~free_bit;
        range->most.next[cells / 64] |= free_bit;
    }
    return true;
}

/* On a bounded grid, an object across an edge is compared as it would lie on the plane. */
static bool lay_flat(struct board *board, struct error *error)
{
    if (!grid_is_bounded(&board->rule.grid))
        return true;
    struct cells *flat = life_board_unfold(board, error);
    if (flat && cells_population(flat) == cells_population(board->cells))
        return life_cells_replace(&board->cells, flat);
    bool done = flat;
    cells_free(flat);
    return done;
}

/* The period is the mod times the order of an isometry, which leaves four generations to try. */
bool life_find_mod(struct universe *universe, const struct board *board, uint64_t period,
                   uint64_t *mod, struct error *error)
{
    static const unsigned orders[] = {6, 4, 3, 2};
    unsigned isometries = life_rule_isometries(&board->rule), found = 0;
    struct board start = {life_cells_copy(board->cells, error), .rule = board->rule};
    struct board now = {.rule = board->rule};
    bool done = start.cells && lay_flat(&start, error) && universe_load(universe, board, error);
    *mod = period;
    for (size_t i = 0; done && !found && i < COUNT_OF(orders); i++) {
        if (period % (orders[i] * motion_stride(&board->rule)))
            continue;
        uint64_t t = period / orders[i];
        done =
            universe_step(universe, board->generation + t - universe_generation(universe), error) &&
            universe_store(universe, &now, error) && lay_flat(&now, error) &&
            life_find_congruences(start.cells, now.cells, isometries, &found, error);
        *mod = found ? t : period;
    }
    board_clear(&start);
    board_clear(&now);
    return done;
}
