#include "life/engine/tile/blocks.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { FIRST_SWEEP = 64 };

void life_block_erase(struct tile_block *block)
{
    for (int column = 1; column <= BLOCK_COLUMNS; column++)
        if (block->used[column])
            *block_column(block, column, false) = *block_column(block, column, true) =
                (struct tile_column){{{0}}};
    memset(block->used, 0, sizeof block->used);
    memset(block->tiles.awake, 0, sizeof block->tiles.awake);
    memset(block->tiles.changed, 0, sizeof block->tiles.changed);
    block->tiles.awake_columns = 0;
}

void life_blocks_clear(struct tiling *tiling)
{
    for (size_t i = 0; i < tiling->blocks.count; i++)
        life_block_erase(listed_block(&tiling->blocks, i));
    tiling->blocks.count = tiling->awake.count = tiling->sweep_at = 0;
    bt_map_clear(&tiling->index_at);
}

void life_blocks_free(struct tiling *tiling)
{
    for (size_t i = 0; i < tiling->allocated; i++)
        free(tiling->blocks.items[i]);
    free(tiling->blocks.items);
    free(tiling->awake.items);
    free(tiling->stepping.items);
    bt_map_clear(&tiling->index_at);
}

uint64_t life_blocks_bytes(const struct tiling *tiling)
{
    enum { BOOKKEEPING = 200 }; /* a block's share of the lists, the map and malloc's padding */
    return tiling->allocated * (sizeof(struct tile_block) + BOOKKEEPING);
}

static struct map_key key_at(int64_t x, int64_t y)
{
    return (struct map_key){(uint64_t)x, (uint64_t)y};
}

struct tile_block *life_block_at(const struct tiling *tiling, int64_t x, int64_t y)
{
    uint64_t index;
    return bt_map_get(&tiling->index_at, key_at(x, y), &index)
               ? listed_block(&tiling->blocks, index)
               : NULL;
}

/* The columns of a set that belong to the blocks in the west, the middle and the east. */
static const int first_columns[] = {0, 1, BLOCK_COLUMNS + 1, SET_COLUMNS};

/* What the neighbour on that side calls one of those. */
static int their_column(int column, int side)
{
    return column + (1 - side) * BLOCK_COLUMNS;
}

static void set_neighbour(struct tiling *tiling, struct tile_block *block, int direction,
                          struct tile_block *neighbour)
{
    int side = direction % 3;
    block->around[direction] = neighbour;
    for (int column = first_columns[side]; column < first_columns[side + 1]; column++)
        block->tiles.columns[direction / 3][column] =
            neighbour ? &neighbour->buffers[their_column(column, side) - 1] : tiling->dead;
}

static bool allocate_block(struct tiling *tiling, struct error *error)
{
    if (life_blocks_bytes(tiling) >= tiling->memory)
        return bt_fail_over_memory(error, tiling->memory);
    struct block_list *lists[] = {&tiling->blocks, &tiling->awake, &tiling->stepping};
    for (size_t i = 0; i < COUNT_OF(lists); i++) /* Then waking a block need not check. */
        if (!RESERVE(lists[i]->items, lists[i]->capacity, tiling->allocated + 2, error))
            return false;
    struct tile_block *block = bt_allocate_aligned(1, sizeof *block, error);
    if (block)
        tiling->blocks.items[tiling->allocated++] = &block->tiles;
    return block;
}

/* The block at (x,y), made if need be. NULL on failure. */
static struct tile_block *need_block(struct tiling *tiling, int64_t x, int64_t y,
                                     struct error *error)
{
    struct tile_block *block = life_block_at(tiling, x, y);
    if (block)
        return block;
    if ((tiling->blocks.count == tiling->allocated && !allocate_block(tiling, error)) ||
        !bt_map_put(&tiling->index_at, key_at(x, y), tiling->blocks.count, error))
        return NULL;
    block = listed_block(&tiling->blocks, tiling->blocks.count++);
    block->x = x;
    block->y = y;
    for (int direction = 0; direction < 9; direction++) {
        struct tile_block *neighbour =
            life_block_at(tiling, x + direction % 3 - 1, y + direction / 3 - 1);
        set_neighbour(tiling, block, direction, neighbour);
        if (neighbour && neighbour != block)
            set_neighbour(tiling, neighbour, 8 - direction, block);
    }
    return block;
}

/* Wakes those of `changed`, or beside them in a column, that lie in one direction. */
static ALWAYS_INLINE bool wake_toward(struct tiling *tiling, struct tile_block *block,
                                      int direction, const uint64_t changed[SET_COLUMNS],
                                      struct error *error)
{
    int side = direction % 3, row = direction / 3;
    uint64_t any = 0;
#pragma GCC unroll 8
    for (int column = first_columns[side]; column < first_columns[side + 1]; column++)
        any |= changed[column];
    if (!(any & (row == 0 ? FIRST_TILE : row == 1 ? OWN_TILES : LAST_TILE)))
        return true;
    struct tile_block *other = block->around[direction];
    if (!other && !(other = need_block(tiling, block->x + side - 1, block->y + row - 1, error)))
        return false;
    unsigned columns = other->tiles.awake_columns;
    tiling->awake.items[tiling->awake.count] = &other->tiles;
    tiling->awake.count += !columns;
#pragma GCC unroll 8
    for (int column = first_columns[side]; column < first_columns[side + 1]; column++) {
        uint64_t own = changed[column];
        uint64_t tiles = row == 0   ? (own & FIRST_TILE) << (COLUMN_TILES - 1)
                         : row == 1 ? (own << 1 | own | own >> 1) & OWN_TILES
                                    : (own & LAST_TILE) >> (COLUMN_TILES - 1);
        other->tiles.awake[their_column(column, side)] |= tiles;
        other->used[their_column(column, side)] |= tiles;
        columns |= (unsigned)(tiles != 0) << their_column(column, side);
    }
    other->tiles.awake_columns = columns;
    return true;
}

