#include <stdlib.h>

#include "base/memory.h"
#include "life/cells/orientation.h"
#include "life/cells/symmetry.h"
#include "life/solver/question.h"

static struct box box_of(const struct periodic_question *question)
{
    return (struct box){-(question->width / 2), -(question->height / 2), question->width,
                        question->height};
}

static bool check_symmetry(const struct periodic_question *question, struct error *error)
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
        if (!motion_same_velocity(image, question->motion))
            return FAIL(error, "a ship with symmetry %s cannot move that way", name);
    }
    return true;
}

static bool check_question(const struct periodic_question *question, struct error *error)
{
    const struct rule *rule = &question->rule;
    struct motion motion = question->motion;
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
    return check_symmetry(question, error);
}

/* The first of a place's images, in reading order. */
static struct point first_image(struct box box, unsigned orientations, struct point place)
{
    struct point first = place;
    for (unsigned rest = orientations; rest; rest &= rest - 1) {
        /* Doubled, the coordinates from the middle are whole. */
        int64_t x = 2 * (place.x - box.x) + 1 - box.width,
                y = 2 * (place.y - box.y) + 1 - box.height;
        orient_point((unsigned)__builtin_ctz(rest), &x, &y);
        struct point image = {box.x + (x + box.width) / 2, box.y + (y + box.height) / 2};
        first = point_before(image, first) ? image : first;
    }
    return first;
}

/* The last layer is the first, shifted, so the first is dead wherever that would leave the box. */
static void fill(struct spacetime *spacetime, const struct periodic_question *question)
{
    struct box box = spacetime->box;
    struct motion motion = question->motion;
    unsigned orientations = life_symmetry_orientations(question->symmetry);
    for (size_t t = 0; t < spacetime->steps; t++)
        for (EACH_PLACE(place, box)) {
            struct point first = first_image(box, orientations, place);
            if (t || box_contains(box, place.x + motion.dx, place.y + motion.dy))
                *spacetime_cell(spacetime, t, place) =
                    point_equal(first, place) ? life_formula_unknown(&spacetime->formula)
                                              : spacetime_at(spacetime, t, first);
        }
    for (EACH_PLACE(place, box)) {
        *spacetime_cell(spacetime, spacetime->steps, place) =
            spacetime_at(spacetime, 0, point_moved(place, -motion.dx, -motion.dy));
    }
}

/* Whether the motion is `parts` shorter ones in a row; if so, gives one of them. */
static bool divide(const struct periodic_question *question, int64_t parts, struct motion *part)
{
    struct motion whole = question->motion;
    *part = (struct motion){whole.period / (uint64_t)parts, whole.dx / parts, whole.dy / parts};
    return !(whole.period % (uint64_t)parts || whole.dx % parts || whole.dy % parts ||
             part->period % motion_stride(&question->rule));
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
                differs = life_formula_unknown(formula);
        FORMULA_ADD(formula, -differs, now, then);
        FORMULA_ADD(formula, -differs, -now, -then);
        differences[count++] = differs;
    }
    life_formula_add(formula, differences, count);
    free(differences);
    return true;
}

bool life_periodic_encode(const struct periodic_question *question, struct spacetime *spacetime,
                          struct error *error)
{
    *spacetime = (struct spacetime){0};
    if (!check_question(question, error) ||
        !life_spacetime_init(spacetime, &question->rule, 0, box_of(question),
                             question->motion.period, error))
        return false;
    fill(spacetime, question);
    life_formula_add(&spacetime->formula, spacetime->cells,
                     (size_t)(question->width * question->height));
    struct motion part;
    for (int64_t parts = 2; parts <= (int64_t)spacetime->steps; parts++)
        if (is_prime(parts) && divide(question, parts, &part) &&
            !forbid_subperiod(spacetime, part, error))
            return false;
    return life_spacetime_encode_rule(spacetime, error);
}

/* Whether `now` is the answer after its share of the shift. */
static bool has_returned(const struct periodic_question *question, const struct board *answer,
                         const struct board *now, bool *returned, struct error *error)
{
    int64_t period = (int64_t)question->motion.period, t = (int64_t)now->generation;
    struct motion part;
    *returned = false;
    if (period % t || !divide(question, period / t, &part))
        return true;
    struct cells *moved = cells_shifted(answer->cells, part.dx, part.dy, error);
    if (!moved)
        return false;
    *returned = life_cells_equal(moved, now->cells);
    cells_free(moved);
    return true;
}

bool life_periodic_check(const struct periodic_question *question, const struct board *answer,
                         struct error *error)
{
    struct board now = {life_cells_copy(answer->cells, error), .rule = answer->rule};
    bool done = now.cells, returned = false, inside = true;
    while (done && inside && !returned && now.generation < question->motion.period) {
        done = board_step(&now, 1, error) && has_returned(question, answer, &now, &returned, error);
        inside = box_encloses(box_of(question), cells_bounds(now.cells));
    }
    bool right = inside && returned && now.generation == question->motion.period &&
                 cells_population(answer->cells);
    board_clear(&now);
    return done &&
           (right || FAIL(error, "the answer does not have the period and shift, which is a bug"));
}
