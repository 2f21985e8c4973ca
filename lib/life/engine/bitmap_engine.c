/* A bounded grid as one bitmap. Around it lies a border, one cell wide, which is filled before each
 * generation with what is seen past the edges. The kernel then need not know of them. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "life/cells/canvas.h"
#include "life/engine/cycle.h"
#include "life/engine/engine.h"
#include "life/engine/kernel.h"

enum {
    BAND_WORDS = 1500, /* A band and its successor stay in the first-level cache. */
    WORDS_WORTH_THREADS = 1 << 15,
    WORDS_A_SLICE = 1 << 20,
    GENERATIONS_A_COMPARISON = 12,
};

struct layout {
    int64_t words;      /* that are stepped, in each row */
    int64_t row_words;  /* Those beyond hold the right border, and the left one of the next row. */
    int64_t rows;       /* that are stepped */
    int64_t band_rows;  /* that are stepped at a time */
    int64_t first_word; /* of cell (0,0), below the upper border */
    double total_words;
};

struct bitmap {
    struct engine engine;
    struct box box;
    struct layout layout;
    uint64_t *memory, *now, *next, *saved; /* The last three point to a cell (0,0). */
    struct cycle cycle;
};

static int64_t round_up(int64_t value, int64_t unit)
{
    return (value + unit - 1) / unit * unit;
}

static struct layout layout_of(const struct grid *grid)
{
    struct layout layout = {.words = round_up(grid->width, 64 * STRIP_WORDS) / 64};
    layout.row_words = layout.words + STRIP_WORDS;
    layout.rows = round_up(grid->height, STRIP_ROWS);
    layout.band_rows = MAX(16, round_up(BAND_WORDS / layout.row_words, STRIP_ROWS));
    layout.first_word = layout.row_words + STRIP_WORDS;
    layout.total_words = (double)(layout.rows + 2) * (double)layout.row_words + STRIP_WORDS;
    return layout;
}

double bitmap_bytes(const struct grid *grid)
{
    return 3 * layout_of(grid).total_words * sizeof(uint64_t);
}

static bool get_cell(const uint64_t *row, int64_t x)
{
    return row[x >> 6] >> (x & 63) & 1;
}

/* Clears what the kernel left beyond the right edge, and joins the sides of a plain torus. */
static void finish_rows(const struct bitmap *bitmap, uint64_t *row, int64_t count)
{
    const struct grid *grid = &bitmap->engine.setup->rule.grid;
    const int64_t width = grid->width, row_words = bitmap->layout.row_words;
    const uint64_t wraps = grid_is_plain_torus(grid);
    const uint64_t inside = (UINT64_C(1) << width % 64) - 1;
    for (; count > 0; count--, row += row_words) {
        row[-1] = (wraps & get_cell(row, width - 1)) << 63;
        row[width / 64] = (row[width / 64] & inside) | (wraps & row[0]) << width % 64;
    }
}

static void fill_border_cell(struct bitmap *bitmap, int64_t column, int64_t row)
{
    struct box box = bitmap->box;
    int64_t x = box.x + column, y = box.y + row, row_words = bitmap->layout.row_words;
    grid_resolve(&bitmap->engine.setup->rule.grid, &x, &y);
    uint64_t alive = get_cell(bitmap->now + (y - box.y) * row_words, x - box.x);
    bitmap->now[row * row_words + (column >> 6)] |= alive << (column & 63);
}

/* The rest of the border, after finish_rows. */
static void fill_border(struct bitmap *bitmap)
{
    const struct grid *grid = &bitmap->engine.setup->rule.grid;
    int64_t row_words = bitmap->layout.row_words;
    size_t row_bytes = (size_t)row_words * sizeof(uint64_t);
    uint64_t *first = bitmap->now - 1, *below = first + grid->height * row_words;
    if (grid_is_plain_torus(grid)) {
        memcpy(first - row_words, below - row_words, row_bytes);
        memcpy(below, first, row_bytes);
        return;
    }
    memset(first - row_words, 0, row_bytes);
    memset(below, 0, row_bytes);
    if (grid->kind == GRID_PLANE)
        return;
    for (int64_t column = -1; column <= grid->width; column++) {
        fill_border_cell(bitmap, column, -1);
        fill_border_cell(bitmap, column, grid->height);
    }
    for (int64_t row = 0; row < grid->height; row++) {
        fill_border_cell(bitmap, -1, row);
        fill_border_cell(bitmap, grid->width, row);
    }
}

