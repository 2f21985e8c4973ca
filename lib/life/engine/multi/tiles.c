#include "life/engine/multi/tiles.h"

#include <stdlib.h>

#include "base/memory.h"

enum { FIRST_SWEEP = 64 };

static size_t word_count(const struct state_rule *rule)
{
    return 2 * (size_t)rule->planes * words_in_tile_plane(rule);
}

static size_t tile_bytes(const struct state_rule *rule)
{
    return sizeof(struct state_tile) + word_count(rule) * sizeof(uint64_t);
}

uint64_t life_state_tiles_bytes(const struct state_tiles *tiles)
{
    enum { BOOKKEEPING = 200 }; /* a tile's share of the lists, the map and malloc's padding */
    return tiles->all.count * (tile_bytes(tiles->rule) + BOOKKEEPING);
}

static void free_tile(struct state_tile *tile)
{
    free(tile->ghosts.items);
    free(tile);
}

void life_state_tiles_clear(struct state_tiles *tiles)
{
    for (size_t i = 0; i < tiles->all.count; i++)
        free_tile(tiles->all.items[i]);
    free(tiles->all.items);
    free(tiles->awake.items);

    bt_map_clear(&tiles->index_at);
    *tiles = (struct state_tiles){.rule = tiles->rule, .memory = tiles->memory};
}

static struct box tile_around(const struct state_rule *rule, int64_t x, int64_t y)
{
    int64_t width = 64 * (int64_t)rule->tile_words, height = rule->tile_rows;
    return (struct box){x & -width, y & -height, width, height};
}

static struct map_key key_of(struct box tile)
{
    return (struct map_key){(uint64_t)tile.x, (uint64_t)tile.y};
}

static struct box box_toward(struct box box, int direction)
{
    return (struct box){box.x + (direction % 3 - 1) * box.width,
                        box.y + (direction / 3 - 1) * box.height, box.width, box.height};
}

struct state_tile *life_state_tile_at(const struct state_tiles *tiles, int64_t x, int64_t y)
{
    uint64_t index;
    return bt_map_get(&tiles->index_at, key_of(tile_around(tiles->rule, x, y)), &index)
               ? tiles->all.items[index]
               : NULL;
}

static struct state_tile *allocate_tile(struct state_tiles *tiles, struct error *error)
{
    if (life_state_tiles_bytes(tiles) >= tiles->memory) {
        bt_fail_over_memory(error, tiles->memory);
        return NULL;
    }
    struct state_tile_list *lists[] = {&tiles->all, &tiles->awake};
    for (size_t i = 0; i < COUNT_OF(lists); i++) /* Then waking a tile cannot fail. */
        if (!RESERVE(lists[i]->items, lists[i]->capacity, tiles->all.count + 1, error))
            return NULL;
    return bt_allocate_aligned(1, tile_bytes(tiles->rule), error);
}

struct state_tile *life_state_tile_need(struct state_tiles *tiles, int64_t x, int64_t y,
                                        struct error *error)
{
    struct state_tile *tile = life_state_tile_at(tiles, x, y);
    if (tile || !(tile = allocate_tile(tiles, error)))
        return tile;
    tile->box = tile_around(tiles->rule, x, y);
    if (!life_find_ghost_regions(tiles->rule, tile->box, &tile->ghosts, error) ||
        !bt_map_put(&tiles->index_at, key_of(tile->box), tiles->all.count, error)) {
        free_tile(tile);
        return NULL;
    }
    tiles->all.items[tiles->all.count++] = tile;
    for (int direction = 0; direction < 9; direction++) {
        struct box box = box_toward(tile->box, direction);
        if ((tile->around[direction] = life_state_tile_at(tiles, box.x, box.y)))
            tile->around[direction]->around[8 - direction] = tile;
    }
    return tile;
}

