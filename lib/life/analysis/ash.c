#include "life/analysis/ash.h"

#include <math.h>
#include <stdlib.h>

#include "life/analysis/groups.h"
#include "life/analysis/sets.h"

struct sifting {
    struct ash *ash;
    struct points cells;
    uint32_t *labels; /* a piece for each cell */
    size_t label_count;
};

/* Some labels may fall to no cell. */
static bool label_by_envelope(struct sifting *work, const struct cells *envelope,
                              struct error *error)
{
    struct points all = {0};
    bool done = points_read(&all, envelope, error) &&
                (work->labels = label_clusters(&all, &work->label_count, error));
    for (size_t i = 0, at = 0; done && i < work->cells.count; at++)
        if (point_equal(all.at[at], work->cells.at[i]))
            work->labels[i++] = work->labels[at];
    points_clear(&all);
    return done;
}

static bool label(struct sifting *work, const struct board *board, const struct cells *envelope,
                  struct error *error)
{
    if (grid_is_bounded(&board->rule.grid)) {
        work->label_count = work->cells.count > 0;
        work->labels = allocate(work->cells.count + 1, sizeof *work->labels, error);
    } else if (envelope == board->cells) {
        work->labels = label_clusters(&work->cells, &work->label_count, error);
    } else {
        return label_by_envelope(work, envelope, error);
    }
    return work->labels;
}

/* The ash has a piece for each label only if they all come back. */
static bool identify_all(struct sifting *work, struct forms *forms, const struct board *board,
                         uint64_t limit, struct error *error)
{
    struct ash *ash = work->ash;
    struct groups groups = {0};
    bool done = groups_deal(&groups, &work->cells, work->labels, work->label_count, error);
    for (ash->count = 0; done && ash->count < groups.count; ash->count++) {
        struct points cells = groups_at(&groups, ash->count);
        struct piece *piece = &ash->pieces[ash->count];
        done = forms_identify(forms, board, &cells, limit, piece, error);
        if (done && !piece->orbit)
            break;
    }
    groups_clear(&groups);
    return done;
}

/* The generations, from now on, in which two boxes may be in touch. */
struct meeting {
    double from, to;
};

/* Along one axis, the second box must move from `least` to `most` cells against the first. Its
 * speed is `cells` in `generations`. */
static void narrow(struct meeting *meeting, int128 least, int128 most, int128 cells,
                   uint64_t generations)
{
    const double slack = 0.01; /* for rounding */
    if (!cells) {
        meeting->to = least > 0 || most < 0 ? -1 : meeting->to;
        return;
    }
    double pace = (double)generations / (double)cells;
    double one = ((double)least - slack) * pace, other = ((double)most + slack) * pace;
    meeting->from = fmax(meeting->from, fmin(one, other));
    meeting->to = fmin(meeting->to, fmax(one, other));
}

static struct meeting find_meeting(struct box a, struct motion of_a, struct box b,
                                   struct motion of_b)
{
    const int128 gap = TOUCHING_DISTANCE - 1;
    int64_t p = (int64_t)of_a.period, q = (int64_t)of_b.period;
    struct meeting meeting = {0, INFINITY};
    narrow(&meeting, -gap + a.x - b.x - b.width, gap + a.x - b.x + a.width,
           of_b.dx * p - of_a.dx * q, (uint64_t)(p * q));
    narrow(&meeting, -gap + a.y - b.y - b.height, gap + a.y - b.y + a.height,
           of_b.dy * p - of_a.dy * q, (uint64_t)(p * q));
    return meeting;
}

static bool boxes_touch(struct box a, struct box b)
{
    const int64_t gap = TOUCHING_DISTANCE;
    return a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap &&
           b.y < a.y + a.height + gap;
}

/* Pieces come in the order of their first cells, so those that touch one follow it closely. */
static void join_neighbours(const struct ash *ash, uint32_t *sets)
{
    const struct piece *pieces = ash->pieces;
    int64_t rise = 0; /* the most that a piece reaches above its first cell */
    for (size_t i = 0; i < ash->count; i++)
        rise = MAX(rise, pieces[i].origin.y - pieces[i].reach.y);
    for (size_t i = 0; i < ash->count; i++) {
        struct box box = pieces[i].reach;
        int64_t past = box.y + box.height + TOUCHING_DISTANCE + rise;
        for (size_t j = i + 1; j < ash->count && pieces[j].origin.y < past; j++)
            if (boxes_touch(box, pieces[j].reach) &&
                motion_same_velocity(pieces[i].orbit->motion, pieces[j].orbit->motion))
                sets_join(sets, i, j);
    }
}

static bool relabel(struct sifting *work, struct error *error)
{
    uint32_t *sets = sets_new(work->label_count, error);
    if (!sets)
        return false;
    join_neighbours(work->ash, sets);
    work->label_count = sets_number(sets, work->label_count);
    for (size_t i = 0; i < work->cells.count; i++)
        work->labels[i] = sets[work->labels[i]];
    free(sets);
    return true;
}

/* Numbers the labels in the order of their first cells, without gaps. */
static bool tidy_labels(struct sifting *work, struct error *error)
{
    uint32_t *fresh = allocate(work->label_count + 1, sizeof *fresh, error), count = 0;
    for (size_t i = 0; fresh && i < work->cells.count; i++) {
        uint32_t *one_more = &fresh[work->labels[i]];
        *one_more = *one_more ? *one_more : ++count;
        work->labels[i] = *one_more - 1;
    }
    work->label_count = count;
    bool done = fresh;
    free(fresh);
    return done;
}

static void check_courses(struct ash *ash)
{
    const struct piece *pieces = ash->pieces, *end = pieces + ash->count;
    double soonest = INFINITY;
    for (const struct piece *ship = pieces; ship < end; ship++) {
        struct motion motion = ship->orbit->motion;
        for (const struct piece *other = pieces; motion_moves(motion) && other < end; other++) {
            if (motion_same_velocity(motion, other->orbit->motion))
                continue;
            struct meeting meeting =
                find_meeting(ship->reach, motion, other->reach, other->orbit->motion);
            if (meeting.from <= meeting.to)
                soonest = fmin(soonest, meeting.from);
        }
    }
    ash->periodic = true;
    ash->settled = isinf(soonest);
    ash->wait = ash->settled ? 0 : (uint64_t)fmin(soonest, (double)COORDINATE_LIMIT);
}

static bool gather(struct sifting *work, struct forms *forms, const struct board *board,
                   uint64_t limit, struct error *error)
{
    struct ash *ash = work->ash;
    if (!(ash->pieces = allocate(work->label_count + 1, sizeof *ash->pieces, error)))
        return false;
    do {
        if (!identify_all(work, forms, board, limit, error))
            return false;
        if (ash->count < work->label_count)
            return true;
        if (!relabel(work, error))
            return false;
    } while (work->label_count < ash->count);
    check_courses(ash);
    return true;
}

bool ash_sift(struct ash *ash, struct forms *forms, const struct board *board,
              const struct cells *envelope, uint64_t limit, struct error *error)
{
    ash_clear(ash);
    ash->generation = board->generation;
    if (cells_population(envelope) > POINTS_LIMIT)
        return true;
    struct sifting work = {.ash = ash};
    bool done = points_read(&work.cells, board->cells, error) &&
                label(&work, board, envelope, error) && tidy_labels(&work, error) &&
                gather(&work, forms, board, limit, error);
    points_clear(&work.cells);
    free(work.labels);
    return done;
}

void ash_clear(struct ash *ash)
{
    free(ash->pieces);
    *ash = (struct ash){0};
}
