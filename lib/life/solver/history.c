#include "life/solver/history.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "life/cells/canvas.h"

static bool check_size(struct box box, uint64_t steps, struct error *error)
{
    if ((uint128)box.width * (uint64_t)box.height <= HISTORY_CELL_LIMIT / steps &&
        steps <= HISTORY_CELL_LIMIT)
        return true;
    return FAIL(error,
                "%" PRId64 "x%" PRId64 " cells for %" PRIu64
                " generation%s are more than the limit, %d in all",
                box.width, box.height, steps, steps == 1 ? "" : "s", HISTORY_CELL_LIMIT);
}

bool life_history_init(struct history *history, const struct rule *rule, uint64_t generation,
                       struct box box, uint64_t steps, struct error *error)
{
    *history =
        (struct history){.rule = *rule, .generation = generation, .box = box, .steps = steps};
    if (!check_size(box, steps, error))
        return false;
    size_t count = (size_t)(box.width * box.height) * (steps + 1);
    if (!(history->cells = bt_allocate(count + 1, sizeof *history->cells, error)))
        return false;
    for (size_t i = 0; i < count; i++)
        history->cells[i] = NEVER;
    for (size_t layer = 0; layer < MIN(steps, 2); layer++) {
        struct rule stored = life_rule_for_stored_cells(rule, generation + layer);
        life_transition_init(&history->transitions[layer], &stored);
    }
    return true;
}

void life_history_clear(struct history *history)
{
    life_formula_clear(&history->formula);
    free(history->cells);
    history->cells = NULL;
}

void life_history_tie(struct history *history, size_t layer, struct box region)
{
    for (EACH_PLACE(place, region)) {
        literal before[NEIGHBOURHOOD_CELLS];
        struct point cell;
        for (unsigned bit = 0; bit < NEIGHBOURHOOD_CELLS; bit++)
            before[bit] = surface_neighbour(&history->rule.grid, place, bit, &cell)
                              ? history_at(history, layer, cell)
                              : NEVER;
        life_transition_add(&history->transitions[layer % 2], &history->formula, place, before,
                            history_at(history, layer + 1, place));
    }
}

bool life_history_tie_all(struct history *history, struct error *error)
{
    struct box region = life_surface_around(&history->rule.grid, history->box, 1);
    if (!box_encloses(box_grown(history->box, 1), region) &&
        !check_size(region, history->steps, error))
        return false;
    for (size_t layer = 0; layer < history->steps; layer++)
        life_history_tie(history, layer, region);
    return life_formula_check(&history->formula, error);
}

void life_history_limit_population(struct history *history, uint64_t most)
{
    life_formula_at_most(&history->formula, history->cells,
                         (size_t)(history->box.width * history->box.height), most);
}

bool life_history_read(const struct history *history, const bool *values, struct board *board,
                       struct error *error)
{
    *board = (struct board){.rule = history->rule, .generation = history->generation};
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return false;
    for (EACH_PLACE(place, history->box)) {
        if (life_literal_holds(history_at(history, 0, place), values))
            canvas_set(canvas, place.x, place.y);
    }
    return (board->cells = canvas_finish(canvas, error));
}

void life_history_write(const struct history *history, struct output *output)
{
    bt_output_printf(output, "c rule %s\n", rule_text(&history->rule).text);
    for (EACH_PLACE(place, history->box)) {
        literal cell = history_at(history, 0, place);
        if (cell != NEVER)
            bt_output_printf(output, "c cell %" PRId64 " %" PRId64 " %d\n", place.x, place.y, cell);
    }
    life_formula_write(&history->formula, output);
}
