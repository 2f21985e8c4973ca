#include "life/engine/tile/blocks.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { FIRST_SWEEP = 64 };

struct tiling *life_tiling_new(const struct circuit *circuit, struct pool *pool, uint64_t memory,
                               struct error *error)
{
    struct tiling *tiling = bt_allocate_aligned(1, sizeof *tiling, error);
    if (tiling) {
        tiling->circuit = circuit;
        tiling->pool = pool;
        tiling->memory = memory;
        tiling->sweep_at = FIRST_SWEEP;
    }
    return tiling;
}

void life_tiling_free(struct tiling *tiling)
{
    if (!tiling)
        return;
    for (size_t i = 0; i < tiling->allocated; i++)
        free(tiling->blocks.items[i]);
    free(tiling->blocks.items);
    free(tiling->awake.items);
    free(tiling->ships);
    free(tiling->stepping.items);
    bt_map_clear(&tiling->index_at);
    free(tiling);
}

void life_tiling_clear(struct tiling *tiling, uint64_t generation)
{
    for (size_t i = 0; i < tiling->blocks.count; i++) {
        struct tile_block *block = tiling->blocks.items[i];
        for (uint64_t used = block->used; used; used &= used - 1) {
            struct tile *tile = block->places[__builtin_ctzll(used)];
            tile[0] = tile[BLOCK_AREA] = tiling->dead_tiles[0];
        }
    }
    tiling->blocks.count = tiling->awake.count = tiling->ship_count = tiling->full_rounds = 0;
    tiling->sweep_at = FIRST_SWEEP;
    tiling->parity = generation % 2;
    tiling->last.generations = 0;
    bt_map_clear(&tiling->index_at);
}

uint64_t life_tiling_bytes(const struct tiling *tiling)
{
    enum { BOOKKEEPING = 200 }; /* a block's share of the lists, the map and malloc's padding */
    return tiling->allocated * (sizeof(struct tile_block) + BOOKKEEPING) +
           tiling->ship_capacity * sizeof *tiling->ships;
}

static struct map_key key_at(int64_t x, int64_t y)
{
    return (struct map_key){(uint64_t)x, (uint64_t)y};
}

struct tile_block *life_tiling_block(const struct tiling *tiling, int64_t x, int64_t y)
{
    uint64_t index;
    return bt_map_get(&tiling->index_at, key_at(x, y), &index) ? tiling->blocks.items[index] : NULL;
}

/* The places of a block that belong to its neighbour in each direction. */
static const uint64_t places_toward[9] = {
    0x0000000000000001, 0x000000000000007E, 0x0000000000000080, /* north */
    0x0001010101010100, OWN_PLACES,         0x0080808080808000, /* level */
    0x0100000000000000, 0x7E00000000000000, 0x8000000000000000, /* south */
};

/* How much higher that neighbour numbers the same places. */
static int renumbering(int direction)
{
    return BLOCK_TILES * ((1 - direction / 3) * PLACE_ROW + 1 - direction % 3);
}

static void set_neighbour(struct tiling *tiling, struct tile_block *block, int direction,
                          struct tile_block *neighbour)
{
    block->around[direction] = neighbour;
    for (uint64_t places = places_toward[direction]; places; places &= places - 1) {
        int place = __builtin_ctzll(places), own = place + renumbering(direction);
        int index = (own / PLACE_ROW - 1) * BLOCK_TILES + own % PLACE_ROW - 1;
        block->places[place] = neighbour ? &neighbour->tiles[index] : tiling->dead_tiles;
    }
}

static bool allocate_block(struct tiling *tiling, struct error *error)
{
    if (life_tiling_bytes(tiling) >= tiling->memory)
        return bt_fail_over_memory(error, tiling->memory);
    struct block_list *lists[] = {&tiling->blocks, &tiling->awake, &tiling->stepping};
    for (size_t i = 0; i < COUNT_OF(lists); i++) /* Then waking a block cannot fail. */
        if (!RESERVE(lists[i]->items, lists[i]->capacity, tiling->allocated + 1, error))
            return false;
    struct tile_block *block = bt_allocate_aligned(1, sizeof *block, error);
    if (block)
        tiling->blocks.items[tiling->allocated++] = block;
    return block;
}

