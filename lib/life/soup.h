/* Random boards: the ones that NumPy's seed(S); choice([0, 1], (H, W), p=[1-P, P]) gives. */
#ifndef BOARDTOOLS_LIFE_SOUP_H
#define BOARDTOOLS_LIFE_SOUP_H

#include "life/cells/cells.h"

enum { SOUP_SIDE_LIMIT = 1 << 24 };

struct soup {
    int64_t width, height;
    double density;
    uint32_t seed;
    /* Each orbit of the symmetry group takes the value of its first cell in reading order. */
    size_t symmetry; /* its place in the list of lifegen(1); 0 is none */
    unsigned states; /* If above 2, live cells take the states from 1 to below this, evenly. */
};

/* Its top-left cell is (-(width / 2), -(height / 2)), as a bounded grid's is. NULL on failure. */
struct cells *soup_cells(const struct soup *soup, struct error *error);

#endif
