#include "life/solver/box.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "life/cells/orientation.h"
#include "life/cells/symmetry.h"
#include "life/solver/periodicity.h"

static struct box box_of(const struct box_question *question)
{
    return (struct box){-(question->width / 2), -(question->height / 2), question->width,
                        question->height};
}

/* Where cells may be alive. A template needs no room of its own for the shift. */
static struct box region_of(const struct box_question *question)
{
    if (!question->template)
        return box_of(question);
    struct box start =
        life_surface_around(&question->rule.grid, box_of(question), (int64_t)question->margin);
    return box_union(start, (struct box){start.x + question->motion.dx,
                                         start.y + question->motion.dy, start.width, start.height});
}

static uint64_t steps_of(const struct box_question *question)
{
    return question->motion.period ? question->motion.period : question->template->last;
}

static const struct life_drawing *drawing_of(const struct box_question *question, uint64_t t)
{
    return question->template ? life_template_drawing(question->template, t) : NULL;
}

static enum life_template_cell drawn_at(const struct box_question *question,
                                        const struct life_drawing *drawing, struct point place)
{
    struct box box = box_of(question);
    return drawing ? life_template_at(question->template, drawing, place.x - box.x, place.y - box.y)
                   : LIFE_TEMPLATE_OPEN;
}

static bool check_symmetry(const struct box_question *question, struct error *error)
{
    const char *name = life_symmetry_name(question->symmetry);
    unsigned orientations = life_symmetry_orientations(question->symmetry);
    if (orientations & ~life_rule_symmetries(&question->rule))
        return FAIL(error, "the rule does not have the symmetry %s", name);
    for (unsigned rest = orientations; rest; rest &= rest - 1) {
        unsigned orientation = (unsigned)__builtin_ctz(rest);
        struct motion image = question->motion;
        orient_point(orientation, &image.dx, &image.dy);
        if (orientation & ORIENT_SWAP && question->width != question->height)
            return FAIL(error, "symmetry %s needs a square", name);
        if (image.dx != question->motion.dx || image.dy != question->motion.dy)
            return FAIL(error, "a ship with symmetry %s cannot move that way", name);
    }
    return true;
}

static bool check_template(const struct box_question *question, struct error *error)
{
    uint64_t period = question->motion.period, last = question->template->last;
    if (!period && !last)
        return FAIL(error,
                    "the template draws only generation 0: draw a later one, or give --period");
    return !period || last <= period ||
           FAIL(error, "the template draws generation %" PRIu64 ", which is past the period", last);
}

bool life_box_validate(const struct box_question *question, struct error *error)
{
    const struct rule *rule = &question->rule;
    struct motion motion = question->motion;
    if (!life_rule_require(rule, 1u << LIFE_TWO_STATE, "the SAT search", error))
        return false;
    if (!box_contains(box_grown((struct box){0, 0, 1, 1}, SPACETIME_CELL_LIMIT), motion.dx,
                      motion.dy))
        return FAIL(error, "the shift is more than the limit, %d", SPACETIME_CELL_LIMIT);
    if (!box_encloses(grid_box(&rule->grid), box_of(question)))
        return FAIL(error, "the box is larger than the grid of %s", rule_text(rule).text);
    if (motion_moves(motion) && grid_is_bounded(&rule->grid))
        return FAIL(error, "ships are only sought on the unbounded plane");
    if (motion.period % motion_stride(rule))
        return FAIL(error, "the background of %s blinks, so every period is even",
                    rule_text(rule).text);
    return check_symmetry(question, error) &&
           (!question->template || check_template(question, error));
}

/* Finds the first of a place's images, in reading order. False if one lies outside the region. */
static bool find_first_image(const struct box_question *question, struct box region,
                             struct point place, struct point *first)
{
    struct box box = box_of(question);
    *first = place;
    for (unsigned rest = life_symmetry_orientations(question->symmetry); rest; rest &= rest - 1) {
        /* Doubled, the coordinates from the middle are whole. */
        int64_t x = 2 * (place.x - box.x) + 1 - box.width,
                y = 2 * (place.y - box.y) + 1 - box.height;
        orient_point((unsigned)__builtin_ctz(rest), &x, &y);
        struct point image = {box.x + (x + box.width - 1) / 2, box.y + (y + box.height - 1) / 2};
        if (!box_contains(region, image.x, image.y))
            return false;
        *first = point_before(image, *first) ? image : *first;
    }
    return true;
}

/* The first layer is dead wherever the shift would take it out of the region. */
static void fill_unknown(struct spacetime *spacetime, const struct box_question *question, size_t t)
{
    struct box region = spacetime->box;
    const struct life_drawing *drawing = drawing_of(question, t);
    struct point first;
    for (EACH_PLACE(place, region)) {
        if ((t ||
             box_contains(region, place.x + question->motion.dx, place.y + question->motion.dy)) &&
            find_first_image(question, region, place, &first) &&
            drawn_at(question, drawing, first) != LIFE_TEMPLATE_DEAD)
            *spacetime_cell(spacetime, t, place) =
                point_equal(first, place) ? life_formula_new_variable(&spacetime->formula)
                                          : spacetime_at(spacetime, t, first);
    }
}

static void fill(struct spacetime *spacetime, const struct box_question *question)
{
    struct motion motion = question->motion;
    for (size_t t = 0; t < spacetime->steps + !motion.period; t++)
        fill_unknown(spacetime, question, t);
    if (!motion.period)
        return;
    for (EACH_PLACE(place, spacetime->box)) {
        *spacetime_cell(spacetime, spacetime->steps, place) =
            spacetime_at(spacetime, 0, point_moved(place, -motion.dx, -motion.dy));
    }
}

