/* The rotations and reflections that keep the cell (0,0) in place, on the square grid and on the
 * hexagonal one. A hexagonal cell's neighbours are the eight around it, less NE and SW. */
#ifndef BOARDTOOLS_LIFE_RULE_ISOMETRY_H
#define BOARDTOOLS_LIFE_RULE_ISOMETRY_H

#include "life/cells/cells_internal.h"
#include "life/rule/rule_internal.h"

/* The first eight are the orientations of cells.h. A set of them has bit n for the isometry n. */
enum {
    LIFE_TURN_60 = ORIENT_COUNT,
    LIFE_TURN_120,
    LIFE_TURN_240,
    LIFE_TURN_300,
    LIFE_MIRROR_ALONG_X,
    LIFE_MIRROR_ALONG_Y,
    LIFE_MIRROR_ACROSS_X,
    LIFE_MIRROR_ACROSS_Y,
    LIFE_ISOMETRY_COUNT,

    LIFE_SQUARE_ISOMETRIES = 0x00FF,
    LIFE_HEXAGONAL_ISOMETRIES = 0xFF99, /* With them go the half turn and the diagonal mirrors. */

    LIFE_HEXAGONAL_INPUTS = 0673, /* a cell and its six neighbours, as bits of a neighbourhood */
};

/* The difference of the coordinates must fit in 64 bits. */
static inline void life_isometry_apply(unsigned isometry, int64_t *x, int64_t *y)
{
    static const signed char matrices[LIFE_ISOMETRY_COUNT][4] = {
        {1, 0, 0, 1},   {-1, 0, 0, 1},  {1, 0, 0, -1},  {-1, 0, 0, -1},
        {0, 1, 1, 0},   {0, -1, 1, 0},  {0, 1, -1, 0},  {0, -1, -1, 0},
        {1, -1, 1, 0},  {0, -1, 1, -1}, {-1, 1, -1, 0}, {0, 1, -1, 1},
        {1, -1, 0, -1}, {-1, 0, -1, 1}, {-1, 1, 0, 1},  {1, 0, 1, -1},
    };
    const signed char *m = matrices[isometry];
    int64_t across = m[0] * *x + m[1] * *y;
    *y = m[2] * *x + m[3] * *y;
    *x = across;
}

/* The bits of a 3x3 neighbourhood on which the rule's table depends, and always the centre. */
unsigned life_rule_inputs(const struct rule *rule);
/* The image of a 3x3 neighbourhood. A hexagonal isometry needs NE and SW to be dead. */
unsigned life_isometry_of_neighbourhood(unsigned isometry, unsigned neighbourhood);

/* All the isometries of the grid that the rule is played on, however the rule is spelled. */
unsigned life_grid_isometries(const struct rule *rule);
/* Those of them that the rule is known to respect. */
unsigned life_rule_isometries(const struct rule *rule);

#endif
