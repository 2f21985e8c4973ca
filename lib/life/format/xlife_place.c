/* A delay holds a part back; it does not age it. So the board is stepped up to each part's time,
 * and then the part is added. */
#include <stdlib.h>

#include "base/memory.h"
#include "life/board_internal.h"
#include "life/cells/orientation.h"
#include "life/cells/quadtree.h"
#include "life/engine/universe.h"
#include "life/format/xlife.h"

struct schedule {
    struct xlife_placement *placements;
    size_t count;
};

static bool expand(struct schedule *schedule, struct xlife_placement outer, struct error *error)
{
    for (size_t i = 0; i < outer.part->include_count; i++) {
        struct xlife_placement inner = outer.part->includes[i].placement;
        orient_point(outer.orientation, &inner.x, &inner.y);
        inner.orientation = orientation_then(inner.orientation, outer.orientation);
        inner.x += outer.x;
        inner.y += outer.y;
        inner.time += outer.time;
        if (!box_contains(BOX_EVERYWHERE, inner.x, inner.y)) {
            life_error_set_out_of_range(error);
            return false;
        }
        schedule->placements[schedule->count++] = inner;
        if (!expand(schedule, inner, error))
            return false;
    }
    return true;
}

static int compare_times(const void *a, const void *b)
{
    const struct xlife_placement *first = a, *second = b;
    return (first->time > second->time) - (first->time < second->time);
}

struct stamp {
    struct canvas *canvas;
    struct xlife_placement placement;
};

static bool stamp_run(void *context, int64_t left, int64_t top, int64_t length, struct error *error)
{
    const struct stamp *stamp = context;
    for (int64_t i = 0; i < length; i++) {
        int64_t x = left + i, y = top;
        orient_point(stamp->placement.orientation, &x, &y);
        canvas_set(stamp->canvas, x + stamp->placement.x, y + stamp->placement.y);
    }
    return life_canvas_check(stamp->canvas, error);
}

static bool stamp_part(struct stamp stamp, struct error *error)
{
    for (int layer = 0; layer < XLIFE_LAYERS; layer++) {
        const struct cells *cells = stamp.placement.part->layers[layer];
        if (layer == XLIFE_ABSOLUTE)
            stamp.placement.x = stamp.placement.y = 0;
        if (cells && !cells_each_run(cells, BOX_EVERYWHERE, stamp_run, &stamp, error))
            return false;
    }
    return true;
}

/* Adds the parts from `*next` on that share its time, and moves past them. */
static bool add_parts(struct board *board, const struct schedule *schedule, size_t *next,
                      struct error *error)
{
    struct canvas *canvas = canvas_new(error);
    bool sound = canvas;
    for (int64_t time = schedule->placements[*next].time;
         sound && *next < schedule->count && schedule->placements[*next].time == time; ++*next)
        sound = stamp_part((struct stamp){canvas, schedule->placements[*next]}, error);
    if (!sound) {
        canvas_free(canvas);
        return false;
    }
    struct cells *cells = canvas_finish(canvas, error);
    sound = cells && life_cells_add(board->cells, cells, error);
    cells_free(cells);
    return sound;
}

static bool follow(const struct schedule *schedule, struct board *board, struct error *error)
{
    int64_t now = 0;
    for (size_t next = 0; next < schedule->count;) {
        int64_t time = schedule->placements[next].time;
        if ((time > now && !board_step(board, (uint64_t)(time - now), error)) ||
            !add_parts(board, schedule, &next, error))
            return false;
        now = time;
    }
    return true;
}

bool life_xlife_place(struct xlife_part *whole, struct board *board, struct error *error)
{
    if (!(board->cells = cells_new(error)))
        return false;
    for (int layer = 0; layer < XLIFE_LAYERS; layer++)
        if (whole->layers[layer] && !life_cells_add(board->cells, whole->layers[layer], error))
            return false;
    if (!whole->include_count)
        return true;
    struct schedule schedule = {.placements = bt_allocate((size_t)whole->total.includes,
                                                          sizeof *schedule.placements, error)};
    bool done =
        schedule.placements && expand(&schedule, (struct xlife_placement){.part = whole}, error);
    if (done)
        qsort(schedule.placements, schedule.count, sizeof *schedule.placements, compare_times);
    done = done && follow(&schedule, board, error);
    free(schedule.placements);
    return done;
}
