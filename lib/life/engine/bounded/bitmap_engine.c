/* A bounded grid as one bitmap. Around it lies a border, one cell wide, which is filled before each
 * generation with what is seen past the edges. The kernel then need not know of them.
 *
 * A large bitmap uses trapezoidal time tiling. It is cut into slabs of rows, each of which goes
 * through several generations while it is in the cache. Each generation leaves out more rows at
 * both ends, whose neighbours are not known yet. A second pass steps those, seam by seam.
 *
 * A row takes whole vectors however few its cells are, so a narrow grid is stored transposed. */
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/memory.h"
#include "life/cells/canvas_internal.h"
#include "life/engine/bounded/transpose.h"
#include "life/engine/cycle.h"
#include "life/engine/engine.h"
#include "life/engine/kernel/kernel.h"

enum {
    BAND_WORDS = 1500, /* A band and its successor stay in the first-level cache. */
    WORDS_WORTH_SLABS = 1 << 15,
    SLAB_GENERATIONS = 6,
    SLAB_ROWS = 16 * SLAB_GENERATIONS, /* Two seams must not meet. */
    WORDS_A_SLICE = 1 << 20,
    WINDOW_WORDS = 32 * 32 / 64,
    GENERATIONS_A_COMPARISON = 2 * SLAB_GENERATIONS,
};

struct bitmap_layout {
    int64_t words;      /* that are stepped, in each row */
    int64_t row_words;  /* Those beyond hold the right border, and the left one of the next row. */
    int64_t rows;       /* that are stepped */
    int64_t band_rows;  /* that are stepped at a time */
    int64_t first_word; /* of cell (0,0), below the upper border */
    double total_words;
};

struct bitmap_engine {
    struct engine engine;
    bool transposed;
    struct grid grid; /* as it is stored */
    struct circuit transposed_circuit;
    struct box box;
    struct bitmap_layout layout;
    uint64_t *memory, *by_parity[2], *saved; /* The last three point to a cell (0,0). */
    int64_t slabs, pass_generations;
    struct cycle cycle;
};

static int64_t round_up(int64_t value, int64_t unit)
{
    return (value + unit - 1) / unit * unit;
}

static struct bitmap_layout layout_of(const struct grid *grid)
{
    struct bitmap_layout layout = {.words = round_up(grid->width, 64 * STRIP_WORDS) / 64};
    layout.row_words = layout.words + STRIP_WORDS;
    layout.rows = round_up(grid->height, STRIP_ROWS);
    layout.band_rows = MAX(16, round_up(BAND_WORDS / layout.row_words, STRIP_ROWS));
    layout.first_word = layout.row_words + STRIP_WORDS;
    layout.total_words = (double)(layout.rows + 2) * (double)layout.row_words + STRIP_WORDS;
    return layout;
}

static bool is_better_transposed(const struct grid *grid)
{
    struct grid other = life_grid_transposed(grid);
    return grid->width < grid->height &&
           1.5 * layout_of(&other).total_words < layout_of(grid).total_words;
}

double life_bitmap_bytes(const struct grid *grid)
{
    struct grid stored = is_better_transposed(grid) ? life_grid_transposed(grid) : *grid;
    return 3 * layout_of(&stored).total_words * sizeof(uint64_t);
}

/* Where the cells are, `later` generations from now. */
static uint64_t *state(const struct bitmap_engine *bitmap, int64_t later)
{
    return bitmap->by_parity[(bitmap->engine.generation + (uint64_t)later) % 2];
}

static bool get_cell(const uint64_t *row, int64_t x)
{
    return row[x >> 6] >> (x & 63) & 1;
}

/* Clears what the kernel left beyond the right edge, and joins the sides of a plain torus. */
static void finish_rows(const struct bitmap_engine *bitmap, uint64_t *row, int64_t count)
{
    const struct grid *grid = &bitmap->grid;
    const int64_t width = grid->width, row_words = bitmap->layout.row_words;
    const uint64_t wraps = grid_is_plain_torus(grid);
    const uint64_t inside = (UINT64_C(1) << width % 64) - 1;
    for (; count > 0; count--, row += row_words) {
        row[-1] = (wraps & get_cell(row, width - 1)) << 63;
        row[width / 64] = (row[width / 64] & inside) | (wraps & row[0]) << width % 64;
    }
}

static void fill_border_cell(const struct bitmap_engine *bitmap, uint64_t *cells, int64_t column,
                             int64_t row)
{
    struct box box = bitmap->box;
    int64_t x = box.x + column, y = box.y + row, row_words = bitmap->layout.row_words;
    life_grid_resolve(&bitmap->grid, &x, &y);
    uint64_t alive = get_cell(cells + (y - box.y) * row_words, x - box.x);
    cells[row * row_words + (column >> 6)] |= alive << (column & 63);
}

