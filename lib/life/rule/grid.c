#include "life/rule/grid_internal.h"

bool life_grid_equal(const struct grid *a, const struct grid *b)
{
    return a->kind == b->kind && a->width == b->width && a->height == b->height &&
           a->shift_x == b->shift_x && a->shift_y == b->shift_y && a->twist_x == b->twist_x;
}

/* A place along one axis, counted from the grid's first column or row. */
struct axis {
    int64_t at, size, shift;
    bool twisted;
};

/* -1 before the grid, 1 after it and 0 within. */
static int side_of(const struct axis *axis)
{
    return !axis->size ? 0 : axis->at < 0 ? -1 : axis->at >= axis->size;
}

/* Comes back in through the opposite edge, which is shifted or reversed `along` itself. */
static void cross_edge(struct axis *across, struct axis *along)
{
    int side = side_of(across);
    if (!side)
        return;
    across->at -= side * across->size;
    if (along->twisted) /* The shift goes as Golly runs it; its help draws the other way. */
        along->at = along->size - 1 - along->at - (along->shift != 0);
    else
        along->at += side * along->shift;
    if (along->size && (along->twisted || along->shift))
        along->at = floor_modulo(along->at, along->size);
}

/* The place as far within the nearer edge as this one is beyond it. */
static int64_t reflected(const struct axis *axis)
{
    int side = side_of(axis);
    return !side ? axis->at : side < 0 ? -1 - axis->at : 2 * axis->size - 1 - axis->at;
}

static void resolve_axes(enum grid_kind kind, struct axis *x, struct axis *y)
{
    if (side_of(x) && side_of(y) && (kind == GRID_CROSS || kind == GRID_SPHERE)) {
        x->at = reflected(x);
        y->at = reflected(y);
    } else if (kind == GRID_SPHERE) {
        int64_t column = reflected(x);
        x->at = reflected(y);
        y->at = column;
    } else {
        cross_edge(y, x);
        cross_edge(x, y);
    }
}

bool life_grid_resolve(const struct grid *grid, int64_t *x, int64_t *y)
{
    bool cross = grid->kind == GRID_CROSS, klein = grid->kind == GRID_KLEIN;
    struct axis column = {*x + grid->width / 2, grid->width, grid->shift_x,
                          cross || (klein && grid->twist_x)};
    struct axis row = {*y + grid->height / 2, grid->height, grid->shift_y,
                       cross || (klein && !grid->twist_x)};
    if (!side_of(&column) && !side_of(&row))
        return true;
    if (grid->kind == GRID_PLANE)
        return false;
    resolve_axes(grid->kind, &column, &row);
    *x = column.at - grid->width / 2;
    *y = row.at - grid->height / 2;
    return true;
}
