/* The surface that a pattern lives on. A zeroed struct is the unbounded plane. */
#ifndef BOARDTOOLS_LIFE_RULE_GRID_H
#define BOARDTOOLS_LIFE_RULE_GRID_H

#include <stdbool.h>
#include <stdint.h>

enum grid_kind { GRID_PLANE, GRID_TORUS, GRID_KLEIN, GRID_CROSS, GRID_SPHERE };

struct grid {
    enum grid_kind kind;
    int64_t width, height;    /* 0 where it is unbounded */
    int64_t shift_x, shift_y; /* the s of W+s and of H+s */
    bool twist_x;             /* for a Klein bottle: W*,H and not W,H* */
};

#endif