struct tile_block *life_tiling_need_block(struct tiling *tiling, int64_t x, int64_t y,
                                          struct error *error)
{
    struct tile_block *block = life_tiling_block(tiling, x, y);
    if (block)
        return block;
    if ((tiling->blocks.count == tiling->allocated && !allocate_block(tiling, error)) ||
        !bt_map_put(&tiling->index_at, key_at(x, y), tiling->blocks.count, error))
        return NULL;
    block = tiling->blocks.items[tiling->blocks.count++];
    block->x = x;
    block->y = y;
    block->awake = block->used = 0;
    for (int direction = 0; direction < 9; direction++) {
        struct tile_block *neighbour =
            life_tiling_block(tiling, x + direction % 3 - 1, y + direction / 3 - 1);
        set_neighbour(tiling, block, direction, neighbour);
        if (neighbour && neighbour != block)
            set_neighbour(tiling, neighbour, 8 - direction, block);
    }
    return block;
}

static void wake_own(struct tiling *tiling, struct tile_block *block, uint64_t places)
{
    if (!block->awake && places)
        tiling->awake.items[tiling->awake.count++] = block;
    block->awake |= places;
    block->used |= places;
}

bool life_tiling_wake(struct tiling *tiling, struct tile_block *block, uint64_t places,
                      struct error *error)
{
    wake_own(tiling, block, places & OWN_PLACES);
    for (places &= ~OWN_PLACES; places;) {
        int place = __builtin_ctzll(places);
        int dx = (place % PLACE_ROW + BLOCK_TILES - 1) / BLOCK_TILES - 1;
        int dy = (place / PLACE_ROW + BLOCK_TILES - 1) / BLOCK_TILES - 1;
        int direction = 3 * dy + dx + 4, turn = renumbering(direction) & 63;
        struct tile_block *neighbour = block->around[direction];
        if (!neighbour &&
            !(neighbour = life_tiling_need_block(tiling, block->x + dx, block->y + dy, error)))
            return false;
        uint64_t theirs = places & places_toward[direction];
        wake_own(tiling, neighbour, theirs << turn | theirs >> (-turn & 63));
        places ^= theirs;
    }
    return true;
}

uint32_t life_tile_live_bytes(const struct tile *tile)
{
    uint32_t bytes = 0;
    for (int lane = 1; lane < WINDOW_LANES - 1; lane++) {
        uint32_t cells = 0;
        for (int i = 0; i < WINDOW_VECTORS; i++)
            cells |= tile->lanes[i][lane];
        bytes |=
            (uint32_t)((cells & 0xFF ? 1 : 0) | (cells & 0xFFFF00 ? 2 : 0) | (cells >> 24 ? 8 : 0))
            << 4 * lane;
    }
    return bytes;
}

void life_tiling_forget_dead(const struct tiling *tiling, struct tile_block *block)
{
    for (uint64_t asleep = block->used & ~block->awake; asleep; asleep &= asleep - 1)
        if (memcmp(block->places[__builtin_ctzll(asleep)], tiling->dead_tiles,
                   sizeof(struct tile)) == 0)
            block->used &= ~(asleep & -asleep);
}

bool life_tiling_sweep(struct tiling *tiling, struct error *error)
{
    struct block_list *blocks = &tiling->blocks;
    bt_map_clear(&tiling->index_at);
    for (size_t i = 0; i < blocks->count;) {
        struct tile_block *block = blocks->items[i];
        life_tiling_forget_dead(tiling, block);
        if (block->used) {
            if (!bt_map_put(&tiling->index_at, key_at(block->x, block->y), i++, error))
                return false;
            continue;
        }
        for (int direction = 0; direction < 9; direction++)
            if (block->around[direction] && block->around[direction] != block)
                set_neighbour(tiling, block->around[direction], 8 - direction, NULL);
        blocks->items[i] = blocks->items[--blocks->count];
        blocks->items[blocks->count] = block;
    }
    tiling->sweep_at = blocks->count + blocks->count / 2 + FIRST_SWEEP;
    return true;
}
