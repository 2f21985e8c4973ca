#include "life/solver/spacetime.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "life/cells/canvas_internal.h"

static bool check_size(struct box box, uint64_t steps, struct error *error)
{
    if ((uint128)box.width * (uint64_t)box.height <= SPACETIME_CELL_LIMIT / steps &&
        steps <= SPACETIME_CELL_LIMIT)
        return true;
    return FAIL(error,
                "%" PRId64 "x%" PRId64 " cells for %" PRIu64
                " generation%s are more than the limit, %d in all",
                box.width, box.height, steps, steps == 1 ? "" : "s", SPACETIME_CELL_LIMIT);
}

bool life_spacetime_init(struct spacetime *spacetime, const struct rule *rule, uint64_t generation,
                         struct box box, uint64_t steps, struct error *error)
{
    *spacetime =
        (struct spacetime){.rule = *rule, .generation = generation, .box = box, .steps = steps};
    if (!check_size(box, steps, error))
        return false;
    size_t count = (size_t)(box.width * box.height) * (steps + 1);
    if (!(spacetime->cells = bt_allocate(count + 1, sizeof *spacetime->cells, error)))
        return false;
    for (size_t i = 0; i < count; i++)
        spacetime->cells[i] = LITERAL_FALSE;
    for (size_t t = 0; t < MIN(steps, 2); t++) {
        struct rule stored = life_rule_for_stored_cells(rule, generation + t);
        life_transition_init(&spacetime->transitions[t], &stored);
    }
    return true;
}

void life_spacetime_clear(struct spacetime *spacetime)
{
    life_formula_clear(&spacetime->formula);
    free(spacetime->cells);
    spacetime->cells = NULL;
}

void life_spacetime_encode_step(struct spacetime *spacetime, size_t t, struct box region)
{
    for (EACH_PLACE(place, region)) {
        literal before[NEIGHBOURHOOD_CELLS];
        struct point cell;
        for (unsigned bit = 0; bit < NEIGHBOURHOOD_CELLS; bit++)
            before[bit] = surface_neighbour(&spacetime->rule.grid, place, bit, &cell)
                              ? spacetime_at(spacetime, t, cell)
                              : LITERAL_FALSE;
        life_transition_add(&spacetime->transitions[t % 2], &spacetime->formula, place, before,
                            spacetime_at(spacetime, t + 1, place));
    }
}

bool life_spacetime_encode_rule(struct spacetime *spacetime, struct error *error)
{
    struct box region = life_surface_around(&spacetime->rule.grid, spacetime->box, 1);
    if (!box_encloses(box_grown(spacetime->box, 1), region) &&
        !check_size(region, spacetime->steps, error))
        return false;
    for (size_t t = 0; t < spacetime->steps; t++)
        life_spacetime_encode_step(spacetime, t, region);
    return life_formula_check(&spacetime->formula, error);
}

void life_spacetime_limit_population(struct spacetime *spacetime, uint64_t most)
{
    life_formula_at_most(&spacetime->formula, spacetime->cells,
                         (size_t)(spacetime->box.width * spacetime->box.height), most);
}

bool life_spacetime_read(const struct spacetime *spacetime, const bool *model, struct board *board,
                         struct error *error)
{
    *board = (struct board){.rule = spacetime->rule, .generation = spacetime->generation};
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return false;
    for (EACH_PLACE(place, spacetime->box)) {
        if (life_literal_holds(spacetime_at(spacetime, 0, place), model))
            canvas_set(canvas, place.x, place.y);
    }
    return (board->cells = canvas_finish(canvas, error));
}

void life_spacetime_write(const struct spacetime *spacetime, struct output *output)
{
    bt_output_printf(output, "c rule %s\n", rule_text(&spacetime->rule).text);
    for (EACH_PLACE(place, spacetime->box)) {
        literal cell = spacetime_at(spacetime, 0, place);
        if (cell != LITERAL_FALSE)
            bt_output_printf(output, "c cell %" PRId64 " %" PRId64 " %d\n", place.x, place.y, cell);
    }
    life_formula_write(&spacetime->formula, output);
}
