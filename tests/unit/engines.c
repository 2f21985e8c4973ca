/* The engines against the plain reference and each other, on seeded random input: engines TEST */
#include "base/cpu.h"
#include "engine_checks.h"
#include "life/board_internal.h"
#include "life/cells/canvas_internal.h"
#include "life/engine/bounded/border.h"
#include "life/engine/engine.h"
#include "life/soup.h"
#include "reference/life.h"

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

static struct cells *random_soup(int64_t width, int64_t height)
{
    struct soup soup = {width, height, (double)between(1, 6) / 10,
                        .seed = (uint32_t)random_next(&dice)};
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

static struct cells *run_with(const struct engine_setup *setup, const struct engine_type *type,
                              const struct board *board, uint64_t generations)
{
    struct engine *engine = NULL;
    uint64_t goal = board->generation + generations;
    SUCCEED(life_engine_load(&engine, type, setup, board->cells, board->generation, &error));
    while (engine->generation < goal)
        SUCCEED(type->advance(engine, goal, &error));
    struct cells *cells = type->cells(engine, &error);
    SUCCEED(cells);
    life_engine_free(&engine);
    return cells;
}

/* Runs one engine on its own, whether or not it would be chosen. */
static struct cells *run_on(const struct engine_type *type, const struct board *board,
                            uint64_t generations)
{
    struct engine_setup setup = {.rule = board->rule, .memory = 1 << 30};
    choose_processor();
    life_circuit_compile(&setup.circuit, &board->rule);
    return run_with(&setup, type, board, generations);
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

static struct rule random_isotropic_rule(void)
{
    static const char *const letters[] = {"", "ce", "ceaikn", "ceaiknjqry", "ceaiknjqrytwz"};
    char text[200], *at = text;
    int64_t lettered = between(0, 9);
    for (int i = 0; i < 18; i++) {
        int count = i % 9;
        if (!count)
            at = stpcpy(at, i ? "/S" : "B");
        if (between(0, i ? 1 : 5))
            continue;
        *at++ = (char)('0' + count);
        for (const char *letter = letters[MIN(count, 8 - count)]; *letter && lettered; letter++)
            if (between(0, 12) < lettered)
                *at++ = *letter;
    }
    *at = '\0';
    struct rule rule;
    SUCCEED(rule_parse(text, &rule, &error));
    return rule;
}

static void test_machine_code(void)
{
    static const struct engine_type *const types[] = {&life_tile_engine, &life_hash_engine,
                                                      &life_bitmap_engine};
    int compiled = 0;
    for (int i = 0; i < 150; i++) {
        struct board board = {random_soup(50, 50), random_isotropic_rule(),
                              .generation = (uint64_t)between(0, 1)};
        if (types[i % 3] == &life_bitmap_engine)
            board.rule.grid = (struct grid){GRID_TORUS, 50, .height = 50};
        struct engine_setup setup = {.rule = board.rule, .memory = 1 << 24};
        setenv("BOARDTOOLS_CPU", between(0, 1) ? "avx2" : "", 1);
        life_circuit_compile(&setup.circuit, &board.rule);
        life_circuit_optimise(&setup.circuit, &board.rule, 1);
        life_circuit_optimise(&setup.circuit, &board.rule, 2);
        compiled += setup.circuit.phases[0].code.run != NULL;
        struct cells *cells = run_with(&setup, types[i % 3], &board, 5),
                     *expected = reference_life(&board, 5);
        CHECK_THAT(life_cells_equal(cells, expected), "%s", rule_text(&board.rule).text);
        life_circuit_clear(&setup.circuit);
        cells_free(cells);
        cells_free(expected);
        board_clear(&board);
    }
    CHECK_THAT(compiled > 100 || !bt_cpu_has_avx2(), "only %d were compiled", compiled);
}

/* Gliders, spaceships and blocks, far enough apart to be detached, and many on their way to a
 * crash.
 */
static struct cells *random_traffic(void)
{
    static const uint8_t shapes[][4] = {{2, 4, 7}, {2, 4, 7}, {2, 4, 7}, {18, 1, 17, 15}, {3, 3}};
    struct canvas *canvas = canvas_new(&error);
    for (int64_t count = between(2, 14); count > 0; count--) {
        const uint8_t *rows = shapes[between(0, COUNT_OF(shapes) - 1)];
        int64_t dx = 2 * between(0, 1) - 1, dy = 2 * between(0, 1) - 1, distance = between(0, 700);
        int64_t x = between(-12, 12), y = between(-12, 12);
        if (between(0, 1))
            distance = 600;
        x += rows[3] ? 2 * dx * distance : -dx * distance;
        y -= rows[3] ? 0 : dy * distance;
        for (int i = 0; i < 4 * 5; i++)
            if (rows[i / 5] >> i % 5 & 1)
                canvas_set(canvas, x + dx * (i % 5), y + dy * (i / 5));
    }
    struct cells *cells = canvas_finish(canvas, &error);
    SUCCEED(cells);
    return cells;
}

static void test_ships(void)
{
    for (int i = 0; i < 150; i++) {
        struct board board = {random_traffic(), .rule = rule_conway()};
        uint64_t generations = (uint64_t)between(100, 1200) * (i % 4 ? 4 : 3);
        struct cells *expected = run_on(&life_hash_engine, &board, generations);
        expect(&board, generations, (struct universe_settings){.engine = ENGINE_TILE}, expected);
        cells_free(expected);
        board_clear(&board);
    }
}

/* Large enough for threads to start, and to meet collections. Each further thread needs 16 MB. */
static void test_hash_threads(void)
{
    for (int i = 0; i < 2; i++) {
        struct board board = {random_soup(1200, 1200), .rule = rule_conway()};
        uint64_t generations = (uint64_t)between(700, 800);
        struct cells *expected = run_on(&life_tile_engine, &board, generations);
        expect(&board, generations,
               (struct universe_settings){ENGINE_HASH, 2 + (unsigned)i,
                                          .memory = (uint64_t)(16 + 16 * i) << 20},
               expected);
        cells_free(expected);
        board_clear(&board);
    }
}

int main(int argc, char **argv)
{
    static const struct named_test tests[] = {
        {"plane", test_plane},
        {"grids", test_grids},
        {"borders", test_borders},
        {"intervals", test_intervals},
        {"settling", test_settling},
        {"threads", test_threads},
        {"slabs", test_slabs},
        {"long", test_long_runs},
        {"clipping", test_clipping},
        {"narrow", test_narrow_grids},
        {"code", test_machine_code},
        {"ships", test_ships},
        {"hash-threads", test_hash_threads},
    };
    return run_test(tests, COUNT_OF(tests), argc, argv);
}