static void require_drawing(struct spacetime *spacetime, const struct box_question *question,
                            size_t t)
{
    const struct life_drawing *drawing = drawing_of(question, t);
    struct formula *formula = &spacetime->formula;
    for (EACH_PLACE(place, spacetime->box)) {
        literal cell = spacetime_at(spacetime, t, place), first = spacetime_at(spacetime, 0, place);
        switch (drawn_at(question, drawing, place)) {
        case LIFE_TEMPLATE_DEAD: FORMULA_ADD(formula, -cell); break;
        case LIFE_TEMPLATE_ALIVE: FORMULA_ADD(formula, cell); break;
        case LIFE_TEMPLATE_OPEN: break;
        case LIFE_TEMPLATE_AS_FIRST:
            FORMULA_ADD(formula, cell, -first);
            FORMULA_ADD(formula, -cell, first);
            break;
        }
    }
}

static bool is_prime(int64_t number)
{
    for (int64_t divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return false;
    return true;
}

/* Some cell must differ from what this shorter motion would make it. */
static bool forbid_subperiod(struct spacetime *spacetime, struct motion part, struct error *error)
{
    struct formula *formula = &spacetime->formula;
    struct box box = spacetime->box;
    literal *differences =
        bt_allocate((size_t)(box.width * box.height), sizeof *differences, error);
    size_t count = 0;
    if (!differences)
        return false;
    for (EACH_PLACE(place, box)) {
        literal now = spacetime_at(spacetime, 0, point_moved(place, -part.dx, -part.dy));
        literal then = spacetime_at(spacetime, part.period, place),
                differs = life_formula_new_variable(formula);
        FORMULA_ADD(formula, -differs, now, then);
        FORMULA_ADD(formula, -differs, -now, -then);
        differences[count++] = differs;
    }
    life_formula_add(formula, differences, count);
    free(differences);
    return true;
}

bool life_box_encode(const struct box_question *question, struct spacetime *spacetime,
                     struct error *error)
{
    *spacetime = (struct spacetime){0};
    if (!life_box_validate(question, error) ||
        !life_spacetime_init(spacetime, &question->rule, 0, region_of(question), steps_of(question),
                             error))
        return false;
    fill(spacetime, question);
    for (size_t t = 0; question->template && t <= spacetime->steps; t++)
        require_drawing(spacetime, question, t);
    life_formula_add(&spacetime->formula, spacetime->cells,
                     (size_t)(spacetime->box.width * spacetime->box.height));
    struct motion part;
    for (int64_t parts = 2; parts <= (int64_t)question->motion.period; parts++)
        if (is_prime(parts) &&
            life_motion_divide(&question->rule, question->motion, parts, &part) &&
            !forbid_subperiod(spacetime, part, error))
            return false;
    return life_spacetime_encode_rule(spacetime, error);
}

/* Some cell of `edge` is alive in some generation. */
static bool require_touch(struct spacetime *spacetime, struct box edge, struct error *error)
{
    size_t count = 0, most = (size_t)(edge.width * edge.height) * (spacetime->steps + 1);
    literal *cells = bt_allocate(most, sizeof *cells, error);
    if (!cells)
        return false;
    for (size_t t = 0; t <= spacetime->steps; t++)
        for (EACH_PLACE(place, edge)) {
            cells[count++] = spacetime_at(spacetime, t, place);
        }
    life_formula_add(&spacetime->formula, cells, count);
    free(cells);
    return true;
}

bool life_box_break_translation(const struct box_question *question, struct spacetime *spacetime,
                                struct error *error)
{
    if (question->template || grid_is_bounded(&question->rule.grid))
        return true;
    unsigned orientations = life_symmetry_orientations(question->symmetry);
    struct box box = spacetime->box;
    return (orientations & ~(1u << ORIENT_NEGATE_X) ||
            require_touch(spacetime, (struct box){box.x, box.y, box.width, 1}, error)) &&
           (orientations & ~(1u << ORIENT_NEGATE_Y) ||
            require_touch(spacetime, (struct box){box.x, box.y, 1, box.height}, error));
}

static bool matches_drawing(const struct box_question *question, const struct board *first,
                            const struct board *now)
{
    const struct life_drawing *drawing = drawing_of(question, now->generation);
    struct box region = drawing ? box_of(question) : region_of(question);
    for (EACH_PLACE(place, box_of(question))) {
        enum life_template_cell drawn = drawn_at(question, drawing, place);
        bool wanted = drawn == LIFE_TEMPLATE_AS_FIRST ? cells_get(first->cells, place.x, place.y)
                                                      : drawn == LIFE_TEMPLATE_ALIVE;
        if (drawn != LIFE_TEMPLATE_OPEN && cells_get(now->cells, place.x, place.y) != wanted)
            return false;
    }
    return box_encloses(region, cells_bounds(now->cells));
}

static bool check_drawings(const struct box_question *question, const struct board *answer,
                           struct error *error)
{
    struct board now = {life_cells_copy(answer->cells, error), .rule = answer->rule};
    bool done = now.cells;
    while (done && now.generation <= question->template->last)
        done = (matches_drawing(question, answer, &now) ||
                FAIL(error, "the answer does not fit the template, which is a bug")) &&
               board_step(&now, 1, error);
    board_clear(&now);
    return done;
}

bool life_box_check(const struct box_question *question, const struct board *answer,
                    struct error *error)
{
    return (!question->template || check_drawings(question, answer, error)) &&
           (!question->motion.period ||
            life_check_motion(answer, question->motion, region_of(question), error));
}
