#include "life/analysis/emission.h"

#include "life/analysis/ash.h"

/* The second is for a trail so dense that it touches the engine, the third for large objects. */
static const struct life_ash_search searches[] = {
    {.lead = 8, .max_window = 16, .longest_period = 64, .distance = TOUCHING_DISTANCE},
    {.lead = 8, .max_window = 16, .longest_period = 64, .distance = 1},
    {.lead = 128, .max_window = 256, .longest_period = 1024, .distance = TOUCHING_DISTANCE},
};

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

bool life_find_emission(struct life_workspace *work, const struct board *board, uint64_t period,
                        struct life_census *emitted, bool *known, struct error *error)
{
    struct board later = {0};
    bool done = life_work_advance(work, board, period, &later, error);
    *known = false;
    for (size_t i = 0; done && !*known && i < COUNT_OF(searches) && !life_work_is_over(work); i++) {
        struct partial_census before = {0}, after = {0};
        life_census_clear(emitted);
        done = take_census(work, board, &searches[i], &before, error) &&
               take_census(work, &later, &searches[i], &after, error) &&
               (life_work_is_over(work) || subtract(&before, &after, emitted, known, error));
        life_census_clear(&before.census);
        life_census_clear(&after.census);
    }
    board_clear(&later);
    life_census_sort(emitted);
    return done;
}
