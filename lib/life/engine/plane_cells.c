/* Cells into and out of a plane. */
#include "base/bits.h"
#include "life/cells/canvas.h"
#include "life/engine/plane_blocks.h"

#define TILE_ROW(tile, y) ((tile)->lanes[(y) % WINDOW_VECTORS][(y) / WINDOW_VECTORS + 1])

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

/* Draws the cursor's part of a bitmap on a dead tile. */
static void cut_tile(const struct tile_cursor *at, const uint64_t *bits, size_t stride,
                     struct tile *tile)
{
    size_t column = (size_t)(at->part.x - at->box.x), shift = column % 64;
    size_t first = (size_t)(at->part.y - at->tile.y);
    bool two_words = shift + (size_t)at->part.width > 64;
    bits += (size_t)(at->part.y - at->box.y) * stride + column / 64;
    for (size_t y = first; y < first + (size_t)at->part.height; y++, bits += stride) {
        uint64_t row = bits[0] >> shift | (two_words ? bits[1] << (64 - shift) : 0);
        row &= (UINT64_C(1) << at->part.width) - 1;
        TILE_ROW(tile, y) = (uint32_t)row << (at->part.x - at->tile.x + TILE_RIM);
    }
}

static bool paint(struct plane *plane, struct box box, const uint64_t *bits, size_t stride,
                  bool alive, struct error *error)
{
    for (struct tile_cursor at = {.box = box}; next_tile(&at);) {
        struct tile brush = {{{0}}};
        cut_tile(&at, bits, stride, &brush);
        uint32_t touched = tile_live_bytes(&brush);
        if (!touched)
            continue;
        struct block *block = plane_need_block(plane, at.block_x, at.block_y, error);
        if (!block || !plane_wake(plane, block, places_that_see(touched, at.place), error))
            return false;
        struct tile *tile = current_tile(plane, block, at.place);
        for (int i = 0; i < WINDOW_VECTORS; i++)
            for (int k = 0; k < WINDOW_LANES; k++)
                tile->lanes[i][k] =
                    (tile->lanes[i][k] | brush.lanes[i][k]) ^ (alive ? 0 : brush.lanes[i][k]);
    }
    return true;
}

bool plane_write(struct plane *plane, struct box box, const uint64_t *bits, size_t stride,
                 struct error *error)
{
    return paint(plane, box, bits, stride, true, error);
}

bool plane_erase(struct plane *plane, struct box box, const uint64_t *bits, size_t stride,
                 struct error *error)
{
    return paint(plane, box, bits, stride, false, error);
}

static void paste_tile(const struct tile_cursor *at, const struct tile *tile, uint64_t *bits,
                       size_t stride)
{
    size_t column = (size_t)(at->part.x - at->box.x), shift = column % 64;
    size_t first = (size_t)(at->part.y - at->tile.y);
    bits += (size_t)(at->part.y - at->box.y) * stride + column / 64;
    for (size_t y = first; y < first + (size_t)at->part.height; y++, bits += stride) {
        uint64_t row = TILE_ROW(tile, y) >> (at->part.x - at->tile.x + TILE_RIM);
        row &= (UINT64_C(1) << at->part.width) - 1;
        bits[0] |= row << shift;
        if (shift + (size_t)at->part.width > 64)
            bits[1] |= row >> (64 - shift);
    }
}

void plane_read(const struct plane *plane, struct box box, uint64_t *bits, size_t stride)
{
    for (struct tile_cursor at = {.box = box}; next_tile(&at);) {
        const struct block *block = plane_find_block(plane, at.block_x, at.block_y);
        if (block && block->used >> at.place & 1)
            paste_tile(&at, current_tile(plane, block, at.place), bits, stride);
    }
}

static bool write_band(void *plane, int64_t y, const struct placed_leaf *leaves, size_t count,
                       struct error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!plane_write(plane, (struct box){leaves[i].x, y, LEAF_SIZE, LEAF_SIZE},
                         leaves[i].leaf->rows, 1, error))
            return false;
    return true;
}

bool plane_add_cells(struct plane *plane, const struct cells *cells, struct error *error)
{
    return cells_each_band(cells, BOX_EVERYWHERE, write_band, plane, error);
}

void plane_each_tile(const struct plane *plane, bool only_awake, tile_visitor *visit, void *context)
{
    const struct block_list *list = only_awake ? &plane->awake : &plane->blocks;
    for (size_t i = 0; i < list->count; i++) {
        const struct block *block = list->items[i];
        for (uint64_t left = only_awake ? block->awake : block->used; left; left &= left - 1) {
            int place = __builtin_ctzll(left);
            const struct tile *tile = current_tile(plane, block, place);
            uint32_t rows[TILE_SIZE], any = 0;
            for (unsigned y = 0; y < TILE_SIZE; y++)
                any |= rows[y] = TILE_ROW(tile, y) >> TILE_RIM;
            if (any)
                visit(context, block->x * BLOCK_SIZE + (place % PLACE_ROW - 1) * TILE_SIZE,
                      block->y * BLOCK_SIZE + (place / PLACE_ROW - 1) * TILE_SIZE, rows);
        }
    }
}

static void draw_tile(void *canvas, int64_t x, int64_t y, const uint32_t rows[TILE_SIZE])
{
    for (int i = 0; i < TILE_SIZE; i++)
        if (rows[i])
            canvas_set_bits(canvas, x, y + i, rows[i]);
}

struct cells *plane_cells(const struct plane *plane, struct error *error)
{
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return NULL;
    plane_each_tile(plane, false, draw_tile, canvas);
    return canvas_finish(canvas, error);
}

uint64_t plane_population(const struct plane *plane)
{
    uint64_t total = 0;
    for (size_t i = 0; i < plane->blocks.count; i++) {
        const struct block *block = plane->blocks.items[i];
        for (uint64_t left = block->used; left; left &= left - 1)
            total +=
                count_bits(current_tile(plane, block, __builtin_ctzll(left)), sizeof(struct tile));
    }
    return total;
}
