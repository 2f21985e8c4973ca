/* Sets of cells against a plain sorted list, on seeded random input. */
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "life/cells/canvas_internal.h"
#include "life/cells/quadtree.h"

enum { MOST = 2000 };

struct point {
    int64_t x, y;
};
struct list {
    size_t count;
    struct point points[2 * MOST];
};

static struct error error;
static struct random dice;

static int reading_order(const void *first, const void *second)
{
    const struct point *a = first, *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

static void tidy(struct list *list)
{
    qsort(list->points, list->count, sizeof *list->points, reading_order);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!kept || reading_order(&list->points[kept - 1], &list->points[i]) != 0)
            list->points[kept++] = list->points[i];
    list->count = kept;
}

static int64_t random_coordinate(void)
{
    int64_t reach = INT64_C(1) << random_below(&dice, random_below(&dice, 3) ? 9 : 61);
    return random_between(&dice, -reach, reach);
}

static struct cells *draw(const struct list *list)
{
    struct canvas *canvas = canvas_new(&error);
    for (size_t i = 0; i < list->count; i++)
        canvas_set(canvas, list->points[i].x, list->points[i].y);
    struct cells *cells = canvas_finish(canvas, &error);
    CHECK_THAT(cells, "%s", error.message);
    return cells;
}

static struct cells *random_cells(struct list *list)
{
    struct canvas *canvas = canvas_new(&error);
    list->count = 0;
    for (uint64_t clumps = random_below(&dice, 4); clumps > 0; clumps--) {
        struct point centre = {random_coordinate(), random_coordinate()};
        for (int runs = 0; runs < 6; runs++) {
            int64_t x = centre.x + random_between(&dice, -70, 70);
            int64_t y = centre.y + random_between(&dice, -70, 70);
            int64_t length = random_between(&dice, 1, runs ? 5 : 150);
            life_canvas_set_run(canvas, x, y, (uint64_t)length);
            while (length--)
                list->points[list->count++] = (struct point){x + length, y};
        }
    }
    tidy(list);
    return canvas_finish(canvas, &error);
}

static bool list_run(void *context, int64_t x, int64_t y, int64_t length, struct error *unused)
{
    (void)unused;
    struct list *list = context;
    CHECK(!list->count ||
          reading_order(&list->points[list->count - 1], &(struct point){x - 1, y}) < 0);
    for (int64_t i = 0; i < length; i++)
        list->points[list->count++] = (struct point){x + i, y};
    return true;
}

static void expect_runs(const struct cells *cells, struct box box, const struct list *list)
{
    static struct list seen;
    seen.count = 0;
    CHECK(cells_each_run(cells, box, list_run, &seen, &error));
    CHECK(seen.count == list->count);
    CHECK(memcmp(seen.points, list->points, seen.count * sizeof *seen.points) == 0);
}

static void expect(const struct cells *cells, struct list *list)
{
    CHECK_THAT(cells, "%s", error.message);
    tidy(list);
    expect_runs(cells, BOX_EVERYWHERE, list);
    struct box bounds = {0}, found = cells_bounds(cells);
    for (size_t i = 0; i < list->count; i++)
        bounds = box_union(bounds, (struct box){list->points[i].x, list->points[i].y, 1, 1});
    CHECK(memcmp(&bounds, &found, sizeof bounds) == 0);
    CHECK(cells_population(cells) == list->count);
    struct cells *twin = draw(list);
    CHECK(life_cells_equal(cells, twin));
    cells_free(twin);
}

