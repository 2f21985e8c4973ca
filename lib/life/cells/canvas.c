#include "life/cells/canvas_internal.h"

#include <stdlib.h>

#include "base/memory.h"
#include "life/cells/quadtree.h"
#include "life/cells/states.h"

enum { RECENT_SLOTS = 128 };

struct long_run {
    int64_t x, y;
    uint64_t length;
};

/* Leaves are drawn in place, in the set that will own them. Until the end, `squares[i]` only gives
 * the corner of leaf i. */
struct canvas {
    struct cells *cells;
    struct square *squares;
    size_t capacity;
    struct map leaf_at;
    uint32_t recent[RECENT_SLOTS]; /* by column of leaves, as most patterns come row by row */
    bool run_too_long;

    /* A few bytes of text can ask for gigabytes of these, so they are added up before any is
     * drawn. */
    struct long_run *long_runs;
    size_t long_run_count, long_run_capacity;
    uint64_t long_run_cells;

    unsigned plane_count;                    /* 0 until a state above 1 is drawn */
    struct canvas *planes[LIFE_PLANE_LIMIT]; /* or NULL; the canvas itself is plane 0 */
};

struct canvas *canvas_new(struct error *error)
{
    struct canvas *canvas = bt_allocate(1, sizeof *canvas, error);
    if (canvas && !(canvas->cells = cells_new(error))) {
        free(canvas);
        return NULL;
    }
    return canvas;
}

void canvas_free(struct canvas *canvas)
{
    if (!canvas)
        return;
    for (unsigned bit = 1; bit < canvas->plane_count; bit++)
        canvas_free(canvas->planes[bit]);
    cells_free(canvas->cells);
    bt_map_clear(&canvas->leaf_at);
    free(canvas->squares);
    free(canvas->long_runs);
    free(canvas);
}

/* 0 after a failure. */
static uint32_t find_leaf(struct canvas *canvas, int64_t x, int64_t y)
{
    struct map_key key = {(uint64_t)x, (uint64_t)y};
    struct error ignored;
    uint64_t index = 0;
    if (canvas->cells->fault || bt_map_get(&canvas->leaf_at, key, &index))
        return (uint32_t)index;
    index = life_tree_remember(canvas->cells, &canvas->leaf_at, key,
                               life_tree_open_leaf(canvas->cells));
    if (!RESERVE(canvas->squares, canvas->capacity, index + 1, &ignored)) {
        canvas->cells->fault = TREE_OUT_OF_MEMORY;
        return 0;
    }
    canvas->squares[index] = (struct square){.level = LEAF_LEVEL, .x = x, .y = y};
    return (uint32_t)index;
}

/* `x` is a multiple of LEAF_SIZE. */
static void set_word(struct canvas *canvas, int64_t x, int64_t y, uint64_t bits)
{
    int64_t top = y & -LEAF_SIZE;
    uint32_t *index = &canvas->recent[(uint64_t)x / LEAF_SIZE % RECENT_SLOTS];
    if (!*index || canvas->squares[*index].x != x || canvas->squares[*index].y != top)
        *index = find_leaf(canvas, x, top);
    if (*index)
        canvas->cells->leaves[*index].rows[y - top] |= bits;
}

void life_canvas_set_bits(struct canvas *canvas, int64_t x, int64_t y, uint64_t bits)
{
    if (!bits)
        return;
    if (x > COORDINATE_LIMIT || !box_contains(BOX_EVERYWHERE, x + __builtin_ctzll(bits), y) ||
        x + 63 - __builtin_clzll(bits) > COORDINATE_LIMIT) {
        canvas->cells->fault = TREE_OUT_OF_RANGE;
        return;
    }
    int shift = (int)(x & (LEAF_SIZE - 1));
    if (bits << shift)
        set_word(canvas, x - shift, y, bits << shift);
    if (shift && bits >> (64 - shift))
        set_word(canvas, x - shift + LEAF_SIZE, y, bits >> (64 - shift));
}

void canvas_set(struct canvas *canvas, int64_t x, int64_t y)
{
    life_canvas_set_bits(canvas, x, y, 1);
}

static void draw_run(struct canvas *canvas, int64_t x, int64_t y, uint64_t length)
{
    for (uint64_t done = 0; done < length && !canvas->cells->fault; done += 64)
        life_canvas_set_bits(canvas, x + (int64_t)done, y,
                             UINT64_MAX >> (64 - MIN(length - done, 64)));
}

static void defer_run(struct canvas *canvas, struct long_run run)
{
    struct error ignored;
    if ((canvas->long_run_cells += run.length) > CANVAS_LONG_RUN_CELL_LIMIT)
        return;
    if (RESERVE(canvas->long_runs, canvas->long_run_capacity, canvas->long_run_count + 1, &ignored))
        canvas->long_runs[canvas->long_run_count++] = run;
    else
        canvas->cells->fault = TREE_OUT_OF_MEMORY;
}

