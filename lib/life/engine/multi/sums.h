/* A Larger than Life rule, compiled to running sums: a summed-area table, generalised to any shape.
 *
 * If S is the running sum of the cells along a direction d, a cell is S(p) - S(p - d). So a
 * weighted sum of cells is also a weighted sum of S, whose weights are the differences of the first
 * ones along d. Those are mostly 0 inside a shape. Directions are chosen greedily while they leave
 * fewer terms: a square takes two directions and four terms at any range, and a diamond two
 * diagonals and eight. All sums wrap around, which is harmless as long as the true one fits. */
#ifndef BOARDTOOLS_LIFE_ENGINE_MULTI_SUMS_H
#define BOARDTOOLS_LIFE_ENGINE_MULTI_SUMS_H

#include "life/rule/ltl.h"

/* The terms reach up to SUM_OVERHANG cells beyond the range. */
enum { MOST_DIRECTIONS = 4, SUM_OVERHANG = 2 * MOST_DIRECTIONS };

struct sum_term {
    int dx, dy;
    int32_t weight;
};

struct sum_formula {
    bool along_rows; /* the first direction, if it is used; the others lead downward */
    int direction_count;
    struct sum_direction {
        int dx, dy;
    } directions[MOST_DIRECTIONS];
    struct sum_term *terms;
    size_t term_count;
};

struct sum_ranges {
    struct sum_range {
        int32_t first, last;
    } * items;
    size_t count, capacity;
};

struct sum_plan {
    const struct life_ltl *ltl;
    bool wide;                      /* Sums need 32 bits, not 16. */
    struct sum_formula formulas[2]; /* The second is for the flipped cells of a triangular rule. */
    struct sum_ranges lives[2][2]; /* by the generation's parity, and by whether the cell is live */
    /* For each byte of live cells: the cells, and their running sum, in 16 bits each. */
    uint16_t spread[2][256][8];
};

/* Borrows the rule. NULL on failure. */
struct sum_plan *life_sum_plan_new(const struct life_ltl *ltl, bool transposed,
                                   struct error *error);
void life_sum_plan_free(struct sum_plan *plan); /* Accepts NULL. */

#endif
