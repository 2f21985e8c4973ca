#include "life/analysis/soup_run.h"

#include <stdlib.h>

#include "base/memory.h"
#include "life/engine/strips.h"

enum {
    START_SIDE_LIMIT = 256,
    GENERATION_LIMIT = 1 << 16,
    CHECK_ROUNDS = 8, /* between looks for ships and for calm */
    ACTIVITY_MEMORY = 16,
    CALM_CHECKS = 4, /* in a row whose activity was seen before */

    /* In rows: */
    GAP = 16,         /* behind ships that are taken out */
    CLEARANCE = 8,    /* that is kept from them: more than a round's growth and a touch */
    OUTER_DEPTH = 96, /* the most that is taken out at once */

    OUTER_TILE_LIMIT = 12,
    SHIP_LIMIT = 128, /* on a side */
    SHIP_PERIOD_LIMIT = 16,
};

struct soup_side {
    int outward; /* -1 for the top, and 1 for the bottom */
    /* At the last check: the row at which the cells ended, and how many the outer rows had. */
    int edge;
    size_t outer_cells;
    struct life_ash ships; /* that are out; only its pieces and generation are kept up */
};

struct life_soup_run {
    struct life_strips *strips;
    struct soup_side sides[2];
    struct life_ash trial;
    struct life_workspace *work;
    const struct rule *rule;
    uint64_t generation;
    bool stranded; /* A ship could not be put back, and may share rows with the rest. */
};

struct life_soup_run *life_soup_run_new(struct error *error)
{
    struct life_soup_run *run = bt_allocate(1, sizeof *run, error);
    if (run && !(run->strips = life_strips_new(error))) {
        free(run);
        return NULL;
    }
    return run;
}

void life_soup_run_free(struct life_soup_run *run)
{
    if (!run)
        return;
    life_strips_free(run->strips);
    life_ash_clear(&run->sides[0].ships);
    life_ash_clear(&run->sides[1].ships);
    life_ash_clear(&run->trial);
    free(run);
}

bool life_soup_run_suits(const struct board *board)
{
    const int64_t safe = COORDINATE_LIMIT / 2;
    struct box box = cells_bounds(board->cells);
    return !grid_is_bounded(&board->rule.grid) && MAX(box.width, box.height) <= START_SIDE_LIMIT &&
           MAX(llabs(box.x), llabs(box.y)) < safe;
}

/* Adds the cells of a side's ships, and keeps what it adds in order. */
static bool list_ships(const struct life_soup_run *run, const struct soup_side *side,
                       struct point shift, struct points *cells, struct error *error)
{
    size_t first = cells->count;
    for (size_t i = 0; i < side->ships.count; i++) {
        struct point place;
        const struct points *phase = life_ash_phase(&side->ships, i, run->generation, &place);
        if (!life_points_append(cells, phase, point_moved(place, shift.x, shift.y), error))
            return false;
    }
    if (side->ships.count > 1)
        life_points_sort(&(struct points){cells->at + first, cells->count - first, 0});
    return true;
}

/* The nearest that other cells may come to a ship, from now on: a first row, or one past a last. */
static int64_t clearance_row(const struct life_soup_run *run, const struct soup_side *side,
                             size_t ship)
{
    const struct life_piece *piece = &side->ships.pieces[ship];
    int64_t way =
        floor_divide(piece->orbit->motion.dy * (int64_t)(run->generation - side->ships.generation),
                     (int64_t)piece->orbit->motion.period);
    return side->outward < 0
               ? piece->envelope_box.y + piece->envelope_box.height + way + 1 + CLEARANCE
               : piece->envelope_box.y + way - CLEARANCE;
}

/* Puts back each ship that the cells have come near, and sets the row limits by the rest. False if
 * one that must come back has left the strips. */
static bool keep_clear_of_ships(struct life_soup_run *run)
{
    struct life_rows extent = life_strips_extent(run->strips), limits = {0, STRIPS_HEIGHT};
    for (struct soup_side *side = run->sides; side < run->sides + 2; side++)
        for (size_t i = 0; extent.bottom && i < side->ships.count; i++) {
            int64_t row = clearance_row(run, side, i);
            if (side->outward < 0 ? row <= extent.top : row >= extent.bottom) {
                limits.top = side->outward < 0 ? (int)MAX(limits.top, row) : limits.top;
                limits.bottom = side->outward > 0 ? (int)MIN(limits.bottom, row) : limits.bottom;
                continue;
            }
            struct point place;
            const struct points *phase = life_ash_phase(&side->ships, i, run->generation, &place);
            struct box box = life_points_bounds(phase);
            if (!life_strips_has_room(
                    (struct box){box.x + place.x, box.y + place.y, box.width, box.height}))
                return false;
            life_strips_draw(run->strips, phase, place);
            side->ships.pieces[i] = side->ships.pieces[--side->ships.count];
            return keep_clear_of_ships(run);
        }
    life_strips_set_row_limits(run->strips, limits);
    return true;
}

/* The rows from a side's edge to the first gap; none if that is far in. */
static struct life_rows find_outer_rows(const struct life_soup_run *run,
                                        const struct soup_side *side)
{
    int depth = 0, edge = side->edge;
    for (int seen = 0; seen < depth + GAP; seen += STRIPS_ROUND) {
        int row = side->outward < 0 ? edge + seen : edge - seen - STRIPS_ROUND;
        depth = life_strips_has_cells(run->strips, row) ? seen + STRIPS_ROUND : depth;
        if (depth > OUTER_DEPTH)
            return (struct life_rows){0};
    }
    return side->outward < 0 ? (struct life_rows){edge, edge + depth}
                             : (struct life_rows){edge - depth, edge};
}

