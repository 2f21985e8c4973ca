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
    float *counts; /* of live cells, by sample; NULL if it only matters whether there are any */
};

static void add(const struct tally *tally, int column, int row, float count)
{
    size_t index = (size_t)row * (size_t)tally->samples->width + (size_t)column;
    tally->samples->inks[index] = tally->ink;
    if (tally->counts)
        tally->counts[index] += count;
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

bool paint_cells(struct picture *samples, const struct cells *cells, const struct camera *camera,
                 uint8_t ink, struct error *error)
{
    struct tally tally = {cells, camera, samples, ink, NULL};
    size_t area = picture_area(samples);
    float side = (float)camera->zoom.shrink;
    if (ink == INK_LIVE && side > 1 && !(tally.counts = allocate(area + 1, sizeof(float), error)))
        return false;
    tally_square(&tally, tree_root(cells));
    for (size_t i = 0; tally.counts && i < area; i++)
        if (samples->inks[i] == ink)
            samples->inks[i] = shade(tally.counts[i] / (side * side));
    free(tally.counts);
    return true;
}
