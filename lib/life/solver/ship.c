#include "life/solver/ship.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "life/cells/canvas_internal.h"
#include "life/cells/symmetry.h"
#include "life/rule/isometry.h"
#include "life/solver/periodicity.h"

static int speed(struct motion motion)
{
    return (int)llabs(motion.dx + motion.dy);
}

/* At the speed of light a row is not known in time to be the result of the one above it. */
static bool starts_at_tail(struct motion motion)
{
    return (uint64_t)speed(motion) == motion.period;
}

/* Takes the search's coordinates, in which it goes downward, to the board's. */
static unsigned orientation_of(struct motion motion)
{
    bool flipped = (motion.dx + motion.dy > 0) != starts_at_tail(motion);
    return motion.dx ? ORIENT_SWAP | (flipped ? ORIENT_NEGATE_X : 0)
           : flipped ? ORIENT_NEGATE_Y
                     : 0;
}

/* As a set of orientations. */
static unsigned mirror_of(struct motion motion)
{
    return 1u << (motion.dx ? ORIENT_NEGATE_Y : ORIENT_NEGATE_X);
}

static enum life_axis axis_of(const struct life_ship_question *question)
{
    if (question->gutter)
        return LIFE_AXIS_GUTTER;
    if (!life_symmetry_orientations(question->symmetry))
        return LIFE_AXIS_NONE;
    return question->width % 2 ? LIFE_AXIS_ODD : LIFE_AXIS_EVEN;
}

static bool check_rule(const struct rule *rule, struct error *error)
{
    if (!life_rule_require(rule, 1u << LIFE_TWO_STATE, "the row search", error))
        return false;
    if (rule_next(rule, 0))
        return FAIL(error, "the row search cannot do rules with B0, such as %.200s: use --box",
                    rule_text(rule).text);
    return !grid_is_bounded(&rule->grid) ||
           FAIL(error, "the row search works only on the unbounded plane");
}

static bool check_motion(struct motion motion, struct error *error)
{
    if (motion.dx && motion.dy)
        return FAIL(error, "the row search finds only ships that move along an axis: use --box");
    if (motion.period > LIFE_ROW_PERIOD_LIMIT)
        return FAIL(error, "the period is more than the row search's limit, %d",
                    LIFE_ROW_PERIOD_LIMIT);
    return !life_outruns_light(motion) || FAIL(error, "the shift is more than the period");
}

static bool check_symmetry(const struct life_ship_question *question, struct error *error)
{
    unsigned wanted = life_symmetry_orientations(question->symmetry);
    unsigned mirror = mirror_of(question->motion);
    const char *name = question->motion.dx ? "D2-" : "D2";
    if (wanted && wanted != mirror)
        return FAIL(error, "with this shift, the row search knows only the symmetries C1 and %s",
                    name);
    if (question->gutter && (question->width % 2 == 0 || question->width < 3))
        return FAIL(error, "a gutter needs an odd width of at least 3");
    return axis_of(question) == LIFE_AXIS_NONE || life_rule_symmetries(&question->rule) & mirror ||
           FAIL(error, "the rule does not have the symmetry %s", name);
}

static struct rule oriented_rule(const struct rule *rule, unsigned orientation)
{
    struct rule oriented = {0};
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        uint64_t next = rule_next(rule, life_isometry_of_neighbourhood(orientation, cells));
        oriented.next[cells / 64] |= next << cells % 64;
    }
    return oriented;
}

bool life_ship_problem(const struct life_ship_question *question, struct life_row_problem *problem,
                       struct error *error)
{
    struct motion motion = question->motion;
    if (!check_rule(&question->rule, error) || !check_motion(motion, error) ||
        !check_symmetry(question, error))
        return false;
    enum life_axis axis = axis_of(question);
    uint64_t columns =
        axis == LIFE_AXIS_NONE ? question->width : question->width / 2 + (axis == LIFE_AXIS_ODD);
    if (columns > LIFE_ROW_WIDTH_LIMIT)
        return FAIL(
            error, "the width is more than the limit: %d, or %d with symmetry and %d with a gutter",
            LIFE_ROW_WIDTH_LIMIT, 2 * LIFE_ROW_WIDTH_LIMIT, 2 * LIFE_ROW_WIDTH_LIMIT + 1);
    *problem = (struct life_row_problem){
        .strip = {oriented_rule(&question->rule, orientation_of(motion)), (int)columns, axis},
        .period = (int)motion.period,
        .shift = starts_at_tail(motion) ? -speed(motion) : speed(motion),
        .shard = (unsigned)question->shard - 1,
        .shards = (unsigned)question->shards,
    };
    return true;
}

struct life_ship_title life_ship_title(const struct life_ship_question *question)
{
    struct life_ship_title title;
    struct motion motion = question->motion;
    snprintf(title.text, sizeof title.text,
             "--rule %.150s --width %d %s%s --period %d --shift %d,%d --shard %d/%d",
             rule_text(&question->rule).text, (int)question->width,
             question->gutter ? "--gutter" : "--symmetry ",
             question->gutter ? "" : life_symmetry_name(question->symmetry), (int)motion.period,
             (int)motion.dx, (int)motion.dy, (int)question->shard, (int)question->shards);
    return title;
}

/* The strip lies about x = 0, as a box of its width would. */
static void draw_row(const struct life_ship_question *question, struct canvas *canvas, int64_t y,
                     life_row row)
{
    enum life_axis axis = axis_of(question);
    int64_t left = -(int64_t)(question->width / 2);
    int64_t first = axis == LIFE_AXIS_NONE ? left : axis == LIFE_AXIS_GUTTER;
    for (unsigned rest = row; rest; rest &= rest - 1) {
        int64_t x = first + __builtin_ctz(rest);
        canvas_set(canvas, x, y);
        if (axis != LIFE_AXIS_NONE)
            canvas_set(canvas, -x - (axis == LIFE_AXIS_EVEN), y);
    }
}

bool life_ship_draw(const struct life_ship_question *question,
                    const struct life_row_progress *progress, struct board *board,
                    struct error *error)
{
    *board = (struct board){.rule = question->rule};
    if (!progress->longest.count)
        return true;
    const struct life_row_node *node = progress->longest.at;
    struct motion motion = question->motion;
    int period = (int)motion.period;
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return false;
    for (int i = 0; i < node->length; i += period)
        draw_row(question, canvas, i / period, node->rows[i]);
    if (!(board->cells = canvas_finish(canvas, error)) ||
        !life_cells_replace(&board->cells,
                            cells_oriented(board->cells, orientation_of(motion), error)))
        return false;
    if (!progress->has_ship)
        return board_add_comment(board, error, "A partial result of lifesolve %s",
                                 life_ship_title(question).text);
    struct box strip = BOX_EVERYWHERE;
    *(motion.dx ? &strip.y : &strip.x) = -(int64_t)(question->width / 2);
    *(motion.dx ? &strip.height : &strip.width) = (int64_t)question->width;
    return life_check_motion(board, motion, strip, error);
}
