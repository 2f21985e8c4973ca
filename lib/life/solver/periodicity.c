#include "life/solver/periodicity.h"

#include <stdlib.h>

#include "base/fail.h"

bool life_outruns_light(struct motion motion)
{
    int128 period = motion.period;
    return motion.dx > period || -(int128)motion.dx > period || motion.dy > period ||
           -(int128)motion.dy > period;
}

/* The next state of a cell of a 5x5 square, given as 25 bits in reading order. */
static bool next_in_square(const struct rule *rule, uint32_t square, int x, int y)
{
    unsigned neighbourhood = 0;
    for (int i = 0; i < 9; i++)
        neighbourhood = neighbourhood << 1 | (square >> (5 * (y + i / 3 - 1) + x + i % 3 - 1) & 1);
    return rule_next(rule, neighbourhood);
}

/* Conway's argument for the speed limit, by trying every case: can a pattern gain two diagonals in
 * two generations? Only the ten cells in the far corner of a 5x5 square bear on that. */
static bool can_gain_two_diagonals(const struct rule *rule, int step_x, int step_y)
{
    uint32_t corner = 0, square = 0;
    for (int i = 0; i < 25; i++)
        corner |= (uint32_t)((i % 5 - 2) * step_x + (i / 5 - 2) * step_y <= -2) << i;
    while ((square = (square - corner) & corner)) {
        unsigned neighbourhood = 0;
        for (int i = 0; i < 9; i++)
            neighbourhood = neighbourhood << 1 | next_in_square(rule, square, 1 + i % 3, 1 + i / 3);
        if (rule_next(rule, neighbourhood))
            return true;
    }
    return false;
}

const char *life_speed_limit_broken(const struct rule *rule, struct motion motion)
{
    if (rule->family != LIFE_TWO_STATE)
        return NULL;
    if (life_outruns_light(motion))
        return "no ship moves more than one cell a generation";
    for (int step_x = -1; step_x <= 1 && !rule_next(rule, 0); step_x += 2)
        for (int step_y = -1; step_y <= 1; step_y += 2)
            if (2 * (motion.dx * step_x + motion.dy * step_y) > (int64_t)motion.period &&
                !can_gain_two_diagonals(rule, step_x, step_y))
                return "in this rule no ship is that fast: |DX| + |DY| is at most half the period";
    return NULL;
}

bool life_motion_divide(const struct rule *rule, struct motion whole, int64_t parts,
                        struct motion *part)
{
    *part = (struct motion){whole.period / (uint64_t)parts, whole.dx / parts, whole.dy / parts};
    return !(whole.period % (uint64_t)parts || whole.dx % parts || whole.dy % parts ||
             part->period % motion_stride(rule));
}

/* Whether `now` is `start` after its share of the shift. */
static bool matches_shifted_start(const struct board *start, const struct board *now,
                                  struct motion motion, bool *returned, struct error *error)
{
    int64_t period = (int64_t)motion.period, t = (int64_t)now->generation;
    struct motion part;
    *returned = false;
    if (period % t || !life_motion_divide(&start->rule, motion, period / t, &part))
        return true;
    struct cells *moved = cells_shifted(start->cells, part.dx, part.dy, error);
    if (!moved)
        return false;
    *returned = life_cells_equal(moved, now->cells);
    cells_free(moved);
    return true;
}

bool life_check_motion(const struct board *board, struct motion motion, struct box box,
                       struct error *error)
{
    struct board now = {life_cells_copy(board->cells, error), .rule = board->rule};
    bool done = now.cells, returned = false, inside = true;
    while (done && inside && !returned && now.generation < motion.period) {
        done = board_step(&now, 1, error) &&
               matches_shifted_start(board, &now, motion, &returned, error);
        inside = box_encloses(box, cells_bounds(now.cells));
    }
    bool right =
        inside && returned && now.generation == motion.period && cells_population(board->cells);
    board_clear(&now);
    return done &&
           (right || FAIL(error, "the answer does not have the period and shift, which is a bug"));
}
