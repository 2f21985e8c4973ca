#include "life/analysis/orbit.h"

#include <stdlib.h>

#include "base/memory.h"
#include "life/cells/canvas_internal.h"

static bool record_phases(struct orbit *orbit, struct universe *universe, const struct board *board,
                          struct error *error)
{
    struct board now = {0};
    bool done = universe_load(universe, board, error);
    for (uint64_t t = 0; done && t < orbit->motion.period; t++) {
        done = !t || (universe_step(universe, 1, error) && universe_store(universe, &now, error));
        done = done && life_points_read(&orbit->phases[t], t ? now.cells : board->cells, error);
        orbit->cell_count += orbit->phases[t].count;
    }
    board_clear(&now);
    return done;
}

bool life_orbit_record(struct orbit *orbit, struct universe *universe, const struct board *board,
                       struct motion_limit limit, struct error *error)
{
    *orbit = (struct orbit){0};
    if (!life_motion_find(universe, board, limit, &orbit->motion, error))
        return false;
    if (!orbit->motion.period)
        return true;
    bool done = (orbit->phases = bt_allocate(orbit->motion.period, sizeof *orbit->phases, error)) &&
                record_phases(orbit, universe, board, error);
    if (!done)
        life_orbit_clear(orbit);
    return done;
}

void life_orbit_clear(struct orbit *orbit)
{
    for (uint64_t t = 0; orbit->phases && t < orbit->motion.period; t++)
        life_points_clear(&orbit->phases[t]);
    free(orbit->phases);
    *orbit = (struct orbit){0};
}

bool life_orbit_envelope(const struct orbit *orbit, unsigned first, unsigned stride,
                         struct points *envelope, struct error *error)
{
    envelope->count = 0;
    if (orbit->motion.period == 1)
        return life_points_append(envelope, orbit->phases, (struct point){0}, error);
    struct canvas *canvas = canvas_new(error);
    for (uint64_t t = first; canvas && t < orbit->motion.period; t += stride)
        for (size_t i = 0; i < orbit->phases[t].count; i++)
            canvas_set(canvas, orbit->phases[t].at[i].x, orbit->phases[t].at[i].y);
    struct cells *all = canvas ? canvas_finish(canvas, error) : NULL;
    bool done = all && life_points_read(envelope, all, error);
    cells_free(all);
    return done;
}
