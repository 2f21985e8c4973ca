#include "life/cells/symmetry.h"

#include "life/analysis/isometry.h"
#include "life/analysis/points.h"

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

static bool is_own_image(const struct cells *cells, unsigned orientation, bool *same,
                         struct error *error)
{
    struct cells *image = cells_oriented(cells, orientation, error);
    if (!image)
        return false;
    struct box own = cells_bounds(cells), box = cells_bounds(image);
    bool fits = box.width == own.width;
    bool done = !fits || life_cells_replace(
                             &image, cells_shifted(image, own.x - box.x, own.y - box.y, error));
    *same = done && fits && life_cells_equal(image, cells);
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

static bool list_is_own_image(const struct points *points, struct box box, unsigned isometry)
{
    struct point least = {INT64_MAX, INT64_MAX};
    for (size_t i = 0; i < points->count; i++) {
        struct point image = image_of(points->at[i], box, isometry);
        least = (struct point){MIN(least.x, image.x), MIN(least.y, image.y)};
    }
    for (size_t i = 0; i < points->count; i++) {
        struct point image = image_of(points->at[i], box, isometry);
        int128 x = (int128)image.x - least.x, y = (int128)image.y - least.y;
        if (x >= box.width || y >= box.height ||
            life_points_find(points, (struct point){box.x + (int64_t)x, box.y + (int64_t)y}) ==
                NOWHERE)
            return false;
    }
    return true;
}

/* A shear does not map squares of the tree to squares, so it needs the cells as a list. */
static bool find_isometries(const struct cells *cells, unsigned isometries, unsigned *found,
                            struct error *error)
{
    struct points points = {0};
    bool done = isometries == LIFE_SQUARE_ISOMETRIES || cells_population(cells) > POINTS_LIMIT ||
                life_points_read(&points, cells, error);
    for (unsigned rest = isometries & ~1u; done && rest; rest &= rest - 1) {
        unsigned isometry = (unsigned)__builtin_ctz(rest);
        bool same = points.count && list_is_own_image(&points, cells_bounds(cells), isometry);
        if (!points.count && isometry < ORIENT_COUNT)
            done = is_own_image(cells, isometry, &same, error);
        *found |= (unsigned)same << isometry;
    }
    life_points_clear(&points);
    return done;
}

bool life_symmetry_find(const struct cells *cells, unsigned isometries, size_t *index,
                        struct error *error)
{
    unsigned found = 0;
    if (!find_isometries(cells, isometries, &found, error))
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