static void step_band(void *context, size_t band, unsigned worker)
{
    (void)worker;
    const struct bitmap *bitmap = context;
    const struct layout *layout = &bitmap->layout;
    const struct circuit *circuit = &bitmap->engine.setup->circuit;
    int64_t top = (int64_t)band * layout->band_rows, at = top * layout->row_words;
    int64_t rows = MIN(layout->band_rows, layout->rows - top);
    circuit->kernel->step_bitmap(&circuit->phases[bitmap->engine.generation % 2], bitmap->now + at,
                                 bitmap->next + at, layout->row_words, layout->words, rows);
    finish_rows(bitmap, bitmap->next + at, rows);
}

static void step(struct bitmap *bitmap)
{
    const struct layout *layout = &bitmap->layout;
    pool_run(layout->total_words >= WORDS_WORTH_THREADS ? bitmap->engine.setup->pool : NULL,
             (size_t)((layout->rows - 1) / layout->band_rows + 1), step_band, bitmap);
    uint64_t *old = bitmap->now;
    bitmap->now = bitmap->next;
    bitmap->next = old;
    bitmap->engine.generation++;
    fill_border(bitmap);
}

/* Past the right border lies whatever the kernel made of it, which is no part of the state. */
static bool is_as_saved(const struct bitmap *bitmap)
{
    size_t row_bytes = (size_t)round_up(bitmap->box.width, 64) / 8;
    for (int64_t y = 0; y < bitmap->box.height; y++) {
        int64_t at = y * bitmap->layout.row_words;
        if (memcmp(bitmap->now + at, bitmap->saved + at, row_bytes) != 0)
            return false;
    }
    return true;
}

static void look_for_cycle(struct bitmap *bitmap)
{
    uint64_t generation = bitmap->engine.generation;
    if (cycle_may_close(&bitmap->cycle, generation) && is_as_saved(bitmap))
        cycle_close(&bitmap->cycle, generation);
    if (cycle_wants_state(&bitmap->cycle, generation))
        memcpy(bitmap->saved, bitmap->now,
               (size_t)(bitmap->box.height * bitmap->layout.row_words) * sizeof(uint64_t));
}

static bool load(struct engine *engine, const struct cells *cells, struct error *error)
{
    struct bitmap *bitmap = (struct bitmap *)engine;
    bitmap->box = grid_box(&engine->setup->rule.grid);
    bitmap->layout = layout_of(&engine->setup->rule.grid);
    bitmap->cycle = (struct cycle){0};
    size_t words = (size_t)bitmap->layout.total_words;
    free(bitmap->memory);
    if (!(bitmap->memory = allocate_aligned(3 * words, sizeof(uint64_t), error)))
        return false;
    bitmap->now = bitmap->memory + bitmap->layout.first_word;
    bitmap->next = bitmap->now + words;
    bitmap->saved = bitmap->next + words;
    cells_to_bitmap(cells, bitmap->box, bitmap->now, (size_t)bitmap->layout.row_words);
    finish_rows(bitmap, bitmap->now, bitmap->box.height);
    fill_border(bitmap);
    return true;
}

static bool advance(struct engine *engine, uint64_t goal, struct error *error)
{
    (void)error;
    struct bitmap *bitmap = (struct bitmap *)engine;
    engine->generation = cycle_skip(&bitmap->cycle, engine->generation, goal);
    for (int64_t words = 0; engine->generation < goal && words < WORDS_A_SLICE;) {
        step(bitmap);
        if (engine->generation % GENERATIONS_A_COMPARISON == 0)
            look_for_cycle(bitmap);
        words += (int64_t)bitmap->layout.total_words;
    }
    return true;
}

static struct cells *cells(struct engine *engine, struct error *error)
{
    const struct bitmap *bitmap = (struct bitmap *)engine;
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return NULL;
    canvas_set_bitmap(canvas, bitmap->box, bitmap->now, (size_t)bitmap->layout.row_words);
    return canvas_finish(canvas, error);
}

static void release(struct engine *engine)
{
    free(((struct bitmap *)engine)->memory);
}

const struct engine_type bitmap_engine = {
    .size = sizeof(struct bitmap),
    .load = load,
    .advance = advance,
    .cells = cells,
    .population = engine_count_cells,
    .release = release,
};
