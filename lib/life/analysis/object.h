/* A board that comes back, taken as one object. Each function loads the universe that it gets. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_OBJECT_H
#define BOARDTOOLS_LIFE_ANALYSIS_OBJECT_H

#include "life/analysis/motion.h"

/* The most live cells, summed over a period, of an object that is coded or measured. */
enum { OBJECT_CELL_LIMIT = 1 << 24 };

/* The canonical apgcode with its prefix, as in xq4_153, of a board whose motion is known. The
 * caller frees `*code`, which is NULL if the object is too large to have one. */
bool life_object_code(struct universe *universe, const struct board *board, struct motion motion,
                      char **code, struct error *error);

/* What the prefix of an apgcode says, as in q4. */
struct number_text life_object_class(struct motion motion, uint128 population);

/* The apgcode of any board: it fails unless the board is empty or comes back within `limit`
 * generations. The caller frees the result; NULL on failure. */
char *life_board_apgcode(const struct board *board, uint64_t limit, struct error *error);

/* The cells of a board on a bounded grid, laid out on the plane so that no edge cuts them. Some may
 * be missing if they lie far apart. NULL on failure. */
struct cells *life_object_laid_flat(const struct board *board, struct error *error);

struct vital_signs {
    bool known; /* false if the object is too large */
    uint64_t least_population, most_population;
    double heat;            /* the mean number of cells that change in a generation */
    uint64_t rotor, stator; /* cells that are alive at times, and always */
};

bool life_object_measure(struct universe *universe, const struct board *board, struct motion motion,
                         struct vital_signs *signs, struct error *error);

#endif