void life_canvas_set_run(struct canvas *canvas, int64_t x, int64_t y, uint64_t length)
{
    if (length <= CANVAS_SHORT_RUN)
        draw_run(canvas, x, y, length);
    else if (length <= CANVAS_RUN_LIMIT)
        defer_run(canvas, (struct long_run){x, y, length});
    else
        canvas->run_too_long = true;
}

void life_canvas_set_bitmap(struct canvas *canvas, struct box box, const uint64_t *bits,
                            size_t stride)
{
    for (int64_t y = 0; y < box.height; y++, bits += stride)
        for (int64_t x = 0; x < box.width; x += 64)
            if (bits[x / 64])
                life_canvas_set_bits(canvas, box.x + x, box.y + y,
                                     bits[x / 64] & box_column_mask(box, box.x + x));
}

struct canvas *life_canvas_plane(struct canvas *canvas, unsigned bit)
{
    struct error ignored;
    if (bit && !canvas->planes[bit]) {
        canvas->plane_count = MAX(canvas->plane_count, bit + 1);
        if (!(canvas->planes[bit] = canvas_new(&ignored)))
            canvas->cells->fault = TREE_OUT_OF_MEMORY;
    }
    return canvas->planes[bit] ? canvas->planes[bit] : canvas;
}

void life_canvas_set_state_run(struct canvas *canvas, int64_t x, int64_t y, uint64_t length,
                               unsigned state)
{
    for (; state; state &= state - 1)
        life_canvas_set_run(life_canvas_plane(canvas, (unsigned)__builtin_ctz(state)), x, y,
                            length);
}

/* Draws up to 64 cells. */
static void set_byte_word(struct canvas *canvas, int64_t x, int64_t y, const uint8_t *states,
                          int64_t count)
{
    unsigned present = 0;
    for (int64_t i = 0; i < count; i++)
        present |= states[i];
    for (; present; present &= present - 1) {
        unsigned bit = (unsigned)__builtin_ctz(present);
        uint64_t bits = 0;
        for (int64_t i = 0; i < count; i++)
            bits |= (uint64_t)(states[i] >> bit & 1) << i;
        life_canvas_set_bits(life_canvas_plane(canvas, bit), x, y, bits);
    }
}

void life_canvas_set_bytes(struct canvas *canvas, struct box box, const uint8_t *states,
                           size_t stride)
{
    for (int64_t y = 0; y < box.height; y++, states += stride)
        for (int64_t x = 0; x < box.width; x += 64)
            set_byte_word(canvas, box.x + x, box.y + y, states + x, MIN(box.width - x, 64));
}

size_t life_canvas_leaf_count(const struct canvas *canvas)
{
    size_t count = canvas->cells->leaf_count;
    for (unsigned bit = 1; bit < canvas->plane_count; bit++)
        count += canvas->planes[bit] ? canvas->planes[bit]->cells->leaf_count : 0;
    return count;
}

bool life_canvas_check(struct canvas *canvas, struct error *error)
{
    for (unsigned bit = 1; bit < canvas->plane_count; bit++)
        if (canvas->planes[bit] && !life_canvas_check(canvas->planes[bit], error))
            return false;
    if (canvas->run_too_long)
        return FAIL(error, "a run of live cells is longer than the limit, %d", CANVAS_RUN_LIMIT);
    if (canvas->long_run_cells > CANVAS_LONG_RUN_CELL_LIMIT)
        return FAIL(error, "the runs longer than %d have more live cells than the limit, %d",
                    CANVAS_SHORT_RUN, CANVAS_LONG_RUN_CELL_LIMIT);
    return life_tree_check(canvas->cells, error);
}

static bool draw_long_runs(struct canvas *canvas, struct error *error)
{
    for (size_t i = 0; i < canvas->long_run_count; i++) {
        struct long_run run = canvas->long_runs[i];
        draw_run(canvas, run.x, run.y, run.length);
    }
    return life_tree_check(canvas->cells, error);
}

/* Moves the canvas's own plane into `*plane`. */
static bool finish_plane(struct canvas *canvas, struct cells **plane, struct error *error)
{
    struct cells *cells = canvas->cells;
    if (!draw_long_runs(canvas, error))
        return false;
    for (uint32_t i = 1; i < cells->leaf_count; i++)
        canvas->squares[i].id = life_tree_close_leaf(cells, i);
    *plane = cells;
    canvas->cells = NULL;
    return cells->leaf_count == 1 ||
           life_tree_assemble(cells, canvas->squares + 1, cells->leaf_count - 1, error);
}

struct cells *canvas_finish(struct canvas *canvas, struct error *error)
{
    struct cells *planes[LIFE_PLANE_LIMIT] = {0};
    unsigned count = MAX(canvas->plane_count, 1);
    bool done = life_canvas_check(canvas, error) && finish_plane(canvas, &planes[0], error);
    for (unsigned bit = 1; done && bit < count; bit++)
        done = !canvas->planes[bit] || finish_plane(canvas->planes[bit], &planes[bit], error);
    canvas_free(canvas);
    if (done)
        return count == 1 ? planes[0] : life_cells_from_planes(planes, count, error);
    while (count > 0)
        cells_free(planes[--count]);
    return NULL;
}
