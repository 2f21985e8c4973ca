#include "life/analysis/object_code.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "life/analysis/surface.h"
#include "life/format/apgcode.h"
#include "life/rule/isometry.h"

/* Errs toward no: each cell may bring a gap, and each strip may be as wide as the box. */
static bool surely_has_code(struct box box, uint128 population)
{
    enum { STRIP_HEIGHT = 5, COLUMNS_A_CHARACTER = 19 };
    uint128 side = (uint128)MAX(box.width, box.height), strips = side / STRIP_HEIGHT + 1;
    return side <= APGCODE_LIMIT && population <= APGCODE_LIMIT &&
           3 * population + strips + MIN(strips, population) * side / COLUMNS_A_CHARACTER <=
               APGCODE_LIMIT;
}

struct number_text life_orbit_class(const struct orbit *orbit)
{
    struct motion motion = orbit->motion;
    int kind = motion_moves(motion) ? 'q' : motion.period > 1 ? 'p' : 's';
    struct number_text class;
    snprintf(class.text, sizeof class.text, "%c%" PRIu64, kind,
             kind == 's' ? (uint64_t)orbit->phases->count : motion.period);
    return class;
}

/* Where the background blinks, only the phases with a dead one count. */
bool life_orbit_code(const struct orbit *orbit, const struct rule *rule, unsigned isometries,
                     uint64_t generation, char **code, struct error *error)
{
    unsigned stride = motion_stride(rule);
    struct apgcode best = {0};
    bool done = true, fits = true;
    for (uint64_t t = generation % stride; done && fits && t < orbit->motion.period; t += stride) {
        const struct points *phase = &orbit->phases[t];
        fits = surely_has_code(life_points_bounds(phase), phase->count);
        done = !fits || life_apgcode_consider(&best, phase, isometries, error);
    }
    *code = NULL;
    if (done && fits && asprintf(code, "x%s_%s", life_orbit_class(orbit).text, best.text) < 0) {
        *code = NULL;
        done = FAIL_MEMORY(error);
    }
    free(best.text);
    return done;
}

struct cells *life_board_unfold(const struct board *board, struct error *error)
{
    if (life_surface_is_flat(&board->rule.grid, cells_bounds(board->cells)))
        return life_cells_copy(board->cells, error);
    struct points points = {0};
    struct cells *flat =
        life_points_read(&points, board->cells, error)
            ? life_surface_unfold(&board->rule.grid, board->cells, points.at[0], error)
            : NULL;
    life_points_clear(&points);
    return flat;
}

/* Leaves the orbit without a period unless all the cells come back on the plane. */
static bool record_on_plane(struct universe *universe, const struct board *board, uint64_t longest,
                            struct orbit *orbit, struct error *error)
{
    struct board flat = {life_board_unfold(board, error), board->rule,
                         .generation = board->generation};
    flat.rule.grid = (struct grid){0};
    struct motion_limit limit = {.generations = longest, .cells = ORBIT_CELL_LIMIT};
    bool done = flat.cells && (cells_population(flat.cells) != cells_population(board->cells) ||
                               life_orbit_record(orbit, universe, &flat, limit, error));
    board_clear(&flat);
    return done;
}

bool life_object_code(struct universe *universe, const struct board *board,
                      const struct orbit *orbit, char **code, struct error *error)
{
    struct orbit flat = {0};
    bool done = (!grid_is_bounded(&board->rule.grid) ||
                 record_on_plane(universe, board, orbit->motion.period, &flat, error)) &&
                life_orbit_code(flat.motion.period ? &flat : orbit, &board->rule,
                                life_rule_isometries(&board->rule), board->generation, code, error);
    life_orbit_clear(&flat);
    return done;
}

static bool find_code(struct universe *universe, const struct board *board, uint64_t longest,
                      char **code, struct error *error)
{
    struct motion_limit limit = {.generations = longest, .cells = ORBIT_CELL_LIMIT};
    struct orbit orbit = {0};
    if (!cells_population(board->cells))
        return (*code = strdup("xs0_0")) || FAIL_MEMORY(error);
    if (life_rule_states(&board->rule) > 2)
        return life_rule_require(&board->rule, 0, "an apgcode", error);
    if (surely_has_code(cells_bounds(board->cells), cells_population(board->cells))) {
        if (!life_orbit_record(&orbit, universe, board, limit, error))
            return false;
        if (!orbit.motion.period)
            return FAIL(error,
                        "only a still life, oscillator or spaceship has an apgcode, and this "
                        "pattern does not come back within %" PRIu64 " generations",
                        universe_generation(universe) - board->generation);
        bool done = life_object_code(universe, board, &orbit, code, error);
        life_orbit_clear(&orbit);
        if (!done)
            return false;
    }
    return *code || FAIL(error, "the pattern is too large for an apgcode");
}

char *life_board_apgcode(const struct board *board, uint64_t limit, struct error *error)
{
    char *code = NULL;
    struct universe *universe =
        universe_new(&(struct universe_settings){.engine = ENGINE_TILE}, error);
    if (universe)
        find_code(universe, board, limit, &code, error);
    universe_free(universe);
    return code;
}
