#include "life/analysis/envelope.h"

#include "life/cells/canvas_internal.h"

/* A long window serves to follow signals, whose trails stay whole without every generation. */
enum { FULL_WINDOW = 256, SPARSE_STRIDE = 7 };

static bool draw_band(void *canvas, int64_t y, const struct placed_leaf *leaves, size_t count,
                      struct error *error)
{
    (void)error;
    for (size_t i = 0; i < count; i++)
        life_canvas_set_bitmap(canvas, (struct box){leaves[i].x, y, LEAF_SIZE, LEAF_SIZE},
                               leaves[i].leaf->rows, 1);
    return true;
}

bool life_envelope_extend(struct points *envelope, struct life_workspace *work,
                          const struct board *board, uint64_t skip, uint64_t window,
                          struct error *error)
{
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return false;
    for (size_t i = 0; i < envelope->count; i++)
        canvas_set(canvas, envelope->at[i].x, envelope->at[i].y);
    struct board now = {.rule = board->rule};
    uint64_t stride = window > FULL_WINDOW ? SPARSE_STRIDE : 1;
    bool done = life_work_load(work, board, error);
    for (uint64_t t = 0; done && t <= window && !life_work_is_over(work); t += stride)
        done = life_work_step(work, t ? stride : skip, error) &&
               life_work_store(work, &now, error) &&
               life_cells_each_band(now.cells, BOX_EVERYWHERE, draw_band, canvas, error);
    board_clear(&now);
    struct cells *all = done ? canvas_finish(canvas, error) : (canvas_free(canvas), NULL);
    done = all && (cells_population(all) > POINTS_LIMIT || life_points_read(envelope, all, error));
    cells_free(all);
    work->spent += envelope->count;
    return done;
}
