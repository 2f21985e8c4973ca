/* The rounds in which a plane is stepped. */
#include "life/engine/plane_blocks.h"

enum { BLOCKS_A_TASK = 16, BLOCKS_WORTH_THREADS = 96 };

void life_plane_set_walls(struct plane *plane, struct box box)
{
    plane->walls = box;
}

/* On the side that the round has just written. A birth that is undone still counts as a change,
 * which only keeps some tiles awake. */
static void kill_outside_walls(const struct plane *plane, const struct block *block)
{
    for (uint64_t left = block->awake; left; left &= left - 1) {
        int place = __builtin_ctzll(left);
        struct box box = tile_box(block, place), part = box_intersection(box, plane->walls);
        if (part.width == TILE_SIZE && part.height == TILE_SIZE)
            continue;
        struct tile *tile = block->places[place] + (plane->on_twins ? 0 : BLOCK_AREA);
        uint32_t columns = part.width ? (uint32_t)box_column_mask(part, box.x) << TILE_RIM : 0;
        for (int y = 0; y < TILE_SIZE; y++)
            TILE_ROW(tile, y) &= box_contains(part, part.x, box.y + y) ? columns : 0;
    }
}

static void step_blocks(void *context, size_t task, unsigned worker)
{
    (void)worker;
    const struct plane *plane = context;
    size_t end = MIN((task + 1) * BLOCKS_A_TASK, plane->stepping.count);
    for (size_t i = task * BLOCKS_A_TASK; i < end; i++) {
        struct block *block = plane->stepping.items[i];
        block->woken = plane->circuit->kernel->step_tiles(plane->last, block->places, block->awake,
                                                          plane->on_twins);
        if (plane->walls.width)
            kill_outside_walls(plane, block);
        block->awake = 0;
    }
}

static bool wake_everything(struct plane *plane, struct error *error)
{
    for (size_t i = 0; i < plane->blocks.count; i++) {
        struct block *block = plane->blocks.items[i];
        uint64_t places = 0;
        for (uint64_t used = block->used; used; used &= used - 1) {
            int place = __builtin_ctzll(used);
            places |=
                places_that_see(life_tile_live_bytes(current_tile(plane, block, place)), place);
        }
        if (!life_plane_wake(plane, block, places, error))
            return false;
    }
    return true;
}

static bool begin_round(struct plane *plane, int generations, struct error *error)
{
    struct stride last = plane->last;
    plane->last = (struct stride){plane->circuit, plane->circuit->alternates ? plane->parity : 0,
                                  generations};
    bool alike = last.generations == generations && last.parity == plane->last.parity;
    /* Before the first round, nothing has gone to sleep. */
    return alike || last.generations == 0 || wake_everything(plane, error);
}

static bool run_round(struct plane *plane, struct error *error)
{
    struct block_list emptied = {plane->stepping.items, 0, plane->stepping.capacity};
    plane->stepping = plane->awake;
    plane->awake = emptied;
    size_t count = plane->stepping.count;
    bt_pool_run(count >= BLOCKS_WORTH_THREADS ? plane->pool : NULL,
                (count + BLOCKS_A_TASK - 1) / BLOCKS_A_TASK, step_blocks, plane);
    plane->on_twins = !plane->on_twins;
    plane->parity ^= (unsigned)plane->last.generations % 2;
    for (size_t i = 0; i < count; i++) {
        struct block *block = plane->stepping.items[i];
        if (!life_plane_wake(plane, block, block->woken, error))
            return false;
    }
    return plane->blocks.count < plane->sweep_at || life_plane_sweep(plane, error);
}

bool life_plane_step(struct plane *plane, uint64_t generations, struct error *error)
{
    while (generations > 0) {
        int stride = (int)MIN(generations, plane->walls.width ? 1 : TILE_RIM);
        if (!begin_round(plane, stride, error) || !run_round(plane, error))
            return false;
        generations =
            life_plane_is_asleep(plane) ? generations % TILE_RIM : generations - (uint64_t)stride;
    }
    return true;
}

size_t life_plane_awake_tiles(const struct plane *plane)
{
    size_t tiles = 0;
    for (size_t i = 0; i < plane->awake.count; i++)
        tiles += (size_t)__builtin_popcountll(plane->awake.items[i]->awake);
    return tiles;
}

bool life_plane_is_asleep(const struct plane *plane)
{
    return !plane->awake.count && plane->last.generations == TILE_RIM;
}
