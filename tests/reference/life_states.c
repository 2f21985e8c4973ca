#include "reference/life_states.h"

#include "base/geometry.h"
#include "check.h"
#include "life/cells/canvas_internal.h"
#include "life/cells/states.h"

/* All that the pattern can reach: across an edge, that may be anywhere on the grid. */
static struct box reach(const struct board *board, int64_t distance)
{
    const struct grid *grid = &board->rule.grid;
    struct box box = cells_bounds(board->cells), whole = grid_box(grid);
    return (struct box){grid->width ? whole.x : box.x - distance,
                        grid->height ? whole.y : box.y - distance,
                        grid->width ? whole.width : box.width + 2 * distance,
                        grid->height ? whole.height : box.height + 2 * distance};
}

static void step(const struct rule *rule, struct box box, uint8_t *states, uint64_t generation)
{
    int64_t range = life_rule_range(rule), stride = box.width + 2 * range;
    uint8_t *seen = calloc((size_t)(stride * (box.height + 2 * range)), 1);
    CHECK(seen);
    uint8_t *corner = seen + range * stride + range;
    for (int64_t row = -range; row < box.height + range; row++)
        for (int64_t column = -range; column < box.width + range; column++) {
            int64_t x = box.x + column, y = box.y + row;
            if (life_grid_resolve(&rule->grid, &x, &y) && box_contains(box, x, y))
                corner[row * stride + column] = states[(y - box.y) * box.width + (x - box.x)];
        }
    for (int64_t row = 0; row < box.height; row++)
        for (int64_t column = 0; column < box.width; column++)
            *states++ = (uint8_t)life_rule_next_state(rule, corner + row * stride + column, stride,
                                                      box.x + column, box.y + row, generation);
    free(seen);
}

struct cells *reference_life_states(const struct board *board, int generations)
{
    struct box box = reach(board, (int64_t)generations * life_rule_range(&board->rule) + 1);
    uint8_t *states = calloc((size_t)(box.width * box.height), 1);
    CHECK(states);
    life_cells_to_bytes(board->cells, box, states, (size_t)box.width);
    for (int i = 0; i < generations; i++)
        step(&board->rule, box, states, board->generation + (uint64_t)i);

    struct error error;
    struct canvas *canvas = canvas_new(&error);
    life_canvas_set_bytes(canvas, box, states, (size_t)box.width);
    free(states);
    return canvas_finish(canvas, &error);
}