/* `box` lies within one tile, which the caller may know already. */
static bool wake_box(struct state_tiles *tiles, struct state_tile *tile, struct box box,
                     struct error *error)
{
    if (!tile && !(tile = life_state_tile_need(tiles, box.x, box.y, error)))
        return false;
    if (!tile->listed)
        tiles->awake.items[tiles->awake.count++] = tile;
    tile->listed = true;
    tile->awake = box_union(tile->awake, box);
    return true;
}

/* Edges are joined both ways: a cell is seen by the sources of the ghosts that it sees. */
static bool wake_past_edges(struct state_tiles *tiles, const struct ghost_regions *ghosts,
                            struct box seen, struct error *error)
{
    for (size_t i = 0; i < ghosts->count; i++) {
        const struct ghost_region *ghost = &ghosts->items[i];
        struct box part = box_intersection(seen, ghost->box);
        if (!part.width)
            continue;
        struct cell_offset a = ghost_source(ghost, part.x, part.y);
        struct cell_offset b =
            ghost_source(ghost, part.x + part.width - 1, part.y + part.height - 1);
        if (!wake_box(tiles, NULL,
                      box_union((struct box){a.x, a.y, 1, 1}, (struct box){b.x, b.y, 1, 1}), error))
            return false;
    }
    return true;
}

bool life_state_tiles_wake(struct state_tiles *tiles, struct state_tile *tile, struct box box,
                           struct error *error)
{
    if (!box.width)
        return true;
    struct box seen = box_grown(box, tiles->rule->range), own = tile->box;
    struct box inside = life_on_grid(&tiles->rule->grid, seen);
    int west = inside.x<own.x, east = inside.x + inside.width> own.x + own.width;
    int north = inside.y<own.y, south = inside.y + inside.height> own.y + own.height;
    for (int row = 1 - north; row <= 1 + south; row++)
        for (int direction = 3 * row + 1 - west; direction <= 3 * row + 1 + east; direction++)
            if (!wake_box(tiles, tile->around[direction],
                          box_intersection(inside, box_toward(own, direction)), error))
                return false;
    return wake_past_edges(tiles, &tile->ghosts, seen, error);
}

static bool is_empty(const struct state_rule *rule, const struct state_tile *tile)
{
    for (size_t i = 0; i < word_count(rule); i++)
        if (tile->words[i])
            return false;
    return true;
}

static bool sweep(struct state_tiles *tiles, struct error *error)
{
    struct state_tile_list *all = &tiles->all;

    bt_map_clear(&tiles->index_at);
    for (size_t i = 0; i < all->count;) {
        struct state_tile *tile = all->items[i];
        if (tile->awake.width || !is_empty(tiles->rule, tile)) {
            if (!bt_map_put(&tiles->index_at, key_of(tile->box), i++, error))
                return false;
            continue;
        }
        for (int direction = 0; direction < 9; direction++)
            if (tile->around[direction])
                tile->around[direction]->around[8 - direction] = NULL;
        free_tile(tile);
        all->items[i] = all->items[--all->count];
    }
    tiles->sweep_at = all->count + all->count / 2;
    return true;
}

bool life_state_tiles_tidy(struct state_tiles *tiles, struct error *error)
{
    struct state_tile_list *awake = &tiles->awake;
    size_t kept = 0;
    for (size_t i = 0; i < awake->count; i++) {
        struct state_tile *tile = awake->items[kept] = awake->items[i];
        tile->listed = tile->awake.width;
        kept += tile->listed;
    }
    awake->count = kept;
    return tiles->all.count < tiles->sweep_at + FIRST_SWEEP || sweep(tiles, error);
}

static bool comes_before(struct box a, struct box b)
{
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

void life_state_tiles_sort(struct state_tiles *tiles)
{
    struct state_tile **items = tiles->awake.items;
    for (size_t i = 1; i < tiles->awake.count; i++) {
        struct state_tile *tile = items[i];
        size_t at = i;
        for (; at > 0 && comes_before(tile->box, items[at - 1]->box); at--)
            items[at] = items[at - 1];
        items[at] = tile;
    }
}
