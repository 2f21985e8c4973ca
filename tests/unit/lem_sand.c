/* The simulator's sand, which looks only where something changed, against the manual's rule applied
 * to every pixel. Seeded random maps are cut and built on at random. */
#include "check.h"
#include "lem/analysis/sand_range.h"
#include "lem/sim/sim.h"
#include "reference/sketch.h"

enum { LEVELS = 120, FRAMES = 150, MOST = 170 };
enum pixel { AIR, FIXED, SAND };

struct pixel_grid { /* with a border of one pixel at the sides and the bottom */
    uint8_t pixels[MOST][MOST];
};

#define AT(grid, x, y) (grid).pixels[(x) + 1][y]

static struct error error;
static int partings, meetings, losses, rests;

static struct pixel_grid grid_of(const struct lem_world *world)
{
    struct pixel_grid grid = {0};
    for (int x = -1; x <= world->map->width; x++) {
        for (int y = 0; y <= world->map->height; y++) {
            bool is_sand = layer_get(&world->sand.grains, x, y);
            CHECK(!is_sand || world_solid(world, x, y));
            AT(grid, x, y) = is_sand ? SAND : world_solid(world, x, y) ? FIXED : AIR;
        }
    }
    return grid;
}

static bool rests_on_something(const struct pixel_grid *grid, int x, int y)
{
    while (AT(*grid, x, y) == SAND)
        y++;
    return AT(*grid, x, y) == FIXED;
}

static void put(struct pixel_grid *grid, const struct lem_map *map, int x, int y)
{
    if (!box_contains(map_box(map), x, y)) {
        losses++;
        return;
    }
    meetings += AT(*grid, x, y) != AIR;
    y -= AT(*grid, x, y) != AIR;
    CHECK(AT(*grid, x, y) == AIR);
    AT(*grid, x, y) = SAND;
}

static void fall_plainly(struct pixel_grid *grid, const struct lem_map *map)
{
    const struct pixel_grid before = *grid;
    for (int x = 0; x < map->width; x++) {
        for (int y = map->height; y--;) {
            if (AT(before, x, y) == SAND && !rests_on_something(&before, x, y)) {
                AT(*grid, x, y) = AIR;
                put(grid, map, x, y + 1);
            }
        }
    }
}

static void slide_plainly(struct pixel_grid *grid, const struct lem_map *map)
{
    const struct pixel_grid before = *grid;
    for (int x = map->width; x--;) {
        for (int y = 0; y < map->height; y++) {
            if (AT(before, x, y) != SAND || (y && AT(before, x, y - 1) == SAND) ||
                !rests_on_something(&before, x, y))
                continue;
            bool left = !AT(before, x - 1, y) && !AT(before, x - 1, y + 1);
            bool right = !AT(before, x + 1, y) && !AT(before, x + 1, y + 1);
            if (left != right) {
                AT(*grid, x, y) = AIR;
                put(grid, map, left ? x - 1 : x + 1, y + 1);
            } else if (left && AT(before, x, y + 1) == SAND) {
                AT(*grid, x, y) = AT(*grid, x, y + 1) = AIR;
                put(grid, map, x - 1, y + 1);
                put(grid, map, x + 1, y + 1);
                partings++;
            }
        }
    }
}

static void check_level(const struct level *level, struct random *random)
{
    const struct lem_map *map = &level->map;
    bool cuts = random_below(random, 2);
    struct lem_world world = {0};
    struct lem_layer range = {0};
    CHECK(lem_world_init(&world, map, &error) && lem_sand_range(&range, map, cuts, &error));
    for (int frame = 0; frame < FRAMES; frame++) {
        int x = (int)random_below(random, (uint64_t)map->width);
        int y =
            lem_layer_next_row(&world.sand.grains, x, 0, true) + (int)random_between(random, -2, 2);
        if (frame % 8 == 0 && cuts)
            lem_world_cut(&world, x, y, y + 20);
        else if (frame % 4 == 0)
            lem_world_lay(&world, x + 1, y);

        struct pixel_grid before = grid_of(&world), expected = before;
        fall_plainly(&expected, map);
        slide_plainly(&expected, map);
        bool stable = lem_sand_is_stable(&world.sand.grains, &world.solid);
        CHECK(stable == (memcmp(&before, &expected, sizeof before) == 0));
        rests += !world.sand.active;
        if (world.sand.active)
            lem_world_update_sand(&world);
        struct pixel_grid after = grid_of(&world);
        CHECK_THAT(memcmp(&after, &expected, sizeof after) == 0, "frame %d", frame);
        CHECK(world.sand.active == !stable);
        for (x = 0; x < map->width; x++)
            for (y = 0; y < map->height; y += 32)
                CHECK(!(layer_column(&world.sand.grains, x, y, 32) &
                        ~layer_column(&range, x, y, 32)));
    }
    lem_layer_free(&range);
    lem_world_clear(&world);
}

int main(void)
{
    struct random random = {21};
    for (int i = 0; i < LEVELS; i++) {
        struct sketch sketch = sketch_random(&random);
        sketch_add_sand(&sketch, &random);
        struct level level = sketch_level(&sketch);
        check_level(&level, &random);
        level_clear(&level);
    }
    CHECK(partings && meetings && losses && rests);
    return 0;
}
