#include "life/engine/tile/ships.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/number_internal.h"

enum {
    ROUNDS_A_CHECK = 16,
    MOST_SHIP_TILES = 32,
    MOST_SHIPS = 4096,         /* Each new one is compared with all. */
    CLEARANCE = 2 * TILE_HALO, /* Cells further apart than this do not interact within a round. */
};

static void add_cell(struct detached_ship *ship, int64_t x, int64_t y)
{
    size_t at = ship->count++;
    for (; at > 0 && ship->cells[at - 1] > 256 * y + x; at--)
        ship->cells[at] = ship->cells[at - 1];
    ship->cells[at] = (uint16_t)(256 * y + x);
    ship->box = box_union(ship->box, (struct box){x, y, 1, 1});
}

static bool list_tile(const struct tile_column *cells, int column, int tile,
                      struct detached_ship *ship)
{
    struct box box = tile_box(column, tile);
    for (int y = 0; y < TILE_ROWS; y++)
        for (uint32_t row = cells->rows[y][tile] >> TILE_HALO; row; row &= row - 1) {
            if (ship->count == SHIP_CELLS)
                return false;
            add_cell(ship, box.x + __builtin_ctz(row), box.y + y);
        }
    return true;
}

/* False if the buffer has too many cells, or some near a side of the block. */
static bool list_cells(const struct tile_block *block, bool second, struct detached_ship *ship)
{
    ship->count = 0;
    ship->box = (struct box){0};
    for (int column = 1; column <= BLOCK_COLUMNS; column++)
        for (uint64_t left = block->tiles.awake[column]; left; left &= left - 1)
            if (!list_tile(block_column(block, column, second), column, first_tile(left), ship))
                return false;
    struct box inner = {CLEARANCE, CLEARANCE, BLOCK_SIZE - 2 * CLEARANCE,
                        BLOCK_SIZE - 2 * CLEARANCE};
    return ship->count && box_encloses(inner, ship->box);
}

static bool find_ship(const struct tiling *tiling, struct tile_block *block,
                      struct detached_ship *ship)
{
    struct detached_ship before;
    if (count_tiles(block->tiles.awake) > MOST_SHIP_TILES || life_block_has_sleeping_cells(block) ||
        !list_cells(block, tiling->on_second, ship) ||
        !list_cells(block, !tiling->on_second, &before) || before.count != ship->count)
        return false;
    ship->dx = (int)(ship->box.x - before.box.x);
    ship->dy = (int)(ship->box.y - before.box.y);
    ship->x = block->x * BLOCK_SIZE;
    ship->y = block->y * BLOCK_SIZE;
    ship->round = tiling->full_rounds;
    for (size_t i = 0; i < ship->count; i++)
        if (ship->cells[i] - before.cells[i] != 256 * ship->dy + ship->dx)
            return false;
    return ship->dx || ship->dy;
}

/* Where the corner that its cells count from is now. */
static struct box origin_of(const struct tiling *tiling, const struct detached_ship *ship)
{
    int64_t rounds = (int64_t)(tiling->full_rounds - ship->round);
    return (struct box){ship->x + rounds * ship->dx, ship->y + rounds * ship->dy, 1, 1};
}

static struct box box_around(const struct tiling *tiling, const struct detached_ship *ship,
                             int64_t margin)
{
    struct box origin = origin_of(tiling, ship);
    return (struct box){origin.x + ship->box.x - margin, origin.y + ship->box.y - margin,
                        ship->box.width + 2 * margin, ship->box.height + 2 * margin};
}

struct time_span {
    int128 first, last;
};

/* When two intervals overlap, if the first moves against the second at `speed`. Times are in units
 * that every speed divides. */
static struct time_span time_of_overlap(int128 gap, int64_t first_size, int64_t second_size,
                                        int speed)
{
    enum { UNITS_A_ROUND = 840 };
    const int128 forever = (int128)1 << 100, enter = gap - first_size, leave = gap + second_size;
    if (!speed)
        return (struct time_span){0, enter <= 0 && leave >= 0 ? forever : -1};
    return (struct time_span){(speed > 0 ? enter : leave) * (UNITS_A_ROUND / speed),
                              (speed > 0 ? leave : enter) * (UNITS_A_ROUND / speed)};
}

