/* Easier questions whose answers also answer a box question: smaller boxes, and more
 * symmetry. For each symmetry, and each way to lay its axes on or between cells, there is a series
 * of growing boxes. In one round, each series goes on for as long as its boxes are refuted. */
#ifndef BOARDTOOLS_LIFE_SOLVER_SUBBOXES_H
#define BOARDTOOLS_LIFE_SOLVER_SUBBOXES_H

#include "life/solver/box.h"

enum { LIFE_SUBBOX_SERIES_LIMIT = 36 };

struct life_subboxes {
    const struct box_question *whole;
    struct life_subbox_series {
        size_t symmetry;
        struct life_subbox_size {
            int64_t width, height;
        } least, next, most; /* not refuted; to be tried in this round; of all */
        int64_t step;
        int tries; /* that may still end undecided in this round */
        bool is_refuted;
    } series[LIFE_SUBBOX_SERIES_LIMIT];
    size_t count, current;
};

/* False if the question has none that are worth trying. It is borrowed. */
bool life_subboxes_init(struct life_subboxes *subboxes, const struct box_question *whole);
void life_subboxes_restart(struct life_subboxes *subboxes); /* Begins a round. */
/* Gives the box with the fewest free cells that is left in this round. False if none is. */
bool life_subboxes_next(struct life_subboxes *subboxes, struct box_question *subbox);
/* Says whether that box was proved to have no answer, or was left undecided. */
void life_subboxes_report(struct life_subboxes *subboxes, bool is_refuted);

#endif
