/* Gives the canonical apgcode of a still life, oscillator or spaceship. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_OBJECT_CODE_H
#define BOARDTOOLS_LIFE_ANALYSIS_OBJECT_CODE_H

#include "base/number_internal.h"
#include "life/analysis/orbit.h"

/* The code with its prefix, as in xq4_153, over a set of `isometries`. The first phase is at
 * `generation`. The caller frees `*code`, which is NULL if the object is too large to have one. */
bool life_orbit_code(const struct orbit *orbit, const struct rule *rule, unsigned isometries,
                     uint64_t generation, char **code, struct error *error);
/* What the prefix of that code says, as in q4. */
struct number_text life_orbit_class(const struct orbit *orbit);

/* The cells of a board on a bounded grid, laid out on the plane so that no edge cuts them. Some may
 * be missing if they lie far apart. NULL on failure. */
struct cells *life_board_unfold(const struct board *board, struct error *error);

/* The code of a board whose orbit is known. What would live on the plane too has the code that it
 * has there, wherever the edges of its grid cut it. It overwrites the universe. */
bool life_object_code(struct universe *universe, const struct board *board,
                      const struct orbit *orbit, char **code, struct error *error);

/* The apgcode of any board: it fails unless the board is empty or comes back within `limit`
 * generations. The caller frees the result; NULL on failure. */
char *life_board_apgcode(const struct board *board, uint64_t limit, struct error *error);

#endif
