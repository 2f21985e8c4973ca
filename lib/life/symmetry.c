#include "life/symmetry.h"

#define WITH(orientation) (1 << (orientation))
enum {
    HALF_TURN = WITH(ORIENT_NEGATE_X | ORIENT_NEGATE_Y),
    QUARTER_TURNS = WITH(ORIENT_SWAP | ORIENT_NEGATE_X) | WITH(ORIENT_SWAP | ORIENT_NEGATE_Y),
    MIRRORS = WITH(ORIENT_NEGATE_X) | WITH(ORIENT_NEGATE_Y),
    RISING_DIAGONAL = WITH(ORIENT_SWAP | ORIENT_NEGATE_X | ORIENT_NEGATE_Y),
    DIAGONALS = WITH(ORIENT_SWAP) | RISING_DIAGONAL,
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
};

const char *symmetry_name(size_t index)
{
    return index < COUNT_OF(symmetries) ? symmetries[index].name : NULL;
}

unsigned symmetry_orientations(size_t index)
{
    return symmetries[index].orientations;
}

bool symmetry_swaps_axes(size_t index)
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
    bool done =
        !fits || cells_replace(&image, cells_shifted(image, own.x - box.x, own.y - box.y, error));
    *same = done && fits && cells_equal(image, cells);
    cells_free(image);
    return done;
}

bool symmetry_find(const struct cells *cells, size_t *index, struct error *error)
{
    unsigned found = 0;
    for (unsigned orientation = 1; orientation < ORIENT_COUNT; orientation++) {
        bool same;
        if (!is_own_image(cells, orientation, &same, error))
            return false;
        found |= (unsigned)same << orientation;
    }
    if (found == RISING_DIAGONAL) /* Either diagonal alone has the one name. */
        found = WITH(ORIENT_SWAP);
    *index = COUNT_OF(symmetries) - 1;
    while (symmetries[*index].orientations & ~found)
        --*index;
    return true;
}
