#include "lem/analysis/sand_range.h"

static bool is_open(const struct lem_map *map, bool can_be_cut, int x, int y)
{
    return !layer_get(can_be_cut ? &map->steel : &map->solid, x, y);
}

bool lem_sand_range(struct lem_layer *range, const struct lem_map *map, bool can_be_cut,
                    struct error *error)
{
    if (!lem_layer_init_copy(range, &map->sand, error))
        return false;
    for (int y = 0; y < map->height; y++) {
        /* A grain goes down, straight or diagonally, */
        for (int x = 0; x < map->width; x++)
            if ((layer_get(range, x - 1, y - 1) || layer_get(range, x, y - 1) ||
                 layer_get(range, x + 1, y - 1)) &&
                is_open(map, can_be_cut, x, y) && !layer_get(range, x, y))
                lem_layer_toggle_column(range, x, y, 1);
        /* or stays in its row when it meets one from the other side. */
        for (int x = 0; x < map->width; x++)
            if (layer_get(range, x - 1, y) && layer_get(range, x + 1, y) &&
                is_open(map, can_be_cut, x, y) && !layer_get(range, x, y))
                lem_layer_toggle_column(range, x, y, 1);
    }
    return true;
}

bool lem_sand_is_near(const struct lem_map *map, int x, int y, uint64_t pixels)
{
    for (; pixels; pixels &= pixels - 1) {
        int top = y + __builtin_ctzll(pixels) - 1;
        if (layer_column(&map->sand, x - 1, top, 3) || layer_column(&map->sand, x, top, 3) ||
            layer_column(&map->sand, x + 1, top, 3))
            return true;
    }
    return false;
}
