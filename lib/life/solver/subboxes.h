/* Easier questions whose answers also answer a box question: smaller boxes, and more symmetry. For
 * each symmetry, and each way to lay its axes on or between cells, there is a series of growing
 * boxes. In one round, each series goes on for as long as its boxes are refuted. */
#ifndef BOARDTOOLS_LIFE_SOLVER_SUBBOXES_H
#define BOARDTOOLS_LIFE_SOLVER_SUBBOXES_H

#include "life/solver/box.h"

enum { LIFE_SUBBOX_SERIES_LIMIT = 36 };

struct life_subboxes {
    const struct box_question *whole;
    struct life_subbox_series {
        size_t symmetry;
        int64_t width, height, most_width, most_height;
        int64_t step;
        bool is_waiting, is_finished;
    } series[LIFE_SUBBOX_SERIES_LIMIT];
    size_t count, current;
};

/* False if the question has none that are worth trying. It is borrowed. */
bool life_subboxes_init(struct life_subboxes *subboxes, const struct box_question *whole);
void life_subboxes_restart(struct life_subboxes *subboxes); /* Begins a round. */
/* Gives the box with the fewest free cells that is left in this round. False if none is. */
bool life_subboxes_next(struct life_subboxes *subboxes, struct box_question *subbox);
/* Says that the last one has no answer. */
void life_subboxes_refute(struct life_subboxes *subboxes);

#endif
