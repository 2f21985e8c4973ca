/* What the tests of the Life engines share: random grids, and runs through a universe. */
#ifndef BOARDTOOLS_TESTS_ENGINE_CHECKS_H
#define BOARDTOOLS_TESTS_ENGINE_CHECKS_H

#include <inttypes.h>
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "life/board_internal.h"
#include "life/engine/engine.h"
#include "life/engine/universe.h"

static struct error error;
static struct random dice;

#define SUCCEED(call) CHECK_THAT(call, "%s", error.message)

static inline int64_t between(int64_t low, int64_t high)
{
    return random_between(&dice, low, high);
}

static inline struct grid random_grid(int64_t longest)
{
    static const int64_t awkward[] = {1, 2, 3, 63, 64, 65, 127, 128, 255, 256, 257};
    int64_t width =
        between(0, 1) ? between(1, longest) : awkward[between(0, COUNT_OF(awkward) - 1)];
    struct grid grid = {(enum grid_kind)between(GRID_PLANE, GRID_SPHERE), width, between(1, 70),
                        .twist_x = between(0, 1)};
    int64_t variety = between(0, 5);
    if (grid.kind == GRID_SPHERE)
        grid.width = grid.height;
    else if (grid.kind == GRID_KLEIN && variety < 3 && grid.twist_x)
        grid.shift_x = grid.width % 2 == 0;
    else if (grid.kind == GRID_KLEIN && variety < 3)
        grid.shift_y = grid.height % 2 == 0;
    else if (grid.kind == GRID_TORUS && variety == 0)
        *(between(0, 1) ? &grid.shift_x : &grid.shift_y) = between(-9, 9);
    else if (grid.kind <= GRID_TORUS && variety == 1)
        *(between(0, 1) ? &grid.width : &grid.height) = 0;
    return grid;
}

static inline void choose_processor(void)
{
    static const char *const levels[] = {"generic", "avx2", ""};
    setenv("BOARDTOOLS_CPU", levels[between(0, 2)], 1);
}

/* Steps in random stages, as --every would. */
static inline struct cells *run(const struct board *board, uint64_t generations,
                                struct universe_settings settings)
{
    choose_processor();
    struct universe *universe = universe_new(&settings, &error);
    SUCCEED(universe && universe_load(universe, board, &error));
    for (uint64_t left = generations, stage; left > 0; left -= stage) {
        stage = between(0, 2) ? 1 + random_below(&dice, between(0, 1) ? left : MIN(left, 3)) : left;
        SUCCEED(universe_step(universe, stage, &error));
    }
    struct board result = {0};
    uint128 population;
    SUCCEED(universe_store(universe, &result, &error) &&
            universe_population(universe, &population, &error));
    CHECK(result.generation == board->generation + generations);
    CHECK(population == cells_population(result.cells));
    universe_free(universe);
    return result.cells;
}

static inline void expect(const struct board *board, uint64_t generations,
                          struct universe_settings settings, const struct cells *expected)
{
    struct cells *cells = run(board, generations, settings);
    CHECK_THAT(life_cells_equal(cells, expected), "%s engine, %s, %" PRIu64 " generations",
               life_engine_name(settings.engine), rule_text(&board->rule).text, generations);
    cells_free(cells);
}

struct named_test {
    const char *name;
    void (*run)(void);
};

/* The arguments are a test's name, and perhaps a seed. */
static inline int run_test(const struct named_test *tests, size_t count, int argc, char **argv)
{
    for (size_t i = 0; argc > 1 && i < count; i++)
        if (strcmp(argv[1], tests[i].name) == 0) {
            dice.state = argc > 2 ? strtoull(argv[2], NULL, 10) : 0;
            tests[i].run();
            return 0;
        }
    return 2;
}

#endif