static bool will_meet_another(const struct tiling *tiling, const struct detached_ship *ship)
{
    struct box own = box_around(tiling, ship, CLEARANCE + 1);
    for (size_t i = 0; i < tiling->ship_count; i++) {
        const struct detached_ship *other = &tiling->ships[i];
        struct box box = box_around(tiling, other, 0);
        struct time_span x =
            time_of_overlap((int128)box.x - own.x, own.width, box.width, ship->dx - other->dx);
        struct time_span y =
            time_of_overlap((int128)box.y - own.y, own.height, box.height, ship->dy - other->dy);
        if (MAX(0, MAX(x.first, y.first)) <= MIN(x.last, y.last))
            return true;
    }
    return false;
}

static bool is_occupied(struct tile_block *block)
{
    return block && (block->tiles.awake_columns || life_block_has_sleeping_cells(block));
}

/* Otherwise it would only be restored at once. */
static bool has_only_ships_around(const struct tiling *tiling, const struct tile_block *block)
{
    struct detached_ship ship;
    for (int direction = 0; direction < 9; direction++)
        if (direction != 4 && is_occupied(block->around[direction]) &&
            !find_ship(tiling, block->around[direction], &ship))
            return false;
    return true;
}

static bool detach_ships(struct tiling *tiling, struct error *error)
{
    struct block_list *awake = &tiling->awake;
    for (size_t i = awake->count; i-- > 0 && tiling->ship_count < MOST_SHIPS;) {
        struct tile_block *block = listed_block(awake, i);
        struct detached_ship ship;
        if (!find_ship(tiling, block, &ship) || !has_only_ships_around(tiling, block) ||
            will_meet_another(tiling, &ship))
            continue;
        if (!RESERVE(tiling->ships, tiling->ship_capacity, tiling->ship_count + 1, error))
            return false;
        tiling->ships[tiling->ship_count++] = ship;
        life_block_erase(block);
        awake->items[i] = awake->items[--awake->count];
    }
    return true;
}

static bool is_within_reach(const struct tiling *tiling, const struct detached_ship *ship)
{
    int speed = MAX(abs(ship->dx), abs(ship->dy));
    struct box box = box_around(tiling, ship, ROUNDS_A_CHECK * (TILE_HALO + speed) + CLEARANCE);
    for (int64_t y = floor_divide(box.y, BLOCK_SIZE); y * BLOCK_SIZE < box.y + box.height; y++)
        for (int64_t x = floor_divide(box.x, BLOCK_SIZE); x * BLOCK_SIZE < box.x + box.width; x++)
            if (is_occupied(life_block_at(tiling, x, y)))
                return true;
    return false;
}

static bool restore_ships(struct tiling *tiling, bool all, struct error *error)
{
    for (size_t i = tiling->ship_count; i-- > 0;) {
        struct detached_ship *ship = &tiling->ships[i];
        if (!all && !is_within_reach(tiling, ship))
            continue;
        struct box origin = origin_of(tiling, ship);
        for (size_t cell = 0; cell < ship->count; cell++)
            if (!life_blocks_add_rows(tiling, origin.x + ship->cells[cell] % 256,
                                      origin.y + ship->cells[cell] / 256, &(uint64_t){1}, 1, error))
                return false;
        *ship = tiling->ships[--tiling->ship_count];
    }
    return true;
}

bool life_ships_before_round(struct tiling *tiling, int generations, struct error *error)
{
    bool full = generations == TILE_HALO, done = true;
    if (!full)
        done = restore_ships(tiling, true, error);
    else if (tiling->full_rounds && tiling->full_rounds % ROUNDS_A_CHECK == 0)
        done = detach_ships(tiling, error) && restore_ships(tiling, false, error);
    tiling->full_rounds = full ? tiling->full_rounds + 1 : 0;
    return done;
}

void life_ships_draw(const struct tiling *tiling, struct canvas *canvas)
{
    for (size_t i = 0; i < tiling->ship_count; i++) {
        const struct detached_ship *ship = &tiling->ships[i];
        struct box origin = origin_of(tiling, ship);
        for (size_t cell = 0; cell < ship->count; cell++)
            canvas_set(canvas, origin.x + ship->cells[cell] % 256,
                       origin.y + ship->cells[cell] / 256);
    }
}
