#include "life/analysis/ash.h"

#include <stdlib.h>

#include "life/analysis/collision.h"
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
    bool done = life_points_read(&all, envelope, error) &&
                (work->labels = life_label_clusters(&all, &work->label_count, error));
    for (size_t i = 0, at = 0; done && i < work->cells.count; at++)
        if (point_equal(all.at[at], work->cells.at[i]))
            work->labels[i++] = work->labels[at];
    life_points_clear(&all);
    return done;
}

static bool label(struct sifting *work, const struct board *board, const struct cells *envelope,
                  struct error *error)
{
    if (grid_is_bounded(&board->rule.grid)) {
        work->label_count = work->cells.count > 0;
        work->labels = bt_allocate(work->cells.count + 1, sizeof *work->labels, error);
    } else if (envelope == board->cells) {
        work->labels = life_label_clusters(&work->cells, &work->label_count, error);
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
    bool done = life_groups_deal(&groups, &work->cells, work->labels, work->label_count, error);
    for (ash->count = 0; done && ash->count < groups.count; ash->count++) {
        struct points cells = groups_at(&groups, ash->count);
        struct piece *piece = &ash->pieces[ash->count];
        done = life_forms_identify(forms, board, &cells, limit, piece, error);
        if (done && !piece->orbit)
            break;
    }
    life_groups_clear(&groups);
    return done;
}

static bool relabel(struct sifting *work, struct error *error)
{
    uint32_t *sets = sets_new(work->label_count, error);
    if (!sets || !life_join_neighbours(work->ash->pieces, work->ash->count, sets, error)) {
        free(sets);
        return false;
    }
    work->label_count = sets_number(sets, work->label_count);
    for (size_t i = 0; i < work->cells.count; i++)
        work->labels[i] = sets[work->labels[i]];
    free(sets);
    return true;
}

/* Numbers the labels in the order of their first cells, without gaps. */
static bool tidy_labels(struct sifting *work, struct error *error)
{
    uint32_t *fresh = bt_allocate(work->label_count + 1, sizeof *fresh, error), count = 0;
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

static bool gather(struct sifting *work, struct forms *forms, const struct board *board,
                   uint64_t limit, struct error *error)
{
    struct ash *ash = work->ash;
    if (!(ash->pieces = bt_allocate(work->label_count + 1, sizeof *ash->pieces, error)))
        return false;
    do {
        if (!identify_all(work, forms, board, limit, error))
            return false;
        if (ash->count < work->label_count)
            return true;
        if (!relabel(work, error))
            return false;
    } while (work->label_count < ash->count);
    ash->periodic = true;
    if (!life_first_collision(ash->pieces, ash->count, &ash->wait, error))
        return false;
    ash->settled = ash->wait == UINT64_MAX;
    ash->wait = ash->settled ? 0 : ash->wait;
    return true;
}

bool life_ash_sift(struct ash *ash, struct forms *forms, const struct board *board,
                   const struct cells *envelope, uint64_t limit, struct error *error)
{
    life_ash_clear(ash);
    ash->generation = board->generation;
    if (cells_population(envelope) > POINTS_LIMIT)
        return true;
    struct sifting work = {.ash = ash};
    bool done = life_points_read(&work.cells, board->cells, error) &&
                label(&work, board, envelope, error) && tidy_labels(&work, error) &&
                gather(&work, forms, board, limit, error);
    life_points_clear(&work.cells);
    free(work.labels);
    return done;
}

void life_ash_clear(struct ash *ash)
{
    free(ash->pieces);
    *ash = (struct ash){0};
}