/* The rest of the border, after finish_rows. */
static void fill_border(const struct bitmap_engine *bitmap, uint64_t *cells)
{
    const struct grid *grid = &bitmap->grid;
    int64_t row_words = bitmap->layout.row_words;
    size_t row_bytes = (size_t)row_words * sizeof(uint64_t);
    uint64_t *first = cells - 1, *below = first + grid->height * row_words;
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
        fill_border_cell(bitmap, cells, column, -1);
        fill_border_cell(bitmap, cells, column, grid->height);
    }
    for (int64_t row = 0; row < grid->height; row++) {
        fill_border_cell(bitmap, cells, -1, row);
        fill_border_cell(bitmap, cells, grid->width, row);
    }
}

/* Steps some rows from the generation that is `later` than now. */
static void step_rows(const struct bitmap_engine *bitmap, int64_t later, int64_t top,
                      int64_t bottom)
{
    const struct bitmap_layout *layout = &bitmap->layout;
    const struct circuit *circuit =
        bitmap->transposed ? &bitmap->transposed_circuit : &bitmap->engine.setup->circuit;
    const struct circuit_phase *phase =
        &circuit->phases[(bitmap->engine.generation + (uint64_t)later) % 2];
    for (; top < bottom; top += layout->band_rows) {
        int64_t at = top * layout->row_words, rows = MIN(layout->band_rows, bottom - top);
        uint64_t *next = state(bitmap, later + 1) + at;
        circuit->kernel->step_bitmap(phase, state(bitmap, later) + at, next, layout->row_words,
                                     layout->words, rows);
        finish_rows(bitmap, next, rows);
    }
}

static void step_slab(void *context, size_t slab, unsigned worker)
{
    (void)worker;
    const struct bitmap_engine *bitmap = context;
    int64_t top = (int64_t)slab * SLAB_ROWS;
    int64_t bottom = (int64_t)slab + 1 < bitmap->slabs ? top + SLAB_ROWS : bitmap->layout.rows;
    for (int64_t i = 0; i < bitmap->pass_generations; i++)
        step_rows(bitmap, i, top + i * STRIP_ROWS, bottom - i * STRIP_ROWS);
}

/* The seam above the first slab is the border. */
static void step_seam(void *context, size_t slab, unsigned worker)
{
    (void)worker;
    const struct bitmap_engine *bitmap = context;
    int64_t below = (int64_t)slab * SLAB_ROWS, above = slab ? below : bitmap->layout.rows;
    for (int64_t i = 1; i < bitmap->pass_generations; i++) {
        if (slab == 0)
            fill_border(bitmap, state(bitmap, i));
        step_rows(bitmap, i, above - i * STRIP_ROWS, above);
        step_rows(bitmap, i, below, below + i * STRIP_ROWS);
    }
}

/* Goes on toward the next multiple of SLAB_GENERATIONS. */
static void run_pass(struct bitmap_engine *bitmap, uint64_t goal)
{
    struct engine *engine = &bitmap->engine;
    const struct grid *grid = &bitmap->grid;
    bool sides_are_local = grid->kind == GRID_PLANE || grid_is_plain_torus(grid);
    uint64_t most = sides_are_local && bitmap->slabs > 1
                        ? SLAB_GENERATIONS - engine->generation % SLAB_GENERATIONS
                        : 1;
    bitmap->pass_generations = (int64_t)MIN(most, goal - engine->generation);
    bt_pool_run(engine->setup->pool, (size_t)bitmap->slabs, step_slab, bitmap);
    if (bitmap->pass_generations > 1)
        bt_pool_run(engine->setup->pool, (size_t)bitmap->slabs, step_seam, bitmap);
    engine->generation += (uint64_t)bitmap->pass_generations;
    fill_border(bitmap, state(bitmap, 0));
}

/* Past the right border lies whatever the kernel made of it, which is no part of the state. */
static bool is_as_saved(const struct bitmap_engine *bitmap)
{
    size_t row_bytes = (size_t)round_up(bitmap->box.width, 64) / 8;
    for (int64_t y = 0; y < bitmap->box.height; y++) {
        int64_t at = y * bitmap->layout.row_words;
        if (memcmp(state(bitmap, 0) + at, bitmap->saved + at, row_bytes) != 0)
            return false;
    }
    return true;
}

