/* Random boards: the ones that NumPy's seed(S); choice([0, 1], (H, W), p=[1-P, P]) gives. */
#ifndef BOARDTOOLS_LIFE_SOUP_H
#define BOARDTOOLS_LIFE_SOUP_H

#include "life/cells/symmetry.h"

enum { SOUP_SIDE_LIMIT = 1 << 24 };
#define SOUP_AREA_LIMIT (INT64_C(1) << 32)

struct soup {
    int64_t width, height;
    double density;
    uint32_t seed;
    /* Of each set of cells that it maps to each other, the first in reading order decides. */
    size_t symmetry; /* as numbered by life_symmetry_name; 0 is none */
};

/* Its top-left cell is (-(width / 2), -(height / 2)), as a bounded grid's is. NULL on failure. */
struct cells *soup_cells(const struct soup *soup, struct error *error);

#endif
