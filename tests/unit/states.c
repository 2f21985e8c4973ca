/* Sets with states, against a plain grid of bytes: every way in, every way out, every transform and
 * every format that holds them. */
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "life/cells/canvas_internal.h"
#include "life/cells/edit.h"
#include "life/cells/orientation.h"
#include "life/cells/quadtree.h"
#include "life/cells/states.h"
#include "life/format/format_internal.h"
#include "life/format/stream_internal.h"

enum { REACH = 150, SIDE = 2 * REACH + 1, TRIALS = 24 };

static const struct box view = {-REACH, -REACH, SIDE, SIDE};
static struct error error;
static struct random dice;

struct byte_board {
    uint8_t states[SIDE][SIDE];
};

static struct box random_box(void)
{
    return (struct box){random_between(&dice, -90, 20), random_between(&dice, -90, 20),
                        random_between(&dice, 1, 80), random_between(&dice, 1, 80)};
}

static uint8_t *at(struct byte_board *grid, int64_t x, int64_t y)
{
    return &grid->states[y + REACH][x + REACH];
}

/* Runs of any length, so that some cross from leaf to leaf. */
static struct cells *random_cells(struct byte_board *grid, unsigned states)
{
    struct canvas *canvas = canvas_new(&error);
    struct box box = random_box();
    int64_t longest = random_between(&dice, 1, 70);
    memset(grid, 0, sizeof *grid);
    for (int64_t y = box.y; y < box.y + box.height; y++)
        for (int64_t x = box.x, length; x < box.x + box.width; x += length) {
            unsigned state = random_below(&dice, 3) ? (unsigned)random_below(&dice, states) : 0;
            length = random_between(&dice, 1, MIN(longest, box.x + box.width - x));
            memset(at(grid, x, y), (int)state, (size_t)length);
            life_canvas_set_state_run(canvas, x, y, (uint64_t)length, state);
        }
    return canvas_finish(canvas, &error);
}

struct drawn_runs {
    struct byte_board grid;
    int64_t end, y;
    unsigned state;
};

static bool draw_run(void *context, int64_t x, int64_t y, int64_t length, unsigned state,
                     struct error *unused)
{
    struct drawn_runs *drawn = context;
    (void)unused;
    CHECK(y > drawn->y || (y == drawn->y && x >= drawn->end + (state == drawn->state)));
    memset(at(&drawn->grid, x, y), (int)state, (size_t)length);
    drawn->end = x + length;
    drawn->y = y;
    drawn->state = state;
    return true;
}

/* Frees the set. */
static void check_same(struct cells *cells, struct byte_board *expected)
{
    static struct drawn_runs drawn;
    unsigned highest = 0, found;
    uint64_t population = 0;
    CHECK(cells);
    for (int64_t y = -REACH; y <= REACH; y++)
        for (int64_t x = -REACH; x <= REACH; x++) {
            highest = MAX(highest, *at(expected, x, y));
            population += *at(expected, x, y) != 0;
            CHECK((x + y) % 7 || life_cells_state(cells, x, y) == *at(expected, x, y));
        }
    CHECK(cells_population(cells) == population);
    CHECK(life_cells_highest_state(cells, &found, &error) && found == highest);
    CHECK(life_cells_plane_count(cells) == 32u - (unsigned)__builtin_clz(highest | 1));
    memset(&drawn, 0, sizeof drawn);
    life_cells_to_bytes(cells, view, (uint8_t *)drawn.grid.states, SIDE);
    CHECK(memcmp(&drawn.grid, expected, sizeof *expected) == 0);
    drawn = (struct drawn_runs){.y = INT64_MIN};
    CHECK(life_cells_each_state_run(cells, view, draw_run, &drawn, &error));
    CHECK(memcmp(&drawn.grid, expected, sizeof *expected) == 0);

    struct canvas *canvas = canvas_new(&error);
    life_canvas_set_bytes(canvas, view, (uint8_t *)expected->states, SIDE);
    struct cells *again = canvas_finish(canvas, &error);
    CHECK(again && life_cells_equal(cells, again));
    cells_free(again);
    cells_free(cells);
}

static void check_moves(const struct cells *cells, struct byte_board *grid)
{
    static struct byte_board expected;
    unsigned orientation = (unsigned)random_below(&dice, ORIENT_COUNT);
    int64_t dx = random_between(&dice, -40, 40), dy = random_between(&dice, -40, 40);
    struct box box = random_box();
    memset(&expected, 0, sizeof expected);
    for (int64_t y = -100; y <= 100; y++)
        for (int64_t x = -100; x <= 100; x++) {
            int64_t to_x = x, to_y = y;
            orient_point(orientation, &to_x, &to_y);
            if (box_contains(box, to_x + dx, to_y + dy))
                *at(&expected, to_x + dx, to_y + dy) = *at(grid, x, y);
        }
    struct cells *moved = cells_oriented(cells, orientation, &error);
    CHECK(moved && life_cells_replace(&moved, cells_shifted(moved, dx, dy, &error)));
    check_same(cells_clipped(moved, box, &error), &expected);
    cells_free(moved);
}

