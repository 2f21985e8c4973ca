/* The rounds in which a tiling is stepped. */
#include "life/engine/tile/ships.h"

enum { BLOCKS_A_TASK = 16, BLOCKS_WORTH_THREADS = 96, SHIPS_LIKE_A_TILE = 8 };

void life_tiling_clip(struct tiling *tiling, struct box box)
{
    tiling->clip = box;
}

/* In the buffer that the round has just written. A birth that is undone still counts as a change,
 * which only keeps some tiles awake. */
static void clip_block(const struct tiling *tiling, const struct tile_block *block)
{
    for (uint64_t left = block->awake; left; left &= left - 1) {
        int place = __builtin_ctzll(left);
        struct box box = tile_box(block, place), part = box_intersection(box, tiling->clip);
        if (part.width == TILE_SIZE && part.height == TILE_SIZE)
            continue;
        struct tile *tile = block->places[place] + (tiling->on_second ? 0 : BLOCK_AREA);
        uint32_t columns = part.width ? (uint32_t)box_column_mask(part, box.x) << TILE_HALO : 0;
        for (int y = 0; y < TILE_SIZE; y++)
            TILE_ROW(tile, y) &= box_contains(part, part.x, box.y + y) ? columns : 0;
    }
}

static void step_blocks(void *context, size_t task, unsigned worker)
{
    (void)worker;
    const struct tiling *tiling = context;
    size_t end = MIN((task + 1) * BLOCKS_A_TASK, tiling->stepping.count);
    for (size_t i = task * BLOCKS_A_TASK; i < end; i++) {
        struct tile_block *block = tiling->stepping.items[i];
        block->woken = tiling->circuit->kernel->step_tiles(tiling->last, block->places,
                                                           block->awake, tiling->on_second);
        if (tiling->clip.width)
            clip_block(tiling, block);
        block->awake = 0;
    }
}

static bool wake_everything(struct tiling *tiling, struct error *error)
{
    for (size_t i = 0; i < tiling->blocks.count; i++) {
        struct tile_block *block = tiling->blocks.items[i];
        uint64_t places = 0;
        for (uint64_t used = block->used; used; used &= used - 1) {
            int place = __builtin_ctzll(used);
            places |=
                places_that_see(life_tile_live_bytes(current_tile(tiling, block, place)), place);
        }
        if (!life_tiling_wake(tiling, block, places, error))
            return false;
    }
    return true;
}

static bool begin_round(struct tiling *tiling, int generations, struct error *error)
{
    struct steps last = tiling->last;
    tiling->last = (struct steps){tiling->circuit, tiling->circuit->alternates ? tiling->parity : 0,
                                  generations};
    bool alike = last.generations == generations && last.parity == tiling->last.parity;
    /* Before the first round, nothing has gone to sleep. */
    return alike || last.generations == 0 || wake_everything(tiling, error);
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
        struct tile_block *block = tiling->stepping.items[i];
        if (!life_tiling_wake(tiling, block, block->woken, error))
            return false;
    }
    return tiling->blocks.count < tiling->sweep_at || life_tiling_sweep(tiling, error);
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

size_t life_tiling_awake_tiles(const struct tiling *tiling)
{
    size_t tiles = tiling->ship_count / SHIPS_LIKE_A_TILE;
    for (size_t i = 0; i < tiling->awake.count; i++)
        tiles += (size_t)__builtin_popcountll(tiling->awake.items[i]->awake);
    return tiles;
}

bool life_tiling_is_asleep(const struct tiling *tiling)
{
    return !tiling->awake.count && !tiling->ship_count && tiling->last.generations == TILE_HALO;
}
