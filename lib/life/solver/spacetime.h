/* A box of cells over some generations, as a literal for each cell, with the clauses that make each
 * generation follow from the one before. A layer is one generation, counted from the first. */
#ifndef BOARDTOOLS_LIFE_SOLVER_SPACETIME_H
#define BOARDTOOLS_LIFE_SOLVER_SPACETIME_H

#include "life/board_internal.h"
#include "life/solver/transition.h"

enum { SPACETIME_CELL_LIMIT = 1 << 16 }; /* in the box, times the steps */

struct spacetime { /* A zeroed struct can be cleared. */
    struct formula formula;
    struct rule rule;
    uint64_t generation; /* of the first layer */
    struct box box;      /* Outside it, all is dead. */
    size_t steps;        /* There is one more layer. */
    literal *cells;      /* layer by layer, in reading order */
    struct transition transitions[2];
};

/* Every cell starts as LITERAL_FALSE. The spacetime must be cleared, also after a failure. */
bool life_spacetime_init(struct spacetime *spacetime, const struct rule *rule, uint64_t generation,
                         struct box box, uint64_t steps, struct error *error);
void life_spacetime_clear(struct spacetime *spacetime);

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
static inline literal *spacetime_cell(const struct spacetime *spacetime, size_t t,
                                      struct point place)
{
    struct box box = spacetime->box;
    return &spacetime
                ->cells[((int64_t)t * box.height + place.y - box.y) * box.width + place.x - box.x];
}

static inline literal spacetime_at(const struct spacetime *spacetime, size_t t, struct point place)
{
    return box_contains(spacetime->box, place.x, place.y) ? *spacetime_cell(spacetime, t, place)
                                                          : LITERAL_FALSE;
}

/* Makes the cells of `region` follow, in the next layer, from `layer`. */
void life_spacetime_encode_step(struct spacetime *spacetime, size_t t, struct box region);
/* Makes each layer follow from the one before, everywhere. */
bool life_spacetime_encode_rule(struct spacetime *spacetime, struct error *error);
/* Bounds the population of the first layer. */
void life_spacetime_limit_population(struct spacetime *spacetime, uint64_t most);

/* The first layer of a solution. The caller clears the board, also after a failure. */
bool life_spacetime_read(const struct spacetime *spacetime, const bool *model, struct board *board,
                         struct error *error);
/* Writes the formula, after comments that name the literals of the first layer. */
void life_spacetime_write(const struct spacetime *spacetime, struct output *output);

#endif
