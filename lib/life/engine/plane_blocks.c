#include "life/engine/plane_blocks.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { FIRST_SWEEP = 64 };

struct plane *life_plane_new(const struct circuit *circuit, struct pool *pool, uint64_t memory,
                             struct error *error)
{
    struct plane *plane = bt_allocate_aligned(1, sizeof *plane, error);
    if (plane) {
        plane->circuit = circuit;
        plane->pool = pool;
        plane->memory = memory;
        plane->sweep_at = FIRST_SWEEP;
    }
    return plane;
}

void life_plane_free(struct plane *plane)
{
    if (!plane)
        return;
    for (size_t i = 0; i < plane->allocated; i++)
        free(plane->blocks.items[i]);
    free(plane->blocks.items);
    free(plane->awake.items);
    free(plane->stepping.items);
    bt_map_clear(&plane->index_at);
    free(plane);
}

void life_plane_clear(struct plane *plane, uint64_t generation)
{
    for (size_t i = 0; i < plane->blocks.count; i++) {
        struct block *block = plane->blocks.items[i];
        for (uint64_t used = block->used; used; used &= used - 1) {
            struct tile *tile = block->places[__builtin_ctzll(used)];
            tile[0] = tile[BLOCK_AREA] = plane->nowhere[0];
        }
    }
    plane->blocks.count = plane->awake.count = 0;
    plane->sweep_at = FIRST_SWEEP;
    plane->parity = generation % 2;
    plane->last.generations = 0;
    bt_map_clear(&plane->index_at);
}

uint64_t life_plane_bytes(const struct plane *plane)
{
    enum { BOOKKEEPING = 200 }; /* a block's share of the lists, the map and malloc's padding */
    return plane->allocated * (sizeof(struct block) + BOOKKEEPING);
}

static struct map_key key_at(int64_t x, int64_t y)
{
    return (struct map_key){(uint64_t)x, (uint64_t)y};
}

static struct block *find_block(const struct plane *plane, int64_t x, int64_t y)
{
    uint64_t index;
    return bt_map_get(&plane->index_at, key_at(x, y), &index) ? plane->blocks.items[index] : NULL;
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

static void set_neighbour(struct plane *plane, struct block *block, int direction,
                          struct block *neighbour)
{
    block->around[direction] = neighbour;
    for (uint64_t places = places_toward[direction]; places; places &= places - 1) {
        int place = __builtin_ctzll(places), own = place + renumbering(direction);
        int index = (own / PLACE_ROW - 1) * BLOCK_TILES + own % PLACE_ROW - 1;
        block->places[place] = neighbour ? &neighbour->tiles[index] : plane->nowhere;
    }
}

static bool allocate_block(struct plane *plane, struct error *error)
{
    if (life_plane_bytes(plane) >= plane->memory)
        return bt_fail_over_memory(error, plane->memory);
    struct block_list *lists[] = {&plane->blocks, &plane->awake, &plane->stepping};
    for (size_t i = 0; i < COUNT_OF(lists); i++) /* Then waking a block cannot fail. */
        if (!RESERVE(lists[i]->items, lists[i]->capacity, plane->allocated + 1, error))
            return false;
    struct block *block = bt_allocate_aligned(1, sizeof *block, error);
    if (block)
        plane->blocks.items[plane->allocated++] = block;
    return block;
}

struct block *life_plane_need_block(struct plane *plane, int64_t x, int64_t y, struct error *error)
{
    struct block *block = find_block(plane, x, y);
    if (block)
        return block;
    if ((plane->blocks.count == plane->allocated && !allocate_block(plane, error)) ||
        !bt_map_put(&plane->index_at, key_at(x, y), plane->blocks.count, error))
        return NULL;
    block = plane->blocks.items[plane->blocks.count++];
    block->x = x;
    block->y = y;
    block->awake = block->used = 0;
    for (int direction = 0; direction < 9; direction++) {
        struct block *neighbour = find_block(plane, x + direction % 3 - 1, y + direction / 3 - 1);
        set_neighbour(plane, block, direction, neighbour);
        if (neighbour && neighbour != block)
            set_neighbour(plane, neighbour, 8 - direction, block);
    }
    return block;
}

static void wake_own(struct plane *plane, struct block *block, uint64_t places)
{
    if (!block->awake && places)
        plane->awake.items[plane->awake.count++] = block;
    block->awake |= places;
    block->used |= places;
}

bool life_plane_wake(struct plane *plane, struct block *block, uint64_t places, struct error *error)
{
    wake_own(plane, block, places & OWN_PLACES);
    for (places &= ~OWN_PLACES; places;) {
        int place = __builtin_ctzll(places);
        int dx = (place % PLACE_ROW + BLOCK_TILES - 1) / BLOCK_TILES - 1;
        int dy = (place / PLACE_ROW + BLOCK_TILES - 1) / BLOCK_TILES - 1;
        int direction = 3 * dy + dx + 4, turn = renumbering(direction) & 63;
        struct block *neighbour = block->around[direction];
        if (!neighbour &&
            !(neighbour = life_plane_need_block(plane, block->x + dx, block->y + dy, error)))
            return false;
        uint64_t theirs = places & places_toward[direction];
        wake_own(plane, neighbour, theirs << turn | theirs >> (-turn & 63));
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

static void forget_dead_tiles(const struct plane *plane, struct block *block)
{
    for (uint64_t asleep = block->used & ~block->awake; asleep; asleep &= asleep - 1)
        if (memcmp(block->places[__builtin_ctzll(asleep)], plane->nowhere, sizeof(struct tile)) ==
            0)
            block->used &= ~(asleep & -asleep);
}

bool life_plane_sweep(struct plane *plane, struct error *error)
{
    struct block_list *blocks = &plane->blocks;
    bt_map_clear(&plane->index_at);
    for (size_t i = 0; i < blocks->count;) {
        struct block *block = blocks->items[i];
        forget_dead_tiles(plane, block);
        if (block->used) {
            if (!bt_map_put(&plane->index_at, key_at(block->x, block->y), i++, error))
                return false;
            continue;
        }
        for (int direction = 0; direction < 9; direction++)
            if (block->around[direction] && block->around[direction] != block)
                set_neighbour(plane, block->around[direction], 8 - direction, NULL);
        blocks->items[i] = blocks->items[--blocks->count];
        blocks->items[blocks->count] = block;
    }
    plane->sweep_at = blocks->count + blocks->count / 2 + FIRST_SWEEP;
    return true;
}
