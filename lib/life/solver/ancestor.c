#include "life/solver/ancestor.h"

#include "life/analysis/motion.h"

/* The count stops at 0, but keeps its parity where the rule looks at that. */
static uint64_t first_generation(const struct ancestor_question *question)
{
    uint64_t last = question->target->generation, back = question->generations;
    return last >= back ? last - back : (back - last) % motion_stride(&question->target->rule);
}

static bool check_room(const struct board *target, uint64_t margin, struct error *error)
{
    struct box bounds = cells_bounds(target->cells);
    if (!box_encloses(grid_box(&target->rule.grid), bounds))
        return FAIL(error, "the pattern has cells outside the grid of %s",
                    rule_text(&target->rule).text);
    if (margin > SPACETIME_CELL_LIMIT)
        return FAIL(error, "the margin is more than the limit, %d", SPACETIME_CELL_LIMIT);
    return box_encloses(box_grown(BOX_EVERYWHERE, -(int64_t)margin - 2), bounds) ||
           FAIL(error, "the margin passes the limit of the coordinates");
}

static void fill_unknown(struct spacetime *spacetime, size_t t, struct box region)
{
    for (EACH_PLACE(place, region)) {
        *spacetime_cell(spacetime, t, place) = life_formula_new_variable(&spacetime->formula);
    }
}

static void fill_target(struct spacetime *spacetime, const struct cells *target)
{
    spacetime->formula.prefers_stable_mode = true;
    struct box bounds = cells_bounds(target);
    for (EACH_PLACE(place, bounds)) {
        if (cells_get(target, place.x, place.y))
            *spacetime_cell(spacetime, spacetime->steps, place) = LITERAL_TRUE;
    }
}

bool life_ancestor_encode(const struct ancestor_question *question, struct spacetime *spacetime,
                          struct error *error)
{
    const struct board *target = question->target;
    *spacetime = (struct spacetime){0};
    if (!life_rule_require(&target->rule, 1u << LIFE_TWO_STATE, "the SAT search", error) ||
        !check_room(target, question->margin, error))
        return false;
    struct box box = life_surface_around(&target->rule.grid, cells_bounds(target->cells),
                                         (int64_t)question->margin);
    if (!life_spacetime_init(spacetime, &target->rule, first_generation(question), box,
                             question->generations, error))
        return false;
    for (size_t t = 0; t < spacetime->steps; t++)
        fill_unknown(spacetime, t, box);
    fill_target(spacetime, target->cells);
    return life_spacetime_encode_rule(spacetime, error);
}

bool life_ancestor_check(const struct ancestor_question *question, const struct board *answer,
                         struct error *error)
{
    struct board later = {life_cells_copy(answer->cells, error), answer->rule,
                          .generation = answer->generation};
    bool done = later.cells && board_step(&later, question->generations, error) &&
                (life_cells_equal(later.cells, question->target->cells) ||
                 FAIL(error, "the answer does not become the pattern, which is a bug"));
    board_clear(&later);
    return done;
}

bool life_orphan_applies(const struct ancestor_question *question, uint64_t border)
{
    struct box bounds = cells_bounds(question->target->cells);
    struct box cone = box_grown(bounds, (int64_t)(border + question->generations));
    return bounds.width && life_surface_is_flat(&question->target->rule.grid, cone) &&
           (uint64_t)(cone.width * cone.height) <= SPACETIME_CELL_LIMIT / question->generations;
}

/* The layers form a light cone: each has one cell more on every side than the next. */
bool life_orphan_encode(const struct ancestor_question *question, uint64_t border,
                        struct spacetime *spacetime, struct error *error)
{
    const struct board *target = question->target;
    struct box cone =
        box_grown(cells_bounds(target->cells), (int64_t)(border + question->generations));
    if (!life_spacetime_init(spacetime, &target->rule, first_generation(question), cone,
                             question->generations, error))
        return false;
    for (size_t t = 0; t < spacetime->steps; t++)
        fill_unknown(spacetime, t, box_grown(cone, -(int64_t)t));
    fill_target(spacetime, target->cells);
    for (size_t t = 0; t < spacetime->steps; t++)
        life_spacetime_encode_step(spacetime, t, box_grown(cone, -(int64_t)t - 1));
    return life_formula_check(&spacetime->formula, error);
}
