/* A grid's cells, what lies past its edges, and its rulestring. */
#ifndef BOARDTOOLS_LIFE_RULE_GRID_INTERNAL_H
#define BOARDTOOLS_LIFE_RULE_GRID_INTERNAL_H

#include "base/fail.h"
#include "base/geometry.h"
#include "life/rule/grid.h"

enum { GRID_SIDE_LIMIT = 2000000000 };

static inline bool grid_is_bounded(const struct grid *grid)
{
    return grid->width || grid->height;
}

static inline bool grid_is_plain_torus(const struct grid *grid)
{
    return grid->kind == GRID_TORUS && !grid->shift_x && !grid->shift_y;
}

/* Its cells. An unbounded direction spans the whole coordinate range. */
static inline struct box grid_box(const struct grid *grid)
{
    return (struct box){
        .x = grid->width ? -(grid->width / 2) : -COORDINATE_LIMIT,
        .y = grid->height ? -(grid->height / 2) : -COORDINATE_LIMIT,
        .width = grid->width ? grid->width : INT64_MAX,
        .height = grid->height ? grid->height : INT64_MAX,
    };
}

bool life_grid_equal(const struct grid *a, const struct grid *b);

/* Moves a place up to one side past an edge to the cell that is seen there. False if none is. */
bool life_grid_resolve(const struct grid *grid, int64_t *x, int64_t *y);

/* A grid, as it is written after a rule's colon. The plane has no text. */
enum { GRID_TEXT_SIZE = 96 };
bool life_grid_parse(const char *text, struct grid *grid, struct error *error);
void life_grid_spell(const struct grid *grid, char text[GRID_TEXT_SIZE]);

#endif
