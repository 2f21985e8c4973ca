/* The engines against the plain reference and each other, on seeded random input: engines TEST */
#include <inttypes.h>
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "life/board_internal.h"
#include "life/engine/bounded/border.h"
#include "life/engine/engine.h"
#include "life/engine/universe.h"
#include "life/soup.h"
#include "reference/life.h"

static struct error error;
static struct random dice;

#define SUCCEED(call) CHECK_THAT(call, "%s", error.message)

static int64_t between(int64_t low, int64_t high)
{
    return random_between(&dice, low, high);
}

static struct rule random_rule(void)
{
    struct rule rule = rule_conway();
    switch (between(0, 4)) {
    case 0: return rule;
    case 1: return life_rule_from_counts((unsigned)between(0, 511), (unsigned)between(0, 511));
    case 2:
        return life_rule_from_counts(8 | (unsigned)between(0, 15) << 5, 12 | (unsigned)between(0, 3)
                                                                                 << 7);
    case 3: /* Life with a few changes, which still lets things settle */
        for (int i = 0; i < 8; i++)
            rule.next[between(0, 7)] ^= UINT64_C(1) << between(1, 63);
        return rule;
    default:
        for (size_t i = 0; i < COUNT_OF(rule.next); i++)
            rule.next[i] = random_next(&dice);
        return rule;
    }
}

static struct grid random_grid(int64_t longest)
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

static struct cells *random_soup(int64_t width, int64_t height)
{
    struct soup soup = {width, height, (double)between(1, 6) / 10, (uint32_t)random_next(&dice), 0};
    struct cells *cells = soup_cells(&soup, &error);
    SUCCEED(cells);
    return cells;
}

static struct board board_on_plane(struct rule rule, int64_t longest)
{
    struct board board = {random_soup(between(1, longest), between(1, longest)), rule,
                          .generation = (uint64_t)between(0, 9)};
    int64_t far = between(0, 2) ? 300 : COORDINATE_LIMIT - (INT64_C(1) << 40);
    SUCCEED(life_cells_replace(
        &board.cells, cells_shifted(board.cells, between(-far, far), between(-far, far), &error)));
    return board;
}

static struct board board_on_grid(struct grid grid)
{
    struct board board = {random_soup(grid.width ? grid.width : 40, grid.height ? grid.height : 40),
                          random_rule(), .generation = (uint64_t)between(0, 9)};
    board.rule.grid = grid;
    return board;
}

static void choose_processor(void)
{
    static const char *const levels[] = {"generic", "avx2", ""};
    setenv("BOARDTOOLS_CPU", levels[between(0, 2)], 1);
}

