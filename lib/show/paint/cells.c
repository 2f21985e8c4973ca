/* Life cells and terrain, from their quadtree. The walk down it stops at any node that is out of
 * sight or lies within one sample, and takes that node's population whole. So the cost follows the
 * samples, not the cells. */
#include <stdlib.h>

#include "base/memory.h"
#include "life/cells/quadtree.h"
#include "life/cells/states.h"
#include "show/paint/paint.h"

struct sample_counter {
    const struct cells *cells;
    const struct show_camera *camera;
    struct show_picture *samples;
    uint8_t ink;
    struct box lit;             /* the samples around all the cells */
    float *counts;              /* of live cells, for each of those; NULL if any at all is enough */
    const struct cells *states; /* If not NULL, a sample gets one cell's state in place of `ink`. */
};

static void add(const struct sample_counter *counter, int column, int row, float count)
{
    show_picture_row(counter->samples, row)[column] = counter->ink;
    if (counter->counts)
        counter->counts[(row - counter->lit.y) * counter->lit.width + column - counter->lit.x] +=
            count;
}

/* The first cell to be met gives the sample its state. */
static void add_state(const struct sample_counter *counter, int column, int row, int64_t x,
                      int64_t y)
{
    uint8_t *sample = &show_picture_row(counter->samples, row)[column];
    if (!*sample)
        *sample = (uint8_t)life_cells_state(counter->states, x, y);
}

static void add_state_of_square(const struct sample_counter *counter, int column, int row,
                                struct square square)
{
    while (square.level > LEAF_LEVEL) {
        int which = NW;
        while (!tree_quarter(counter->cells, square, which).id)
            which++;
        square = tree_quarter(counter->cells, square, which);
    }
    int64_t y = tree_bounds(counter->cells, square).y;
    uint64_t bits = tree_leaf(counter->cells, square.id)->rows[y - square.y];
    add_state(counter, column, row, square.x + __builtin_ctzll(bits), y);
}

static void count_leaf(const struct sample_counter *counter, struct square square)
{
    const struct show_camera *camera = counter->camera;
    const struct leaf *leaf = tree_leaf(counter->cells, square.id);
    int columns[LEAF_SIZE];
    uint64_t same_sample[LEAF_SIZE],
        seen = 0; /* for each bit, those from it on in the same sample */
    for (int i = LEAF_SIZE - 1; i >= 0; i--) {
        columns[i] = show_camera_column(camera, square.x + i);
        bool shared = i + 1 < LEAF_SIZE && columns[i + 1] == columns[i];
        same_sample[i] = UINT64_C(1) << i | (shared ? same_sample[i + 1] : 0);
        seen |= (uint64_t)(columns[i] >= 0 && columns[i] < camera->columns) << i;
    }
    for (int y = 0; y < LEAF_SIZE; y++) {
        uint64_t bits = leaf->rows[y] & seen;
        int row = bits ? show_camera_row(camera, square.y + y) : -1;
        while (bits && row >= 0 && row < camera->rows) {
            int i = __builtin_ctzll(bits);
            int count = counter->counts ? __builtin_popcountll(bits & same_sample[i]) : 1;
            if (counter->states)
                add_state(counter, columns[i], row, square.x + i, square.y + y);
            else
                add(counter, columns[i], row, (float)count);
            bits &= ~same_sample[i];
        }
    }
}

static void count_square(const struct sample_counter *counter, struct square square)
{
    if (!square.id)
        return;
    const struct show_camera *camera = counter->camera;
    struct box live = tree_bounds(counter->cells, square);
    int left = show_camera_column(camera, live.x),
        right = show_camera_column(camera, live.x + live.width - 1);
    int top = show_camera_row(camera, live.y),
        bottom = show_camera_row(camera, live.y + live.height - 1);
    if (right < 0 || left == camera->columns || bottom < 0 || top == camera->rows)
        return;
    if (left == right && top == bottom && counter->states)
        add_state_of_square(counter, left, top, square);
    else if (left == right && top == bottom)
        add(counter, left, top, (float)(double)counter->cells->nodes[square.id].population);
    else if (square.level == LEAF_LEVEL)
        count_leaf(counter, square);
    else
        for (int which = NW; which <= SE; which++)
            count_square(counter, tree_quarter(counter->cells, square, which));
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

static void shade_all(const struct sample_counter *counter)
{
    float side = (float)counter->camera->zoom.shrink;
    const float *count = counter->counts;
    for (int64_t y = 0; y < counter->lit.height; y++) {
        uint8_t *inks = show_picture_row(counter->samples, counter->lit.y + y) + counter->lit.x;
        for (int64_t x = 0; x < counter->lit.width; x++, count++)
            if (inks[x] == INK_LIVE)
                inks[x] = shade(*count / (side * side));
    }
}

bool show_paint_cells(struct show_picture *samples, const struct cells *cells,
                      const struct show_camera *camera, uint8_t ink, struct error *error)
{
    struct box lit = show_camera_samples(camera, cells_bounds(cells));
    struct sample_counter counter = {cells, camera, samples, ink, lit, NULL, NULL};
    bool shaded = ink == INK_LIVE && camera->zoom.shrink > 1 && lit.width;
    if (shaded &&
        !(counter.counts = bt_allocate((size_t)(lit.width * lit.height), sizeof(float), error)))
        return false;
    count_square(&counter, tree_root(cells));
    if (shaded)
        shade_all(&counter);
    free(counter.counts);
    return true;
}

/* Zoomed out, the odd states go first, because those are the live ones in History and Super. */
static void sample_states(struct show_picture *samples, const struct cells *cells,
                          const struct show_camera *camera, struct box area)
{
    struct sample_counter counter = {.camera = camera, .samples = samples, .states = cells};
    if (camera->zoom.shrink == 1) {
        struct box seen = {(int64_t)(camera->x + area.x), (int64_t)(camera->y + area.y), area.width,
                           area.height};
        life_cells_to_bytes(cells, seen, show_picture_row(samples, area.y) + area.x,
                            (size_t)samples->width);
        return;
    }
    counter.cells = life_cells_plane(cells, 0);
    count_square(&counter, tree_root(counter.cells));
    counter.cells = cells;
    count_square(&counter, tree_root(cells));
}

void show_paint_states(struct show_picture *samples, const struct cells *cells,
                       const struct show_camera *camera, struct box area, const uint8_t *inks)
{
    if (!area.width)
        return;
    show_picture_fill(samples, area, 0);
    sample_states(samples, cells, camera, area);
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        uint8_t *row = show_picture_row(samples, y) + area.x;
        for (int64_t x = 0; x < area.width; x++)
            row[x] = inks[row[x]];
    }
}

/* The capitals are those of RLE, as far as its one-letter states go. */
char show_state_letter(int state)
{
    static const char letters[] = ".ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz?";
    return letters[MIN(state, (int)sizeof letters - 2)];
}