static void look_for_cycle(struct bitmap_engine *bitmap)
{
    uint64_t generation = bitmap->engine.generation;
    if (cycle_may_close(&bitmap->cycle, generation) && is_as_saved(bitmap))
        cycle_close(&bitmap->cycle, generation);
    if (cycle_wants_state(&bitmap->cycle, generation))
        memcpy(bitmap->saved, state(bitmap, 0),
               (size_t)(bitmap->box.height * bitmap->layout.row_words) * sizeof(uint64_t));
}

/* Takes the cells as they are to be stored. */
static bool fill(struct bitmap_engine *bitmap, const struct cells *cells, struct error *error)
{
    bitmap->box = grid_box(&bitmap->grid);
    bitmap->layout = layout_of(&bitmap->grid);
    bitmap->cycle = (struct cycle){0};
    size_t words = (size_t)bitmap->layout.total_words;
    free(bitmap->memory);
    if (!(bitmap->memory = bt_allocate_aligned(3 * words, sizeof(uint64_t), error)))
        return false;
    bitmap->by_parity[0] = bitmap->memory + bitmap->layout.first_word;
    bitmap->by_parity[1] = bitmap->by_parity[0] + words;
    bitmap->saved = bitmap->by_parity[1] + words;
    bitmap->slabs = words < WORDS_WORTH_SLABS ? 1 : MAX(bitmap->layout.rows / SLAB_ROWS, 1);
    cells_to_bitmap(cells, bitmap->box, state(bitmap, 0), (size_t)bitmap->layout.row_words);
    finish_rows(bitmap, state(bitmap, 0), bitmap->box.height);
    fill_border(bitmap, state(bitmap, 0));
    return true;
}

static bool load(struct engine *engine, const struct cells *cells, struct error *error)
{
    struct bitmap_engine *bitmap = (struct bitmap_engine *)engine;
    bitmap->grid = engine->setup->rule.grid;

    bitmap->transposed = is_better_transposed(&bitmap->grid);
    if (!bitmap->transposed)
        return fill(bitmap, cells, error);
    struct rule rule = life_rule_transposed(&engine->setup->rule);
    bitmap->grid = rule.grid;
    life_circuit_compile(&bitmap->transposed_circuit, &rule);
    struct cells *turned = cells_oriented(cells, ORIENT_SWAP, error);
    bool done = turned && fill(bitmap, turned, error);
    cells_free(turned);
    return done;
}

static bool advance(struct engine *engine, uint64_t goal, struct error *error)
{
    (void)error;
    struct bitmap_engine *bitmap = (struct bitmap_engine *)engine;
    /* A period is even, so the state stays where it is. */
    engine->generation = cycle_skip(&bitmap->cycle, engine->generation, goal);
    int64_t words = 0;
    while (engine->generation < goal && words < WORDS_A_SLICE) {
        run_pass(bitmap, goal);
        if (engine->generation % GENERATIONS_A_COMPARISON == 0)
            look_for_cycle(bitmap);
        words += (int64_t)bitmap->layout.total_words * bitmap->pass_generations;
    }
    engine->cost += (uint64_t)words * engine->setup->circuit.cost / WINDOW_WORDS;
    return true;
}

static struct cells *stored_cells(const struct bitmap_engine *bitmap, struct error *error)
{
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return NULL;
    life_canvas_set_bitmap(canvas, bitmap->box, state(bitmap, 0), (size_t)bitmap->layout.row_words);
    return canvas_finish(canvas, error);
}

static struct cells *cells(struct engine *engine, struct error *error)
{
    const struct bitmap_engine *bitmap = (struct bitmap_engine *)engine;
    struct cells *stored = stored_cells(bitmap, error);
    if (!stored || !bitmap->transposed)
        return stored;
    struct cells *turned = cells_oriented(stored, ORIENT_SWAP, error);
    cells_free(stored);
    return turned;
}

static bool population(struct engine *engine, uint128 *count, struct error *error)
{
    (void)error;
    const struct bitmap_engine *bitmap = (struct bitmap_engine *)engine;
    const int64_t width = bitmap->box.width;
    *count = 0;
    for (int64_t y = 0; y < bitmap->box.height; y++) {
        const uint64_t *row = state(bitmap, 0) + y * bitmap->layout.row_words;
        for (int64_t word = 0; word < width / 64; word++)
            *count += count_bits(&row[word], sizeof *row);
        uint64_t rest = row[width / 64] & ((UINT64_C(1) << width % 64) - 1);
        *count += count_bits(&rest, sizeof rest);
    }
    return true;
}

static void release(struct engine *engine)
{
    free(((struct bitmap_engine *)engine)->memory);
}

const struct engine_type life_bitmap_engine = {
    .size = sizeof(struct bitmap_engine),
    .load = load,
    .advance = advance,
    .cells = cells,
    .population = population,
    .release = release,
};