bool life_block_wake(struct tiling *tiling, struct tile_block *block, struct error *error)
{
    uint64_t changed[SET_COLUMNS];
    memcpy(changed, block->tiles.changed, sizeof changed);
    memset(block->tiles.changed, 0, sizeof changed);
#pragma GCC unroll 9
    for (int direction = 0; direction < 9; direction++)
        if (!wake_toward(tiling, block, direction, changed, error))
            return false;
    return true;
}

/* Marks a tile as changed in these cells, as the kernel would. */
static void note_change(struct tile_block *block, int column, int tile, uint32_t cells)
{
    uint64_t *changed = &block->tiles.changed[column];
    changed[-1] |= (uint64_t)(cells << TILE_WIDTH != 0) << (tile + 1);
    changed[0] |= (uint64_t)(cells != 0) << (tile + 1);
    changed[1] |= (uint64_t)(cells >> TILE_WIDTH != 0) << (tile + 1);
}

static uint32_t any_row(const struct tile_column *column, int tile)
{
    return column->rows[0][tile] | column->rows[1][tile] | column->rows[2][tile] |
           column->rows[3][tile];
}

bool life_block_wake_all(struct tiling *tiling, struct tile_block *block, struct error *error)
{
    for (int column = 1; column <= BLOCK_COLUMNS; column++)
        for (uint64_t left = block->used[column]; left; left &= left - 1)
            note_change(block, column, first_tile(left),
                        any_row(block_column(block, column, tiling->on_second), first_tile(left)));
    return life_block_wake(tiling, block, error);
}

/* The rows lie within one block from top to bottom. `x` is the left side of a column, and `shift`
 * cells to the right of the rows' start. */
static bool add_to_column(struct tiling *tiling, int64_t x, int64_t y, int shift,
                          const uint64_t *rows, int height, struct error *error)
{
    const int column = (int)(floor_modulo(x, BLOCK_SIZE) / TILE_WIDTH) + 1;
    const int top = (int)floor_modulo(y, BLOCK_SIZE), left = TILE_HALO - shift;
    struct tile_block *block = NULL;
    for (int i = 0; i < height; i++) {
        uint32_t cells = (uint32_t)(left > 0 ? rows[i] << left : rows[i] >> -left) & TILE_CELLS;
        if (!cells)
            continue;
        if (!block && !(block = need_block(tiling, floor_divide(x, BLOCK_SIZE),
                                           floor_divide(y, BLOCK_SIZE), error)))
            return false;
        int tile = (top + i) / TILE_ROWS;
        block_column(block, column, tiling->on_second)->rows[(top + i) % TILE_ROWS][tile] |= cells;
        note_change(block, column, tile, cells);
    }
    return !block || life_block_wake(tiling, block, error);
}

bool life_blocks_add_rows(struct tiling *tiling, int64_t x, int64_t y, const uint64_t *rows,
                          int height, struct error *error)
{
    for (int top = 0, count; top < height; top += count) {
        count = MIN(height - top, BLOCK_SIZE - (int)floor_modulo(y + top, BLOCK_SIZE));
        uint64_t any = 0;
        for (int i = 0; i < count; i++)
            any |= rows[top + i];
        for (int shift = -(int)floor_modulo(x, TILE_WIDTH); shift < 64; shift += TILE_WIDTH)
            if (any >> MAX(shift, 0) << (64 - TILE_WIDTH) &&
                !add_to_column(tiling, x + shift, y + top, shift, rows + top, count, error))
                return false;
    }
    return true;
}

bool life_block_has_sleeping_cells(struct tile_block *block)
{
    for (int column = 1; column <= BLOCK_COLUMNS; column++)
        for (uint64_t left = block->used[column] & ~block->tiles.awake[column]; left;
             left &= left - 1) {
            if (any_row(block_column(block, column, false), first_tile(left)))
                return true;
            block->used[column] ^= left & -left;
        }
    return false;
}

bool life_blocks_sweep(struct tiling *tiling, struct error *error)
{
    struct block_list *blocks = &tiling->blocks;
    if (blocks->count < tiling->sweep_at + FIRST_SWEEP)
        return true;
    bt_map_clear(&tiling->index_at);
    for (size_t i = 0; i < blocks->count;) {
        struct tile_block *block = listed_block(blocks, i);
        if (block->tiles.awake_columns || life_block_has_sleeping_cells(block)) {
            if (!bt_map_put(&tiling->index_at, key_at(block->x, block->y), i++, error))
                return false;
            continue;
        }
        for (int direction = 0; direction < 9; direction++)
            if (block->around[direction] && block->around[direction] != block)
                set_neighbour(tiling, block->around[direction], 8 - direction, NULL);
        blocks->items[i] = blocks->items[--blocks->count];
        blocks->items[blocks->count] = &block->tiles;
    }
    tiling->sweep_at = blocks->count + blocks->count / 2;
    return true;
}