static void check_combinations(const struct cells *cells, const struct byte_board *grid)
{
    static struct byte_board other_grid, inside, outside, overlaid, mapped;
    struct cells *other = random_cells(&other_grid, (unsigned)random_between(&dice, 2, 9));
    uint8_t map[LIFE_STATE_LIMIT] = {0};
    for (int state = 1; state < LIFE_STATE_LIMIT; state++)
        map[state] = (uint8_t)random_below(&dice, 3);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            uint8_t own = grid->states[y][x], above = other_grid.states[y][x];
            inside.states[y][x] = above ? own : 0;
            outside.states[y][x] = above ? 0 : own;
            overlaid.states[y][x] = above ? above : own;
            mapped.states[y][x] = map[own];
        }
    check_same(life_cells_masked(cells, other, true, &error), &inside);
    check_same(life_cells_masked(cells, other, false, &error), &outside);
    check_same(life_cells_mapped(cells, map, &error), &mapped);
    memset(map + 1, 1, sizeof map - 1);
    struct cells *flat = life_cells_mapped(cells, map, &error);
    CHECK(flat && life_cells_equal(flat, cells) == (life_cells_plane_count(cells) == 1));
    cells_free(flat);
    struct cells *sum = life_cells_copy(cells, &error);
    CHECK(sum && life_cells_add(sum, other, &error));
    CHECK(life_cells_equal(sum, cells) == (memcmp(&overlaid, grid, sizeof *grid) == 0));
    check_same(sum, &overlaid);
    cells_free(other);
}

static uint8_t combined(enum life_combination how, uint8_t own, uint8_t above)
{
    if (how == COMBINE_AND)
        return above ? own : 0;
    if (!above)
        return own;
    return how == COMBINE_MINUS || (how == COMBINE_XOR && own == above) ? 0 : above;
}

/* One set is changed in place for long enough that its garbage must be collected. */
static void check_long_fold(unsigned states)
{
    enum { BOARDS = 1000, MOST_LEAVES = 2500 };
    static const enum life_combination usual[] = {COMBINE_OR, COMBINE_XOR, COMBINE_MINUS};
    static struct byte_board grid, other_grid;
    struct cells *sum = random_cells(&grid, 2);
    for (int i = 1; i <= BOARDS; i++) {
        struct cells *other = random_cells(&other_grid, (unsigned)random_between(&dice, 2, states));
        enum life_combination how = i == 30 ? COMBINE_AND : usual[random_below(&dice, 3)];
        CHECK(other && life_cells_combine(&sum, how, other, &error));
        CHECK(sum->leaf_count < MOST_LEAVES);
        cells_free(other);
        for (int64_t y = -90; y < 100; y++)
            for (int64_t x = -90; x < 100; x++)
                *at(&grid, x, y) = combined(how, *at(&grid, x, y), *at(&other_grid, x, y));
        if (i % 100 == 31)
            check_same(life_cells_copy(sum, &error), &grid);
    }
    check_same(sum, &grid);
}

static bool check_board(struct board *board, void *expected, struct error *unused)
{
    (void)unused;
    struct box bounds = cells_bounds(((struct board *)expected)->cells),
               now = cells_bounds(board->cells);
    CHECK(life_cells_replace(
        &board->cells, cells_shifted(board->cells, bounds.x - now.x, bounds.y - now.y, &error)));
    CHECK(life_cells_equal(board->cells, ((struct board *)expected)->cells));
    CHECK(life_rule_equal(&board->rule, &((struct board *)expected)->rule));
    return true;
}

static void check_formats(struct board *board)
{
    static const struct format *const formats[] = {NULL, &format_mcell, &format_macrocell};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct output *text = output_to_memory(&error);
        size_t size;
        CHECK(text && board_write(&(struct board_writer){.to = formats[i]}, board, text, &error));
        const char *bytes = output_contents(text, &size);
        struct input *input = input_from_memory("", bytes, size, &error);
        CHECK_THAT(boards_each(input, &(struct read_settings){0}, check_board, board, &error), "%s",
                   error.message);
        input_close(input);
        output_discard(text);
    }
}

int main(void)
{
    static const unsigned state_counts[] = {2, 3, 4, 7, 26, 256};
    static struct byte_board grid;
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        struct board board = {.cells = random_cells(&grid, state_counts[trial % 6])};
        CHECK(board.cells && rule_parse("345/2/256", &board.rule, &error));
        check_moves(board.cells, &grid);
        check_combinations(board.cells, &grid);
        check_formats(&board);
        check_same(board.cells, &grid);
    }
    check_long_fold(2);
    check_long_fold(6);
    return 0;
}
