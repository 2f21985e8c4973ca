/* Cells into and out of a tiling. */
#include "base/bits.h"
#include "life/cells/canvas_internal.h"
#include "life/engine/tile/ships.h"

/* The tiles that a box touches, one after another. */
struct tile_cursor {
    struct box box, tile, part; /* `part` is where the two meet */
    int64_t block_x, block_y;
    int place;
};

static bool next_tile(struct tile_cursor *cursor)
{
    struct box box = cursor->box, *tile = &cursor->tile;
    if (!tile->width || (tile->x += TILE_SIZE) >= box.x + box.width) {
        int64_t y = tile->width ? tile->y + TILE_SIZE : box.y - floor_modulo(box.y, TILE_SIZE);
        *tile = (struct box){box.x - floor_modulo(box.x, TILE_SIZE), y, TILE_SIZE, TILE_SIZE};
    }
    cursor->part = box_intersection(box, *tile);
    cursor->block_x = floor_divide(tile->x, BLOCK_SIZE);
    cursor->block_y = floor_divide(tile->y, BLOCK_SIZE);
    cursor->place = (int)((tile->y - cursor->block_y * BLOCK_SIZE) / TILE_SIZE + 1) * PLACE_ROW +
                    (int)((tile->x - cursor->block_x * BLOCK_SIZE) / TILE_SIZE + 1);
    return cursor->part.width;
}

/* Draws the cursor's part of a leaf on a dead tile. */
static void cut_tile(const struct tile_cursor *at, const struct leaf *leaf, struct tile *tile)
{
    const uint64_t *row = leaf->rows + (at->part.y - at->box.y);
    size_t first = (size_t)(at->part.y - at->tile.y);
    for (size_t y = first; y < first + (size_t)at->part.height; y++, row++) {
        uint64_t bits = *row >> (at->part.x - at->box.x) & ((UINT64_C(1) << at->part.width) - 1);
        TILE_ROW(tile, y) = (uint32_t)bits << (at->part.x - at->tile.x + TILE_HALO);
    }
}

static bool add_leaf(struct tiling *tiling, struct placed_leaf placed, int64_t y,
                     struct error *error)
{
    for (struct tile_cursor at = {.box = {placed.x, y, LEAF_SIZE, LEAF_SIZE}}; next_tile(&at);) {
        struct tile part = {{{0}}};
        cut_tile(&at, placed.leaf, &part);
        uint32_t touched = life_tile_live_bytes(&part);
        if (!touched)
            continue;
        struct tile_block *block = life_tiling_need_block(tiling, at.block_x, at.block_y, error);
        if (!block || !life_tiling_wake(tiling, block, places_that_see(touched, at.place), error))
            return false;
        struct tile *tile = current_tile(tiling, block, at.place);
        for (int i = 0; i < WINDOW_VECTORS; i++)
            for (int k = 0; k < WINDOW_LANES; k++)
                tile->lanes[i][k] |= part.lanes[i][k];
    }
    return true;
}

static bool add_band(void *tiling, int64_t y, const struct placed_leaf *leaves, size_t count,
                     struct error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!add_leaf(tiling, leaves[i], y, error))
            return false;
    return true;
}

bool life_tiling_add_cells(struct tiling *tiling, const struct cells *cells, struct error *error)
{
    return life_cells_each_band(cells, BOX_EVERYWHERE, add_band, tiling, error);
}

static void draw_block(struct canvas *canvas, const struct tiling *tiling,
                       const struct tile_block *block)
{
    for (uint64_t left = block->used; left; left &= left - 1) {
        int place = __builtin_ctzll(left);
        const struct tile *tile = current_tile(tiling, block, place);
        struct box box = tile_box(block, place);
        for (unsigned row = 0; row < TILE_SIZE; row++)
            if (TILE_ROW(tile, row))
                life_canvas_set_bits(canvas, box.x, box.y + row, TILE_ROW(tile, row) >> TILE_HALO);
    }
}

struct cells *life_tiling_cells(const struct tiling *tiling, struct error *error)
{
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return NULL;
    for (size_t i = 0; i < tiling->blocks.count; i++)
        draw_block(canvas, tiling, tiling->blocks.items[i]);
    life_ships_draw(tiling, canvas);
    return canvas_finish(canvas, error);
}

uint64_t life_tiling_population(const struct tiling *tiling)
{
    uint64_t total = 0;
    for (size_t i = 0; i < tiling->ship_count; i++)
        total += tiling->ships[i].count;
    for (size_t i = 0; i < tiling->blocks.count; i++) {
        const struct tile_block *block = tiling->blocks.items[i];
        for (uint64_t left = block->used; left; left &= left - 1)
            total +=
                count_bits(current_tile(tiling, block, __builtin_ctzll(left)), sizeof(struct tile));
    }
    return total;
}
