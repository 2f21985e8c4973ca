#include "life/cells/symmetry.h"

#include "life/cells/points.h"
#include "life/cells/states.h"
#include "life/rule/isometry.h"

#define WITH(orientation) (1 << (orientation))
enum {
    HALF_TURN = WITH(ORIENT_NEGATE_X | ORIENT_NEGATE_Y),
    QUARTER_TURNS = WITH(ORIENT_SWAP | ORIENT_NEGATE_X) | WITH(ORIENT_SWAP | ORIENT_NEGATE_Y),
    MIRRORS = WITH(ORIENT_NEGATE_X) | WITH(ORIENT_NEGATE_Y),
    RISING_DIAGONAL = WITH(ORIENT_SWAP | ORIENT_NEGATE_X | ORIENT_NEGATE_Y),
    DIAGONALS = WITH(ORIENT_SWAP) | RISING_DIAGONAL,

    THIRD_TURNS = WITH(LIFE_TURN_120) | WITH(LIFE_TURN_240),
    SIXTH_TURNS = WITH(LIFE_TURN_60) | WITH(LIFE_TURN_300) | THIRD_TURNS | HALF_TURN,
    /* A hexagon has mirrors through its neighbours, and between them. */
    THROUGH = WITH(ORIENT_SWAP) | WITH(LIFE_MIRROR_ALONG_X) | WITH(LIFE_MIRROR_ALONG_Y),
    BETWEEN = RISING_DIAGONAL | WITH(LIFE_MIRROR_ACROSS_X) | WITH(LIFE_MIRROR_ACROSS_Y),

    SQUARE_GROUPS = 9,
};

static const struct {
    const char *name;
    unsigned orientations; /* other than the identity */
} symmetries[] = {
    {"C1", 0},
    {"C2", HALF_TURN},
    {"C4", HALF_TURN | QUARTER_TURNS},
    {"D2", WITH(ORIENT_NEGATE_X)},
    {"D2-", WITH(ORIENT_NEGATE_Y)},
    {"D2x", WITH(ORIENT_SWAP)},
    {"D4", HALF_TURN | MIRRORS},
    {"D4x", HALF_TURN | DIAGONALS},
    {"D8", HALF_TURN | QUARTER_TURNS | MIRRORS | DIAGONALS},
    {"D2o", RISING_DIAGONAL},
    {"C3", THIRD_TURNS},
    {"C6", SIXTH_TURNS},
    {"D6", THIRD_TURNS | THROUGH},
    {"D6o", THIRD_TURNS | BETWEEN},
    {"D12", SIXTH_TURNS | THROUGH | BETWEEN},
};

const char *life_symmetry_name(size_t index)
{
    return index < SQUARE_GROUPS ? symmetries[index].name : NULL;
}

const char *life_any_symmetry_name(size_t index)
{
    return index < COUNT_OF(symmetries) ? symmetries[index].name : NULL;
}

unsigned life_symmetry_orientations(size_t index)
{
    return symmetries[index].orientations;
}

bool life_symmetry_swaps_axes(size_t index)
{
    return symmetries[index].orientations & (QUARTER_TURNS | DIAGONALS);
}

/* Whether a cell of the top row has its image in `to`, which rules out most orientations at once.
 */
static bool first_cell_fits(const struct cells *from, const struct cells *to, unsigned orientation)
{
    struct box row = cells_bounds(from), own = row, goal = cells_bounds(to);
    for (row.height = 1; row.width > 1;) {
        struct box left = {row.x, row.y, row.width / 2, 1};
        row = life_cells_any_in(from, left)
                  ? left
                  : (struct box){row.x + left.width, row.y, row.width - left.width, 1};
    }
    int64_t x = row.x - own.x, y = 0;
    life_isometry_apply(orientation, &x, &y);
    return cells_get(to, goal.x + (orientation & ORIENT_NEGATE_X ? goal.width - 1 : 0) + x,
                     goal.y + (orientation & ORIENT_NEGATE_Y ? goal.height - 1 : 0) + y) ==
           !!own.width;
}

