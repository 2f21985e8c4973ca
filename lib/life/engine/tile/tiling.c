#include "life/engine/tile/tiling.h"

#include <stdlib.h>

#include "base/memory.h"
#include "life/engine/tile/ships.h"

enum { BLOCKS_A_TASK = 16, BLOCKS_WORTH_THREADS = 96, BLOCKS_PREFETCHED = 12 };

struct tiling *life_tiling_new(const struct circuit *circuit, struct pool *pool, uint64_t memory,
                               struct error *error)
{
    struct tiling *tiling = bt_allocate_aligned(1, sizeof *tiling, error);
    if (tiling) {
        tiling->circuit = circuit;
        tiling->pool = pool;
        tiling->memory = memory;
    }
    return tiling;
}

void life_tiling_free(struct tiling *tiling)
{
    if (!tiling)
        return;
    life_blocks_free(tiling);
    free(tiling->ships);
    free(tiling);
}

void life_tiling_clear(struct tiling *tiling, uint64_t generation)
{
    life_blocks_clear(tiling);
    tiling->ship_count = tiling->full_rounds = 0;
    tiling->parity = generation % 2;
    tiling->last.generations = 0;
}

void life_tiling_clip(struct tiling *tiling, struct box box)
{
    tiling->clip = box;
}

static bool add_band(void *tiling, int64_t y, const struct placed_leaf *leaves, size_t count,
                     struct error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!life_blocks_add_rows(tiling, leaves[i].x, y, leaves[i].leaf->rows, LEAF_SIZE, error))
            return false;
    return true;
}

bool life_tiling_add_cells(struct tiling *tiling, const struct cells *cells, struct error *error)
{
    return life_cells_each_band(cells, BOX_EVERYWHERE, add_band, tiling, error);
}

static struct box box_on_board(const struct tile_block *block, struct box box)
{
    return (struct box){block->x * BLOCK_SIZE + box.x, block->y * BLOCK_SIZE + box.y, box.width,
                        box.height};
}

static void draw_column(struct canvas *canvas, const struct tile_block *block, int column,
                        bool second)
{
    const struct tile_column *cells = block_column(block, column, second);
    for (uint64_t left = block->used[column]; left; left &= left - 1) {
        int tile = first_tile(left);
        struct box box = box_on_board(block, tile_box(column, tile));
        for (int row = 0; row < TILE_ROWS; row++)
            if (cells->rows[row][tile])
                life_canvas_set_bits(canvas, box.x, box.y + row,
                                     cells->rows[row][tile] >> TILE_HALO);
    }
}

struct cells *life_tiling_cells(const struct tiling *tiling, struct error *error)
{
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return NULL;
    for (size_t i = 0; i < tiling->blocks.count; i++)
        for (int column = 1; column <= BLOCK_COLUMNS; column++)
            draw_column(canvas, listed_block(&tiling->blocks, i), column, tiling->on_second);
    life_ships_draw(tiling, canvas);
    return canvas_finish(canvas, error);
}

static uint64_t count_cells(const struct tile_column *column, uint64_t used)
{
    uint64_t total = 0;
    if (!used)
        return 0;
    int first = first_tile(used) & ~1, end = (64 - __builtin_clzll(used)) & ~1;
    for (int row = 0; row < TILE_ROWS; row++)
        total += count_bits(&column->rows[row][first], (size_t)(end - first) * sizeof(uint32_t));
    return total;
}

uint64_t life_tiling_population(const struct tiling *tiling)
{
    uint64_t total = 0;
    for (size_t i = 0; i < tiling->ship_count; i++)
        total += tiling->ships[i].count;
    for (size_t i = 0; i < tiling->blocks.count; i++) {
        const struct tile_block *block = listed_block(&tiling->blocks, i);
        for (int column = 1; column <= BLOCK_COLUMNS; column++)
            total +=
                count_cells(block_column(block, column, tiling->on_second), block->used[column]);
    }
    return total;
}

/* In the buffer that the round has just written. A birth that is undone still counts as a change,
 * which only keeps some tiles awake. */
