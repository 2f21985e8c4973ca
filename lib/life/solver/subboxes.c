#include "life/solver/subboxes.h"

#include <stdlib.h>

#include "life/cells/symmetry.h"

enum {
    TRIVIAL_CELLS = 100,  /* over all generations: such a question is answered at once */
    FIRST_FREE_CELLS = 12 /* in one generation of the first box of a series */
};

static int order_of(size_t symmetry)
{
    return 1 + __builtin_popcount(life_symmetry_orientations(symmetry));
}

static int64_t free_cells(const struct life_subbox_series *series)
{
    return series->next.width * series->next.height / order_of(series->symmetry);
}

/* Whether some orientation has this bit, so that the parity of that side matters. */
static bool negates(size_t symmetry, unsigned bit)
{
    for (unsigned rest = life_symmetry_orientations(symmetry); rest; rest &= rest - 1)
        if ((unsigned)__builtin_ctz(rest) & bit)
            return true;
    return false;
}

static bool grow(struct life_subbox_series *series)
{
    bool grows =
        series->next.width < series->most.width || series->next.height < series->most.height;
    series->next.width = MIN(series->next.width + series->step, series->most.width);
    series->next.height = MIN(series->next.height + series->step, series->most.height);
    return grows;
}

static struct box_question question_of(const struct life_subboxes *subboxes,
                                       const struct life_subbox_series *series)
{
    struct box_question question = *subboxes->whole;
    question.symmetry = series->symmetry;
    question.width = series->next.width;
    question.height = series->next.height;
    return question;
}

/* Whether a side may be one shorter than the whole box's, which moves an axis by half a cell. */
static bool may_trim(const struct box_question *whole, size_t symmetry, unsigned bit)
{
    return negates(symmetry, bit) && !negates(whole->symmetry, bit);
}

/* Whether it is only the transpose of another series. */
static bool is_transpose(const struct box_question *whole, size_t symmetry, int trim_x, int trim_y)
{
    return whole->width == whole->height && !whole->symmetry && !motion_moves(whole->motion) &&
           life_rule_symmetries(&whole->rule) >> ORIENT_SWAP & 1 &&
           (!negates(symmetry, ORIENT_NEGATE_X) ? negates(symmetry, ORIENT_NEGATE_Y)
                                                : trim_y > trim_x);
}

/* At least `side`, with the parity of `most`; but no more than that. */
static int64_t first_side(int64_t side, int64_t most)
{
    return side >= most ? most : side + (most - side) % 2;
}

static void add_series(struct life_subboxes *subboxes, size_t symmetry, int trim_x, int trim_y)
{
    const struct box_question *whole = subboxes->whole;
    bool is_square = life_symmetry_swaps_axes(symmetry);
    int64_t side = MIN(whole->width, whole->height);
    struct life_subbox_series series = {
        .symmetry = symmetry,
        .most.width = (is_square ? side : whole->width) - trim_x,
        .most.height = (is_square ? side : whole->height) - trim_y,
        .step = negates(symmetry, ORIENT_NEGATE_X | ORIENT_NEGATE_Y) ? 2 : 1,
    };
    series.next.width = first_side(3 + llabs(whole->motion.dx), series.most.width);
    series.next.height = first_side(3 + llabs(whole->motion.dy), series.most.height);
    struct box_question first = question_of(subboxes, &series);
    struct error ignored;
    if (!series.next.width || !series.next.height || !life_box_validate(&first, &ignored))
        return;
    while (free_cells(&series) < FIRST_FREE_CELLS && grow(&series))
        continue;
    series.least = series.next;
    subboxes->series[subboxes->count++] = series;
}

/* The middle of a square within the whole box must be one that the whole's symmetry allows. */
static bool keeps_middle(const struct box_question *whole, size_t symmetry)
{
    return !whole->symmetry || !life_symmetry_swaps_axes(symmetry) ||
           (whole->width - whole->height) % 2 == 0;
}

bool life_subboxes_init(struct life_subboxes *subboxes, const struct box_question *whole)
{
    *subboxes = (struct life_subboxes){.whole = whole};
    if (whole->template ||
        whole->width * whole->height * (int64_t)whole->motion.period <= TRIVIAL_CELLS)
        return false;
    unsigned needed = life_symmetry_orientations(whole->symmetry);
    for (size_t symmetry = 0; life_symmetry_name(symmetry); symmetry++) {
        if (needed & ~life_symmetry_orientations(symmetry) || !keeps_middle(whole, symmetry))
            continue;
        for (int trim_y = 0; trim_y <= may_trim(whole, symmetry, ORIENT_NEGATE_Y); trim_y++)
            for (int trim_x = 0; trim_x <= may_trim(whole, symmetry, ORIENT_NEGATE_X); trim_x++)
                if (!is_transpose(whole, symmetry, trim_x, trim_y))
                    add_series(subboxes, symmetry, trim_x, trim_y);
    }
    return subboxes->count;
}

/* With much symmetry, a larger box is often answered before a smaller one is refuted. */
void life_subboxes_restart(struct life_subboxes *subboxes)
{
    for (size_t i = 0; i < subboxes->count; i++) {
        struct life_subbox_series *series = &subboxes->series[i];
        series->next = series->least;
        series->tries = series->is_refuted ? 0 : order_of(series->symmetry) >= 4 ? 3 : 1;
    }
}

static bool is_left(const struct life_subboxes *subboxes, const struct life_subbox_series *series)
{
    const struct box_question *whole = subboxes->whole;
    bool is_whole = series->symmetry == whole->symmetry && series->next.width == whole->width &&
                    series->next.height == whole->height;
    return series->tries && !is_whole;
}

bool life_subboxes_next(struct life_subboxes *subboxes, struct box_question *subbox)
{
    struct life_subbox_series *best = NULL;
    for (size_t i = 0; i < subboxes->count; i++) {
        struct life_subbox_series *series = &subboxes->series[i];
        if (is_left(subboxes, series) && (!best || free_cells(series) < free_cells(best)))
            best = series;
    }
    if (!best)
        return false;
    subboxes->current = (size_t)(best - subboxes->series);
    *subbox = question_of(subboxes, best);
    return true;
}

void life_subboxes_report(struct life_subboxes *subboxes, bool is_refuted)
{
    struct life_subbox_series *series = &subboxes->series[subboxes->current];
    bool is_last = !grow(series);
    series->tries = is_last ? 0 : series->tries - !is_refuted;
    series->is_refuted = is_refuted && is_last;
    if (is_refuted)
        series->least = series->next;
}
