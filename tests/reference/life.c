#include "reference/life.h"

#include "check.h"
#include "life/cells/canvas_internal.h"

/* Unlike a board, it holds the true cells of a rule with B0, on a background that may be alive. */
struct field {
    const struct rule *rule;
    struct box box;
    bool background;
    bool *cells;
};

static bool *cell_at(const struct field *field, int64_t x, int64_t y)
{
    return &field->cells[(y - field->box.y) * field->box.width + (x - field->box.x)];
}

static bool is_alive(const struct field *field, int64_t x, int64_t y)
{
    if (!box_contains(field->box, x, y) &&
        (!life_grid_resolve(&field->rule->grid, &x, &y) || !box_contains(field->box, x, y)))
        return field->background;
    return *cell_at(field, x, y);
}

static void step(struct field *field)
{
    struct box box = field->box;
    bool *next = malloc((size_t)(box.width * box.height)), *out = next;
    CHECK(next);
    for (int64_t y = box.y; y < box.y + box.height; y++)
        for (int64_t x = box.x; x < box.x + box.width; x++) {
            unsigned neighbourhood = 0;
            for (int i = 0; i < 9; i++)
                neighbourhood = neighbourhood << 1 | is_alive(field, x + i % 3 - 1, y + i / 3 - 1);
            *out++ = rule_next(field->rule, neighbourhood);
        }
    free(field->cells);
    field->cells = next;
    field->background = rule_next(field->rule, field->background ? NEIGHBOURHOODS - 1 : 0);
}

/* All that the pattern can reach: across an edge, that may be anywhere on the grid. */
static struct box reach(const struct board *board, int64_t generations)
{
    const struct grid *grid = &board->rule.grid;
    struct box box = cells_bounds(board->cells), whole = grid_box(grid);
    box = (struct box){box.x - generations - 1, box.y - generations - 1,
                       box.width + 2 * generations + 2, box.height + 2 * generations + 2};
    return (struct box){grid->width ? whole.x : box.x, grid->height ? whole.y : box.y,
                        grid->width ? whole.width : box.width,
                        grid->height ? whole.height : box.height};
}

struct cells *reference_life(const struct board *board, int generations)
{
    struct box box = reach(board, generations);
    struct field field = {&board->rule, box, .cells = calloc((size_t)(box.width * box.height), 1)};
    CHECK(field.cells);
    field.background = rule_next(field.rule, 0) &&
                       (board->generation % 2 || rule_next(field.rule, NEIGHBOURHOODS - 1));
    for (int64_t y = box.y; y < box.y + box.height; y++)
        for (int64_t x = box.x; x < box.x + box.width; x++)
            *cell_at(&field, x, y) = cells_get(board->cells, x, y) != field.background;
    while (generations-- > 0)
        step(&field);

    struct error error;
    struct canvas *canvas = canvas_new(&error);
    for (int64_t y = box.y; y < box.y + box.height; y++)
        for (int64_t x = box.x; x < box.x + box.width; x++)
            if (*cell_at(&field, x, y) != field.background)
                canvas_set(canvas, x, y);
    free(field.cells);
    return canvas_finish(canvas, &error);
}
