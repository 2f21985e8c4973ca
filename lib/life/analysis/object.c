#include "life/analysis/object.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "life/analysis/isometry.h"
#include "life/analysis/surface.h"
#include "life/format/apgcode.h"

static bool is_oversized(const struct cells *cells, struct motion motion)
{
    return cells_population(cells) > OBJECT_CELL_LIMIT / motion.period;
}

/* Errs toward no: each cell may bring a gap, and each strip may be as wide as the box. */
static bool surely_has_code(const struct cells *cells)
{
    enum { STRIP_HEIGHT = 5, COLUMNS_A_CHARACTER = 19 };
    struct box box = cells_bounds(cells);
    uint128 side = (uint128)MAX(box.width, box.height), population = cells_population(cells);
    uint128 strips = side / STRIP_HEIGHT + 1;
    return side <= APGCODE_LIMIT && population <= APGCODE_LIMIT &&
           3 * population + strips + MIN(strips, population) * side / COLUMNS_A_CHARACTER <=
               APGCODE_LIMIT;
}

static bool advance(struct universe *universe, uint64_t generations, struct board *now,
                    struct error *error)
{
    return universe_step(universe, generations, error) && universe_store(universe, now, error);
}

/* Where the background blinks, only the phases with a dead one count. */
static bool find_best_phase(struct universe *universe, const struct board *board, uint64_t period,
                            struct apgcode *best, struct error *error)
{
    unsigned stride = motion_stride(&board->rule),
             orientations = life_rule_isometries(&board->rule);
    struct board now = {0};
    bool done = universe_load(universe, board, error), fits = true;
    for (uint64_t t = 0; done && fits && t < period; t += stride) {
        done = advance(universe, t ? stride : board->generation % stride, &now, error);
        if (done && (fits = surely_has_code(now.cells)))
            done = life_apgcode_consider(best, now.cells, orientations, error);
    }
    if (!fits) {
        free(best->text);
        best->text = NULL;
    }
    board_clear(&now);
    return done;
}

struct number_text life_object_class(struct motion motion, uint128 population)
{
    int kind = motion_moves(motion) ? 'q' : motion.period > 1 ? 'p' : 's';
    struct number_text class;
    snprintf(class.text, sizeof class.text, "%c%.38s", kind,
             decimal(kind == 's' ? population : motion.period).text);
    return class;
}

static bool code_as_it_lies(struct universe *universe, const struct board *board,
                            struct motion motion, char **code, struct error *error)
{
    struct apgcode best = {0};
    bool done = find_best_phase(universe, board, motion.period, &best, error);
    struct number_text class = life_object_class(motion, cells_population(board->cells));
    if (done && best.text && asprintf(code, "x%s_%s", class.text, best.text) < 0) {
        *code = NULL;
        done = FAIL_MEMORY(error);
    }
    free(best.text);
    return done;
}

struct cells *life_object_laid_flat(const struct board *board, struct error *error)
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

/* What would live on the plane too has the code that it has there, wherever the edges cut it. */
static bool code_on_grid(struct universe *universe, const struct board *board, struct motion motion,
                         char **code, struct error *error)
{
    struct board flat = {life_object_laid_flat(board, error), board->rule,
                         .generation = board->generation};
    flat.rule.grid = (struct grid){0};
    struct motion on_plane = {0};
    bool done =
        flat.cells &&
        (cells_population(flat.cells) != cells_population(board->cells) ||
         life_motion_find(universe, &flat, (struct motion_limit){motion.period, OBJECT_CELL_LIMIT},
                          &on_plane, error));
    if (done && on_plane.period)
        done = code_as_it_lies(universe, &flat, on_plane, code, error);
    else if (done)
        done = code_as_it_lies(universe, board, motion, code, error);
    board_clear(&flat);
    return done;
}

bool life_object_code(struct universe *universe, const struct board *board, struct motion motion,
                      char **code, struct error *error)
{
    *code = NULL;
    if (is_oversized(board->cells, motion))
        return true;
    return grid_is_bounded(&board->rule.grid)
               ? code_on_grid(universe, board, motion, code, error)
               : code_as_it_lies(universe, board, motion, code, error);
}

static bool find_code(struct universe *universe, const struct board *board, uint64_t limit,
                      char **code, struct error *error)
{
    uint128 population = cells_population(board->cells);
    struct motion motion = {.period = 1};
    if (!population)
        return code_as_it_lies(universe, board, motion, code, error);
    if (surely_has_code(board->cells)) {
        if (!life_motion_find(universe, board, (struct motion_limit){limit, OBJECT_CELL_LIMIT},
                              &motion, error))
            return false;
        if (!motion.period)
            return FAIL(error,
                        "only a still life, oscillator or spaceship has an apgcode, and this "
                        "pattern does not come back within %" PRIu64 " generations",
                        universe_generation(universe) - board->generation);
        if (!life_object_code(universe, board, motion, code, error))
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

/* Keeps those of `points` that are alive in `cells`. */
static void keep_living(struct points *points, const struct cells *cells)
{
    size_t kept = 0;
    for (size_t i = 0; i < points->count; i++)
        if (cells_get(cells, points->at[i].x, points->at[i].y))
            points->at[kept++] = points->at[i];
    points->count = kept;
}

/* Over a period as many cells are born as die, so the heat is twice the deaths. */
bool life_object_measure(struct universe *universe, const struct board *board, struct motion motion,
                         struct vital_signs *signs, struct error *error)
{
    *signs = (struct vital_signs){.least_population = UINT64_MAX};
    if (is_oversized(board->cells, motion))
        return true;
    unsigned stride = motion_stride(&board->rule);
    struct board now = {0};
    struct points stator = {0}, phase = {0};
    struct cells *envelope = cells_new(error);
    uint64_t deaths = 0;
    bool done = envelope && universe_load(universe, board, error) &&
                advance(universe, board->generation % stride, &now, error) &&
                life_points_read(&stator, now.cells, error);
    for (uint64_t t = 0; done && t < motion.period; t += stride) {
        done = life_cells_add(envelope, now.cells, error) &&
               life_points_read(&phase, now.cells, error) && advance(universe, stride, &now, error);
        size_t population = phase.count;
        signs->least_population = MIN(signs->least_population, population);
        signs->most_population = MAX(signs->most_population, population);
        keep_living(&phase, now.cells);
        keep_living(&stator, now.cells);
        deaths += population - phase.count;
    }
    if ((signs->known = done)) {
        signs->heat = 2.0 * (double)deaths * stride / (double)motion.period;
        signs->stator = stator.count;
        signs->rotor = (uint64_t)cells_population(envelope) - stator.count;
    }
    cells_free(envelope);
    life_points_clear(&stator);
    life_points_clear(&phase);
    board_clear(&now);
    return done;
}