static void clip_block(const struct tiling *tiling, const struct tile_block *block)
{
    if (box_encloses(tiling->clip, box_on_board(block, (struct box){0, 0, BLOCK_SIZE, BLOCK_SIZE})))
        return;
    for (int column = 1; column <= BLOCK_COLUMNS; column++)
        for (uint64_t left = block->tiles.awake[column]; left; left &= left - 1) {
            int tile = first_tile(left);
            struct box box = box_on_board(block, tile_box(column, tile));
            struct box part = box_intersection(box, tiling->clip);
            uint32_t mask = part.width ? (uint32_t)box_column_mask(part, box.x) << TILE_HALO : 0;
            for (int row = 0; row < TILE_ROWS; row++)
                block_column(block, column, !tiling->on_second)->rows[row][tile] &=
                    box_contains(part, part.x, box.y + row) ? mask : 0;
        }
}

static void step_blocks(void *context, size_t task, unsigned worker)
{
    (void)worker;
    const struct tiling *tiling = context;
    size_t first = task * BLOCKS_A_TASK, end = MIN(first + BLOCKS_A_TASK, tiling->stepping.count);
    tiling->circuit->kernel->step_tiles(tiling->last, tiling->stepping.items + first, end - first,
                                        tiling->on_second);
    for (size_t i = first; i < end; i++) {
        struct tile_block *block = listed_block(&tiling->stepping, i);
        if (tiling->clip.width)
            clip_block(tiling, block);
        memset(block->tiles.awake, 0, sizeof block->tiles.awake);
        block->tiles.awake_columns = 0;
    }
}

static bool begin_round(struct tiling *tiling, int generations, struct error *error)
{
    struct step_parameters last = tiling->last;
    tiling->last = (struct step_parameters){
        tiling->circuit, tiling->circuit->alternates ? tiling->parity : 0, generations};
    /* Before the first round, nothing has gone to sleep. */
    if (!last.generations ||
        (last.generations == generations && last.parity == tiling->last.parity))
        return true;
    for (size_t i = 0; i < tiling->blocks.count; i++)
        if (!life_block_wake_all(tiling, listed_block(&tiling->blocks, i), error))
            return false;
    return true;
}

/* Another thread may have had them last. */
static void prefetch_sets(const struct tile_block *block)
{
    __builtin_prefetch(block->tiles.awake, 1);
    __builtin_prefetch(block->tiles.changed, 1);
    __builtin_prefetch(&block->tiles.awake_columns, 1);
    __builtin_prefetch(block->used, 1);
    __builtin_prefetch(&block->around[4]);
}

static bool run_round(struct tiling *tiling, struct error *error)
{
    struct block_list emptied = {tiling->stepping.items, 0, tiling->stepping.capacity};
    tiling->stepping = tiling->awake;
    tiling->awake = emptied;
    size_t count = tiling->stepping.count;
    bt_pool_run(count >= BLOCKS_WORTH_THREADS ? tiling->pool : NULL,
                (count + BLOCKS_A_TASK - 1) / BLOCKS_A_TASK, step_blocks, tiling);
    tiling->on_second = !tiling->on_second;
    tiling->parity ^= (unsigned)tiling->last.generations % 2;
    for (size_t i = 0; i < count; i++) {
        if (i + BLOCKS_PREFETCHED < count)
            prefetch_sets(listed_block(&tiling->stepping, i + BLOCKS_PREFETCHED));
        if (!life_block_wake(tiling, listed_block(&tiling->stepping, i), error))
            return false;
    }
    return life_blocks_sweep(tiling, error);
}

bool life_tiling_step(struct tiling *tiling, uint64_t generations, struct error *error)
{
    while (generations > 0) {
        int length = (int)MIN(generations, tiling->clip.width ? 1 : TILE_HALO);
        if (!life_ships_before_round(tiling, length, error) ||
            !begin_round(tiling, length, error) || !run_round(tiling, error))
            return false;
        generations = life_tiling_is_asleep(tiling) ? generations % TILE_HALO
                                                    : generations - (uint64_t)length;
    }
    return true;
}

size_t life_tiling_load(const struct tiling *tiling)
{
    enum { TILES_A_WINDOW = 6, TILES_LIKE_A_BLOCK = 6 };
    size_t tiles = tiling->ship_count + tiling->awake.count * TILES_LIKE_A_BLOCK;
    for (size_t i = 0; i < tiling->awake.count; i++)
        tiles += count_tiles(tiling->awake.items[i]->awake);
    return tiles / TILES_A_WINDOW;
}

bool life_tiling_is_asleep(const struct tiling *tiling)
{
    return !tiling->awake.count && !tiling->ship_count && tiling->last.generations == TILE_HALO;
}

uint64_t life_tiling_bytes(const struct tiling *tiling)
{
    return life_blocks_bytes(tiling) + tiling->ship_capacity * sizeof *tiling->ships;
}
