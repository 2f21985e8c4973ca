/* The walk down the quadtree stops at any node that is out of sight or lies within one sample, and
 * takes that node's population whole. So the cost follows the samples, not the cells. */
#include <stdlib.h>

#include "base/memory.h"
#include "life/cells/quadtree.h"
#include "show/paint/paint.h"

struct tally {
    const struct cells *cells;
    const struct camera *camera;
    struct picture *samples;
    uint8_t ink;
    struct box lit; /* the samples around all the cells */
    float *counts;  /* of live cells, for each of those; NULL if it only matters whether there are
                       any */
};

static void add(const struct tally *tally, int column, int row, float count)
{
    picture_row(tally->samples, row)[column] = tally->ink;
    if (tally->counts)
        tally->counts[(row - tally->lit.y) * tally->lit.width + column - tally->lit.x] += count;
}

static void tally_leaf(const struct tally *tally, struct square square)
{
    const struct camera *camera = tally->camera;
    const struct leaf *leaf = tree_leaf(tally->cells, square.id);
    int columns[LEAF_SIZE];
    uint64_t sharers[LEAF_SIZE], seen = 0; /* for each bit, those from it on in the same sample */
    for (int i = LEAF_SIZE - 1; i >= 0; i--) {
        columns[i] = camera_column(camera, square.x + i);
        bool shared = i + 1 < LEAF_SIZE && columns[i + 1] == columns[i];
        sharers[i] = UINT64_C(1) << i | (shared ? sharers[i + 1] : 0);
        seen |= (uint64_t)(columns[i] >= 0 && columns[i] < camera->columns) << i;
    }
    for (int y = 0; y < LEAF_SIZE; y++) {
        uint64_t bits = leaf->rows[y] & seen;
        int row = bits ? camera_row(camera, square.y + y) : -1;
        while (bits && row >= 0 && row < camera->rows) {
            int i = __builtin_ctzll(bits);
            int count = tally->counts ? __builtin_popcountll(bits & sharers[i]) : 1;
            add(tally, columns[i], row, (float)count);
            bits &= ~sharers[i];
        }
    }
}

static void tally_square(const struct tally *tally, struct square square)
{
    if (!square.id)
        return;
    const struct camera *camera = tally->camera;
    struct box live = tree_bounds(tally->cells, square);
    int left = camera_column(camera, live.x),
        right = camera_column(camera, live.x + live.width - 1);
    int top = camera_row(camera, live.y), bottom = camera_row(camera, live.y + live.height - 1);
    if (right < 0 || left == camera->columns || bottom < 0 || top == camera->rows)
        return;
    if (left == right && top == bottom)
        add(tally, left, top, (float)tally->cells->nodes[square.id].population);
    else if (square.level == LEAF_LEVEL)
        tally_leaf(tally, square);
    else
        for (int which = NW; which <= SE; which++)
            tally_square(tally, tree_quarter(tally->cells, square, which));
}

/* Ash fills a few cells in a hundred and a fresh soup half, so the shades go by factors. */
static uint8_t shade(float density)
{
    static const float steps[SHADE_COUNT - 1] = {0.01F, 0.03F, 0.06F, 0.12F, 0.24F, 0.36F, 0.49F};
    uint8_t ink = INK_SHADE;
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        ink += density > steps[i];
    return ink;
}

static void shade_all(const struct tally *tally)
{
    float side = (float)tally->camera->zoom.shrink;
    const float *count = tally->counts;
    for (int64_t y = 0; y < tally->lit.height; y++) {
        uint8_t *inks = picture_row(tally->samples, tally->lit.y + y) + tally->lit.x;
        for (int64_t x = 0; x < tally->lit.width; x++, count++)
            if (inks[x] == INK_LIVE)
                inks[x] = shade(*count / (side * side));
    }
}

bool show_paint_cells(struct picture *samples, const struct cells *cells,
                      const struct camera *camera, uint8_t ink, struct error *error)
{
    struct box lit = show_camera_samples(camera, cells_bounds(cells));
    struct tally tally = {cells, camera, samples, ink, lit, NULL};
    bool shaded = ink == INK_LIVE && camera->zoom.shrink > 1 && lit.width;
    if (shaded &&
        !(tally.counts = bt_allocate((size_t)(lit.width * lit.height), sizeof(float), error)))
        return false;
    tally_square(&tally, tree_root(cells));
    if (shaded)
        shade_all(&tally);
    free(tally.counts);
    return true;
}