/* Steps in random stages, as --every would. */
static struct cells *run(const struct board *board, uint64_t generations,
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

static void expect(const struct board *board, uint64_t generations,
                   struct universe_settings settings, const struct cells *expected)
{
    struct cells *cells = run(board, generations, settings);
    CHECK_THAT(life_cells_equal(cells, expected), "%s engine, %s, %" PRIu64 " generations",
               life_engine_name(settings.engine), rule_text(&board->rule).text, generations);
    cells_free(cells);
}

static void compare_with_reference(struct board board, int generations)
{
    struct cells *expected = reference_life(&board, generations);
    for (enum engine_choice engine = ENGINE_AUTO; engine <= ENGINE_HASH; engine++)
        expect(&board, (uint64_t)generations, (struct universe_settings){.engine = engine},
               expected);
    cells_free(expected);
    board_clear(&board);
}

static void test_plane(void)
{
    for (int i = 0; i < 120; i++)
        compare_with_reference(board_on_plane(random_rule(), 60), (int)between(0, 37));
}

static void test_grids(void)
{
    for (int i = 0; i < 250; i++)
        compare_with_reference(board_on_grid(random_grid(80)), (int)between(0, 21));
}

/* These are stored transposed. */
static void test_narrow_grids(void)
{
    for (int i = 0; i < 150; i++) {
        struct grid grid = random_grid(80);
        if (grid.kind != GRID_SPHERE) {
            grid.width = 2 * between(1, 6) - (grid.shift_x ? 0 : between(0, 1));
            grid.height = 2 * between(10, 150) - (grid.shift_y ? 0 : between(0, 1));
            grid.shift_x %= grid.width;
        }
        compare_with_reference(board_on_grid(grid), (int)between(1, 14));
    }
}

static struct cells *step_with_border(const struct board *board, int generations)
{
    struct board plane = *board;
    plane.rule.grid = (struct grid){0};
    SUCCEED(plane.cells = life_cells_with_border(board->cells, &board->rule.grid, &error));
    SUCCEED(board_step(&plane, (uint64_t)generations, &error));
    SUCCEED(life_cells_replace(&plane.cells,
                               cells_clipped(plane.cells, grid_box(&board->rule.grid), &error)));
    return plane.cells;
}

static void test_borders(void)
{
    for (int i = 0; i < 300; i++) {
        struct board board = board_on_grid(random_grid(40));
        int generations = (int)life_border_width(&board.rule.grid);
        struct cells *expected = reference_life(&board, generations),
                     *cells = step_with_border(&board, generations);
        CHECK_THAT(life_cells_equal(cells, expected), "%s", rule_text(&board.rule).text);
        cells_free(cells);
        cells_free(expected);
        board_clear(&board);
    }
}

/* Runs one engine on its own, whether or not it would be chosen. */
static struct cells *run_on(const struct engine_type *type, const struct board *board,
                            uint64_t generations)
{
    struct engine_setup setup = {.rule = board->rule, .memory = UINT64_MAX};
    struct engine *engine = NULL;
    uint64_t goal = board->generation + generations;
    choose_processor();
    life_circuit_compile(&setup.circuit, &board->rule);
    SUCCEED(life_engine_load(&engine, type, &setup, board->cells, board->generation, &error));
    while (engine->generation < goal)
        SUCCEED(type->advance(engine, goal, &error));
    struct cells *cells = type->cells(engine, &error);
    SUCCEED(cells);
    life_engine_free(&engine);
    return cells;
}

static void test_clipping(void)
{
    for (int i = 0; i < 100; i++) {
        struct grid grid = {GRID_PLANE, between(1, 300), .height = between(1, 300)};
        struct board board = board_on_grid(grid);
        uint64_t generations = (uint64_t)between(1, 200);
        struct cells *expected = run_on(&life_bitmap_engine, &board, generations),
                     *cells = run_on(&life_clipped_tile_engine, &board, generations);
        CHECK_THAT(life_cells_equal(cells, expected), "%s", rule_text(&board.rule).text);
        cells_free(cells);
        cells_free(expected);
        board_clear(&board);
    }
}

/* With too little memory for its bitmap, a grid must run in intervals. */
static void test_intervals(void)
{
    for (int i = 0; i < 30; i++) {
        struct grid grid = random_grid(80);
        grid.width = grid.height = 2000 + 2 * between(0, 50);
        struct board board = {random_soup(30, 30), .rule = rule_conway()};
        board.rule.grid = grid;
        int64_t corner = grid.width / 2 - 15;
        SUCCEED(life_cells_replace(&board.cells, cells_shifted(board.cells, corner * between(-1, 1),
                                                               corner - between(0, 9), &error)));
        struct cells *expected = run_on(&life_bitmap_engine, &board, 150);
        expect(&board, 150,
               (struct universe_settings){.memory = (uint64_t)life_bitmap_bytes(&grid) - 1},
               expected);
        cells_free(expected);
        board_clear(&board);
    }
}

/* Long enough for tiles to fall asleep and be woken, and for small grids to cycle. */
static void test_settling(void)
{
    compare_with_reference((struct board){random_soup(20, 20), .rule = rule_conway()}, 150);
    for (int i = 0; i < 30; i++) {
        struct grid grid = {between(0, 1) ? GRID_TORUS : GRID_KLEIN, between(4, 14),
                            .height = between(4, 14)};
        struct board board = board_on_grid(grid);
        compare_with_reference(board, (int)between(1000, 1500));
    }
}

static void test_threads(void)
{
    for (int i = 0; i < 4; i++) {
        struct board board = {random_soup(1700, 1700),
                              .rule = i < 2 ? rule_conway() : random_rule()};
        board.rule.grid =
            i % 2 ? (struct grid){GRID_TORUS, 1700, .height = 1700} : (struct grid){0};
        struct cells *expected = run(&board, 21, (struct universe_settings){.engine = ENGINE_TILE});
        expect(&board, 21, (struct universe_settings){ENGINE_TILE, .threads = 2 + (unsigned)i},
               expected);
        cells_free(expected);
        board_clear(&board);
    }
}

/* Single generations never leave a seam between slabs. */
static void test_slabs(void)
{
    for (int i = 0; i < 12; i++) {
        struct grid grid = {i % 3 ? GRID_TORUS : GRID_PLANE, between(7000, 8000),
                            .height = between(280, 400)};
        struct board board = board_on_grid(grid), stepped = board;
        SUCCEED(stepped.cells = life_cells_copy(board.cells, &error));
        uint64_t generations = (uint64_t)between(6, 14);
        for (uint64_t left = generations; left > 0; left--)
            SUCCEED(board_step(&stepped, 1, &error));
        expect(&board, generations, (struct universe_settings){.threads = (unsigned)i % 2 * 3},
               stepped.cells);
        board_clear(&stepped);
        board_clear(&board);
    }
}

static void test_long_runs(void)
{
    enum { TINY_MEMORY = 200 << 10 };
    for (int i = 0; i < 24; i++) {
        struct board board = board_on_plane(i % 3 ? rule_conway() : random_rule(), 90);
        uint64_t generations = (uint64_t)between(1, i % 3 ? 60000 : 150);
        struct cells *expected =
            run(&board, generations, (struct universe_settings){.engine = ENGINE_TILE});
        for (uint64_t memory = 0; memory <= TINY_MEMORY; memory += TINY_MEMORY) {
            expect(&board, generations, (struct universe_settings){.memory = memory}, expected);
            expect(&board, generations, (struct universe_settings){ENGINE_HASH, .memory = memory},
                   expected);
        }
        cells_free(expected);
        board_clear(&board);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } tests[] = {
        {"plane", test_plane},         {"grids", test_grids},       {"borders", test_borders},
        {"intervals", test_intervals}, {"settling", test_settling}, {"threads", test_threads},
        {"slabs", test_slabs},         {"long", test_long_runs},    {"clipping", test_clipping},
        {"narrow", test_narrow_grids},
    };
    for (size_t i = 0; argc > 1 && i < COUNT_OF(tests); i++)
        if (strcmp(argv[1], tests[i].name) == 0) {
            dice.state = argc > 2 ? strtoull(argv[2], NULL, 10) : 0;
            tests[i].run();
            return 0;
        }
    return 2;
}