static bool is_image(const struct cells *from, const struct cells *to, unsigned orientation,
                     bool *same, struct error *error)
{
    struct box own = cells_bounds(from), goal = cells_bounds(to);
    *same = (orientation & ORIENT_SWAP ? own.height : own.width) == goal.width &&
            (orientation & ORIENT_SWAP ? own.width : own.height) == goal.height &&
            first_cell_fits(from, to, orientation);
    if (!*same)
        return true;
    struct cells *image = cells_oriented(from, orientation, error);
    if (!image)
        return false;
    own = cells_bounds(image);
    bool done =
        life_cells_replace(&image, cells_shifted(image, goal.x - own.x, goal.y - own.y, error));
    *same = done && life_cells_equal(image, to);
    cells_free(image);
    return done;
}

/* The image of a cell, with the corner of the pattern's box taken as (0,0). */
static struct point image_of(struct point cell, struct box box, unsigned isometry)
{
    struct point image = point_moved(cell, -box.x, -box.y);
    life_isometry_apply(isometry, &image.x, &image.y);
    return image;
}

/* `points` lists the cells of `from`. */
static bool is_image_of_list(const struct points *points, const struct cells *from,
                             const struct cells *to, unsigned isometry)
{
    struct box box = cells_bounds(from), goal = cells_bounds(to);
    struct point least = {INT64_MAX, INT64_MAX};
    for (size_t i = 0; i < points->count; i++) {
        struct point image = image_of(points->at[i], box, isometry);
        least = (struct point){MIN(least.x, image.x), MIN(least.y, image.y)};
    }
    for (size_t i = 0; i < points->count; i++) {
        struct point image = image_of(points->at[i], box, isometry);
        int128 x = (int128)image.x - least.x, y = (int128)image.y - least.y;
        if (x >= goal.width || y >= goal.height ||
            life_cells_state(to, goal.x + (int64_t)x, goal.y + (int64_t)y) !=
                life_cells_state(from, points->at[i].x, points->at[i].y))
            return false;
    }
    return true;
}

/* A shear does not map squares of the tree to squares, so it needs the cells as a list. That is
 * also the quicker way for a few cells. */
bool life_find_congruences(const struct cells *from, const struct cells *to, unsigned isometries,
                           unsigned *found, struct error *error)
{
    enum { FEW_CELLS = 1024 };
    uint128 population = cells_population(from);
    *found = 0;
    if (population != cells_population(to))
        return true;
    struct points points = {0};
    bool done = population > (isometries >> ORIENT_COUNT ? POINTS_LIMIT : FEW_CELLS) ||
                life_points_read(&points, from, error);
    for (; done && isometries; isometries &= isometries - 1) {
        unsigned isometry = (unsigned)__builtin_ctz(isometries);
        bool same = points.count && is_image_of_list(&points, from, to, isometry);
        if (!points.count && isometry < ORIENT_COUNT)
            done = is_image(from, to, isometry, &same, error);
        *found |= (unsigned)same << isometry;
    }
    life_points_clear(&points);
    return done;
}

bool life_symmetry_find(const struct cells *cells, unsigned isometries, size_t *index,
                        struct error *error)
{
    unsigned found;
    if (!life_find_congruences(cells, cells, isometries & ~1u, &found, error))
        return false;
    /* Mirrors that a turn of the grid takes to each other have one name. */
    if (found & (isometries == LIFE_SQUARE_ISOMETRIES ? DIAGONALS : THROUGH))
        found |= WITH(ORIENT_SWAP);
    if (found & BETWEEN)
        found |= RISING_DIAGONAL;
    size_t count = isometries == LIFE_SQUARE_ISOMETRIES ? SQUARE_GROUPS : COUNT_OF(symmetries);
    *index = 0;
    for (size_t i = 1; i < count; i++) {
        unsigned group = symmetries[i].orientations;
        if (!(group & ~found) &&
            __builtin_popcount(group) > __builtin_popcount(symmetries[*index].orientations))
            *index = i;
    }
    return true;
}