static void check_window(const struct cells *cells, const struct list *list)
{
    static struct list inside;
    struct point near =
        list->count ? list->points[random_below(&dice, list->count)] : (struct point){0};
    struct box box = {near.x - random_between(&dice, 0, 99), near.y - random_between(&dice, 0, 99),
                      random_between(&dice, 1, 192), random_between(&dice, 1, 192)};
    inside.count = 0;
    for (size_t i = 0; i < list->count; i++)
        if (box_contains(box, list->points[i].x, list->points[i].y))
            inside.points[inside.count++] = list->points[i];
    expect_runs(cells, box, &inside);
    CHECK(life_cells_any_in(cells, box) == (inside.count > 0));
    CHECK(cells_get(cells, near.x, near.y) == (list->count > 0));

    struct cells *clipped = cells_clipped(cells, box, &error);
    expect(clipped, &inside);
    CHECK(life_cells_equal(clipped, cells) == (inside.count == list->count));
    uint64_t bits[192 * 3] = {0};
    cells_to_bitmap(cells, box, bits, 3);
    struct canvas *canvas = canvas_new(&error);
    life_canvas_set_bitmap(canvas, box, bits, 3);
    CHECK(life_cells_replace(&clipped, canvas_finish(canvas, &error)));
    expect(clipped, &inside);
    cells_free(clipped);
}

static void check_transforms(void)
{
    static struct list list, more;
    struct cells *cells = random_cells(&list), *other = random_cells(&more);
    expect(cells, &list);
    check_window(cells, &list);

    int64_t dx = random_coordinate(), dy = random_coordinate();
    unsigned turn = (unsigned)random_below(&dice, ORIENT_COUNT);
    CHECK(life_cells_replace(&cells, cells_shifted(cells, dx, dy, &error)));
    CHECK(life_cells_replace(&cells, cells_oriented(cells, turn, &error)));
    for (size_t i = 0; i < list.count; i++) {
        struct point p = {list.points[i].x + dx, list.points[i].y + dy};
        p = turn & ORIENT_SWAP ? (struct point){p.y, p.x} : p;
        list.points[i].x = turn & ORIENT_NEGATE_X ? -p.x : p.x;
        list.points[i].y = turn & ORIENT_NEGATE_Y ? -p.y : p.y;
    }
    expect(cells, &list);

    CHECK(life_cells_add(cells, other, &error));
    memcpy(list.points + list.count, more.points, more.count * sizeof *more.points);
    list.count += more.count;
    expect(cells, &list);
    cells_free(cells);
    cells_free(other);
}

static void check_range(void)
{
    static struct list list = {
        2, {{-COORDINATE_LIMIT, -COORDINATE_LIMIT}, {COORDINATE_LIMIT, COORDINATE_LIMIT}}};
    struct cells *cells = draw(&list);
    expect(cells, &list);
    CHECK(!cells_shifted(cells, 1, 0, &error) && strstr(error.message, "coordinate range"));
    CHECK(!cells_shifted(cells, 0, INT64_MIN, &error));
    CHECK(life_cells_replace(&cells,
                             cells_oriented(cells, ORIENT_NEGATE_X | ORIENT_NEGATE_Y, &error)));
    expect(cells, &list);
    cells_free(cells);
    struct canvas *canvas = canvas_new(&error);
    life_canvas_set_run(canvas, COORDINATE_LIMIT, 0, 2);
    CHECK(!canvas_finish(canvas, &error) && strstr(error.message, "coordinate range"));
}

/* A full square of 2^80 cells is 35 nodes, and must stay small whatever is done to it. */
static void check_sharing(void)
{
    struct cells *cells = cells_new(&error);
    struct leaf full;
    memset(&full, 0xFF, sizeof full);
    node_id id = life_tree_add_leaf(cells, &full);
    for (int level = LEAF_LEVEL + 1; level <= 40; level++)
        id = life_tree_add_node(cells, level, (node_id[]){id, id, id, id});
    CHECK(life_tree_set_root(cells, id, 40, &error));
    struct cells *moved = cells_shifted(cells, 12345, 0, &error);
    CHECK(life_cells_replace(&moved, cells_oriented(moved, ORIENT_NEGATE_X, &error)));
    CHECK(life_cells_add(moved, cells, &error));
    CHECK(cells_population(moved) == ((uint128)1 << 80) + ((uint128)12344 << 40));
    CHECK(life_cells_replace(&moved, cells_clipped(moved, cells_bounds(cells), &error)));
    CHECK(life_cells_equal(moved, cells) && moved->node_count < 1000);
    cells_free(moved);
    cells_free(cells);
}

int main(void)
{
    for (int round = 0; round < 500; round++)
        check_transforms();
    check_sharing();
    check_range();
    return 0;
}
