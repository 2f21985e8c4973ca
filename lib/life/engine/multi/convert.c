#include "life/engine/multi/convert.h"

#include "base/bits.h"
#include "life/cells/canvas_internal.h"

struct plane_import {
    struct state_tiles *tiles;
    size_t first_word; /* of the plane, in each tile */
};

static bool import_band(void *context, int64_t y, const struct placed_leaf *leaves, size_t count,
                        struct error *error)
{
    const struct plane_import *import = context;
    const struct state_rule *rule = import->tiles->rule;
    for (size_t i = 0; i < count; i++) {
        struct state_tile *tile = life_state_tile_need(import->tiles, leaves[i].x, y, error);
        if (!tile)
            return false;
        uint64_t *corner = tile->words + import->first_word + (y - tile->box.y) * rule->tile_words +
                           (leaves[i].x - tile->box.x) / 64;
        rule->kernel->copy(corner, rule->tile_words, leaves[i].leaf->rows, 1, 1, LEAF_SIZE);
        struct box leaf = {leaves[i].x, y, LEAF_SIZE, LEAF_SIZE};
        if (!life_state_tiles_wake(import->tiles, tile, life_on_grid(&rule->grid, leaf), error))
            return false;
    }
    return true;
}

static bool import_planes(struct state_tiles *tiles, const struct cells *cells, uint64_t generation,
                          struct error *error)
{
    for (unsigned plane = 0; plane < life_cells_plane_count(cells); plane++) {
        struct plane_import import = {tiles, plane_in_tile(tiles->rule, generation, (int)plane)};
        if (!life_cells_each_band(life_cells_plane(cells, plane), BOX_EVERYWHERE, import_band,
                                  &import, error))
            return false;
    }
    return true;
}

bool life_state_tiles_import(struct state_tiles *tiles, const struct cells *cells,
                             uint64_t generation, struct error *error)
{
    if (!tiles->rule->transposed)
        return import_planes(tiles, cells, generation, error);
    struct cells *turned = cells_oriented(cells, ORIENT_SWAP, error);
    bool done = turned && import_planes(tiles, turned, generation, error);
    cells_free(turned);
    return done;
}

struct cells *life_state_tiles_export(const struct state_tiles *tiles, uint64_t generation,
                                      struct error *error)
{
    const struct state_rule *rule = tiles->rule;
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return NULL;
    for (int plane = 0; plane < rule->planes; plane++)
        for (size_t i = 0; i < tiles->all.count; i++) {
            const struct state_tile *tile = tiles->all.items[i];
            life_canvas_set_bitmap(life_canvas_plane(canvas, (unsigned)plane), tile->box,
                                   tile->words + plane_in_tile(rule, generation, plane),
                                   (size_t)rule->tile_words);
        }
    struct cells *stored = canvas_finish(canvas, error);
    if (!stored || !rule->transposed)
        return stored;
    struct cells *turned = cells_oriented(stored, ORIENT_SWAP, error);
    cells_free(stored);
    return turned;
}

uint64_t life_state_tiles_population(const struct state_tiles *tiles, uint64_t generation)
{
    const struct state_rule *rule = tiles->rule;
    uint64_t total = 0;
    for (size_t i = 0; i < tiles->all.count; i++) {
        const uint64_t *words = tiles->all.items[i]->words + plane_in_tile(rule, generation, 0);
        for (size_t at = 0, size = words_in_tile_plane(rule); at < size; at++) {
            uint64_t occupied = 0;
            for (size_t plane = 0; plane < (size_t)rule->planes; plane++)
                occupied |= words[plane * size + at];
            total += occupied ? count_bits(&occupied, sizeof occupied) : 0;
        }
    }
    return total;
}
