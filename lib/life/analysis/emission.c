#include "life/analysis/emission.h"

#include "life/analysis/ash.h"
#include "life/cells/states.h"

static const struct life_ash_search small_objects = {
    .lead = 8, .max_window = 16, .longest_period = 64, .distance = TOUCHING_DISTANCE};
/* for a trail that touches the engine */
static const struct life_ash_search dense_trail = {
    .lead = 8, .max_window = 16, .longest_period = 64, .distance = 1};
static const struct life_ash_search large_objects = {
    .lead = 128, .max_window = 256, .longest_period = 1024, .distance = TOUCHING_DISTANCE};

struct partial_census {
    struct life_census census;
    uint64_t objects, unknown_cells;
};

static bool take_census(struct life_workspace *work, const struct board *board,
                        const struct life_ash_search *search, struct partial_census *taken,
                        struct error *error)
{
    struct life_ash ash = {0};
    bool done = life_ash_full_test(&ash, work, board, search, error) &&
                life_ash_count(&ash, work->cache, NULL, &taken->census, error);
    for (size_t i = 0; done && i < ash.count; i++)
        taken->unknown_cells += ash.pieces[i].orbit ? 0 : life_part_cells(&ash.parts, i).count;
    for (size_t i = 0; i < taken->census.count; i++)
        taken->objects += taken->census.rows[i].count;
    life_ash_clear(&ash);
    return done;
}

/* All must be as before, but for some more objects. */
static bool subtract(const struct partial_census *before, const struct partial_census *after,
                     struct life_census *emitted, bool *known, struct error *error)
{
    uint64_t gained = 0;
    for (size_t i = 0; i < after->census.count; i++) {
        const struct life_census_row *row = &after->census.rows[i];
        uint64_t more = row->count - MIN(row->count, life_census_get(&before->census, row->code));
        if (more && !life_census_add(emitted, row->code, more, row->name, NULL, error))
            return false;
        gained += more;
    }
    *known = gained && before->objects + gained == after->objects &&
             before->unknown_cells == after->unknown_cells;
    return true;
}

static bool compare_boards(struct life_workspace *work, const struct board boards[2],
                           const struct life_ash_search *search, struct life_census *emitted,
                           bool *known, struct error *error)
{
    struct partial_census before = {0}, after = {0};
    life_census_clear(emitted);
    bool done = life_work_is_over(work) ||
                (take_census(work, &boards[0], search, &before, error) &&
                 take_census(work, &boards[1], search, &after, error) &&
                 (life_work_is_over(work) || subtract(&before, &after, emitted, known, error)));
    life_census_clear(&before.census);
    life_census_clear(&after.census);
    return done;
}

/* A gun and all but the head of its stream are in both boards. Without them, even a stream too
 * tight to divide leaves whole ships. */
static bool compare_differences(struct life_workspace *work, const struct board boards[2],
                                struct life_census *emitted, bool *known, struct error *error)
{
    struct board only[2] = {boards[0], boards[1]};
    only[0].cells = life_cells_masked(boards[0].cells, boards[1].cells, false, error);
    only[1].cells = life_cells_masked(boards[1].cells, boards[0].cells, false, error);
    /* If many cells differ, the engine has moved. */
    bool done = only[0].cells && only[1].cells &&
                (cells_population(only[0].cells) > cells_population(boards[0].cells) / 16 ||
                 compare_boards(work, only, &large_objects, emitted, known, error));
    cells_free(only[0].cells);
    cells_free(only[1].cells);
    return done;
}

bool life_find_emission(struct life_workspace *work, const struct board *board, uint64_t period,
                        struct life_census *emitted, bool *known, struct error *error)
{
    struct board boards[2] = {*board};
    *known = false;
    bool done = life_work_advance(work, board, period, &boards[1], error) &&
                compare_boards(work, boards, &small_objects, emitted, known, error) &&
                (*known || compare_differences(work, boards, emitted, known, error)) &&
                (*known || compare_boards(work, boards, &dense_trail, emitted, known, error)) &&
                (*known || compare_boards(work, boards, &large_objects, emitted, known, error));
    board_clear(&boards[1]);
    life_census_sort(emitted);
    return done;
}