/* Takes out the outer rows, if they have kept their population, and are all ships that are leaving
 * and will meet none that are out.
 */
static bool take_out_ships(struct life_soup_run *run, struct soup_side *side, bool *taken,
                           struct error *error)
{
    const struct point here = {0};
    struct life_rows rows = find_outer_rows(run, side);
    struct life_ash *trial = &run->trial;
    trial->generation = run->generation;
    trial->cells.count = 0;
    if (life_strips_count_tiles(run->strips, rows) <= OUTER_TILE_LIMIT &&
        !life_strips_list(run->strips, rows, here, &trial->cells, error))
        return false;
    size_t before = side->outer_cells;
    side->outer_cells = trial->cells.count;
    if (!before || trial->cells.count != before)
        return true;
    if (!list_ships(run, side, here, &trial->cells, error))
        return false;
    if (side->ships.count)
        life_points_sort(&trial->cells);
    if (!life_ash_quick_test(trial, run->work, run->rule, SHIP_PERIOD_LIMIT, error))
        return false;
    for (size_t i = 0; trial->settled && i < trial->count; i++)
        trial->settled = trial->pieces[i].orbit->motion.dy * side->outward > 0;
    if (trial->settled) {
        struct life_ash spare = side->ships;
        side->ships = *trial;
        *trial = spare;
        life_strips_erase(run->strips, rows);
        *taken = true;
    }
    return true;
}

/* Ships move the edge outward at every check. */
static bool look_for_ships(struct life_soup_run *run, bool *taken, struct error *error)
{
    struct life_rows extent = life_strips_extent(run->strips);
    for (struct soup_side *side = run->sides; side < run->sides + 2; side++) {
        int edge = side->outward < 0 ? extent.top : extent.bottom;
        int advance = (edge - side->edge) * side->outward;
        side->edge = edge;
        side->outer_cells *= advance > 0;
        if (advance > 0 && side->ships.count < SHIP_LIMIT &&
            !take_out_ships(run, side, taken, error))
            return false;
    }
    return true;
}

/* Oscillators whose period does not divide a round keep the strips awake, in the same places. */
struct activity_log {
    uint64_t recent[ACTIVITY_MEMORY];
    unsigned checks, repeats;
};

static bool seems_periodic(struct activity_log *log, uint64_t activity)
{
    bool seen = false;
    for (size_t i = 0; i < ACTIVITY_MEMORY; i++)
        seen |= log->recent[i] == activity;
    log->recent[log->checks++ % ACTIVITY_MEMORY] = activity;
    log->repeats = seen ? log->repeats + 1 : 0;
    return log->repeats >= CALM_CHECKS;
}

static bool run_strips(struct life_soup_run *run, uint64_t generations, bool *calm,
                       struct error *error)
{
    struct activity_log log = {0};
    int left = (int)(MIN(generations, GENERATION_LIMIT) / STRIPS_ROUND), to_check = CHECK_ROUNDS;
    for (bool going = true; going && left;) {
        int asked = MIN(left, to_check), rounds = asked;
        enum life_strips_stop stop = life_strips_run(run->strips, &rounds);
        run->generation += (uint64_t)(asked - rounds) * STRIPS_ROUND;
        left -= asked - rounds;
        to_check -= asked - rounds;
        *calm = stop == STRIPS_ASLEEP;
        if (*calm || stop == STRIPS_OUTGROWN)
            return true;
        bool taken = false;
        if (!to_check) {
            to_check = CHECK_ROUNDS;
            *calm = seems_periodic(&log, life_strips_activity(run->strips));
            if (!look_for_ships(run, &taken, error))
                return false;
        }
        run->stranded =
            !*calm && (taken || stop == STRIPS_AT_ROW_LIMIT) && !keep_clear_of_ships(run);
        going = !*calm && !run->stranded;
    }
    return true;
}

bool life_soup_run(struct life_soup_run *run, struct life_workspace *work,
                   const struct board *board, uint64_t generations, struct life_ash *ash,
                   bool *calm, struct error *error)
{
    struct box box = cells_bounds(board->cells);
    struct point corner = {box.x - (STRIPS_WIDTH - box.width) / 2,
                           box.y - (STRIPS_HEIGHT - box.height) / 2};
    run->work = work;
    run->rule = &board->rule;
    run->generation = board->generation;
    for (int i = 0; i < 2; i++) {
        run->sides[i].outward = 2 * i - 1;
        run->sides[i].edge = 0;
        run->sides[i].outer_cells = 0;
        run->sides[i].ships.count = 0;
    }
    *calm = run->stranded = false;
    if (!life_points_read(&ash->cells, board->cells, error))
        return false;
    life_strips_reset(run->strips, &board->rule, board->generation);
    life_strips_draw(run->strips, &ash->cells, (struct point){-corner.x, -corner.y});
    if (!run_strips(run, generations, calm, error))
        return false;
    ash->generation = run->generation;
    ash->cells.count = 0;
    bool done = list_ships(run, &run->sides[0], corner, &ash->cells, error) &&
                life_strips_list(run->strips, life_strips_extent(run->strips), corner, &ash->cells,
                                 error) &&
                list_ships(run, &run->sides[1], corner, &ash->cells, error);
    if (run->stranded)
        life_points_sort(&ash->cells);
    return done;
}
