/* Some generations of a pattern, as a literal for each cell, and the formula that ties them. */
#ifndef BOARDTOOLS_LIFE_SOLVER_HISTORY_H
#define BOARDTOOLS_LIFE_SOLVER_HISTORY_H

#include "life/board.h"
#include "life/solver/transition.h"

enum { HISTORY_CELL_LIMIT = 1 << 16 }; /* in the box, times the steps */

struct history { /* A zeroed struct can be cleared. */
    struct formula formula;
    struct rule rule;
    uint64_t generation; /* of the first layer */
    struct box box;      /* Outside it, all is dead. */
    size_t steps;        /* There is one more layer. */
    literal *cells;      /* layer by layer, in reading order */
    struct transition transitions[2];
};

/* Every cell starts as NEVER. The history must be cleared, also after a failure. */
bool life_history_init(struct history *history, const struct rule *rule, uint64_t generation,
                       struct box box, uint64_t steps, struct error *error);
void life_history_clear(struct history *history);

static inline struct point next_place(struct box box, struct point place)
{
    return place.x + 1 < box.x + box.width ? point_moved(place, 1, 0)
                                           : (struct point){box.x, place.y + 1};
}

/* In reading order: for (EACH_PLACE(place, box)) */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `place` */
#define EACH_PLACE(place, box)               \
    struct point place = {(box).x, (box).y}; \
    box_contains(box, place.x, place.y);     \
    place = next_place(box, place)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The place must be in the box. */
static inline literal *history_cell(const struct history *history, size_t layer, struct point place)
{
    struct box box = history->box;
    return &history->cells[((int64_t)layer * box.height + place.y - box.y) * box.width + place.x -
                           box.x];
}

static inline literal history_at(const struct history *history, size_t layer, struct point place)
{
    return box_contains(history->box, place.x, place.y) ? *history_cell(history, layer, place)
                                                        : NEVER;
}

/* Makes the cells of `region` follow, in the next layer, from `layer`. */
void life_history_tie(struct history *history, size_t layer, struct box region);
/* Makes each layer follow from the one before, everywhere. */
bool life_history_tie_all(struct history *history, struct error *error);
/* Bounds the population of the first layer. */
void life_history_limit_population(struct history *history, uint64_t most);

/* The first layer of a solution. The caller clears the board, also after a failure. */
bool life_history_read(const struct history *history, const bool *values, struct board *board,
                       struct error *error);
/* Writes the formula, after comments that name the literals of the first layer. */
void life_history_write(const struct history *history, struct output *output);

#endif
