#include "life/analysis/recurrence.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    SIGHT = 31, /* how far the surroundings of a cell reach */
    VIEW_SIDE = 2 * SIGHT + 1,
    VIEW_COST = 4, /* in the workspace's units */
};

/* The ways in which a cell may be part of something that is periodic alone. The wider ones serve
 * for ships with loose sparks, and for oscillators in pieces. */
static const struct {
    int distance;
    uint64_t longest_period;
} groupings[] = {{TOUCHING_DISTANCE, 32}, {6, 64}, {16, 128}};

struct surroundings {
    uint64_t rows[VIEW_SIDE];
};

struct recurrence_job {
    struct life_workspace *work;
    const struct board *before, *after;
    struct points cells, cells_after;
    struct life_recurrence *result;
    struct life_partition clusters[COUNT_OF(groupings)];
    bool *periodic[COUNT_OF(groupings)]; /* for each cluster, once it is known to be */
};

static struct surroundings surroundings_of(const struct cells *cells, struct point centre)
{
    struct surroundings view = {{0}};
    cells_to_bitmap(cells, (struct box){centre.x - SIGHT, centre.y - SIGHT, VIEW_SIDE, VIEW_SIDE},
                    view.rows, 1);
    return view;
}

static bool recurs_at(const struct recurrence_job *job, const struct surroundings *view,
                      struct point cell)
{
    if (!cells_get(job->after->cells, cell.x, cell.y))
        return false;
    job->work->spent += VIEW_COST;
    struct surroundings later = surroundings_of(job->after->cells, cell);
    uint64_t lost = 0, gained = 0;
    for (int y = 0; y < VIEW_SIDE; y++) {
        lost |= view->rows[y] & ~later.rows[y];
        gained |= later.rows[y] & ~view->rows[y];
    }
    return !lost && (!gained || job->result->allows_more);
}

static bool recurs(const struct recurrence_job *job, struct point cell)
{
    struct life_recurrence *result = job->result;
    struct surroundings view = surroundings_of(job->before->cells, cell);
    for (size_t i = 0; i < result->count; i++)
        if (recurs_at(job, &view, point_moved(cell, result->shifts[i].x, result->shifts[i].y)))
            return true;
    int64_t reach = (int64_t)(job->after->generation - job->before->generation);
    for (size_t i = 0; i < job->cells_after.count && result->count < ENGINE_VELOCITY_LIMIT; i++) {
        struct point goal = job->cells_after.at[i], shift = point_moved(goal, -cell.x, -cell.y);
        if (MAX(llabs(shift.x), llabs(shift.y)) <= reach && recurs_at(job, &view, goal)) {
            result->shifts[result->count++] = shift;
            return true;
        }
    }
    return false;
}

static bool need_clusters(struct recurrence_job *job, size_t way, struct error *error)
{
    struct life_partition *clusters = &job->clusters[way];
    return job->periodic[way] ||
           (life_partition_clusters(clusters, &job->cells, &job->after->rule.grid,
                                    groupings[way].distance, error) &&
            (job->periodic[way] = bt_allocate(clusters->count + 1, sizeof(bool), error)));
}

static bool try_cluster(struct recurrence_job *job, size_t way, size_t cluster, struct error *error)
{
    struct life_cache_query query = {life_part_cells(&job->clusters[way], cluster),
                                     job->before->generation, groupings[way].longest_period,
                                     grid_is_bounded(&job->after->rule.grid)};
    struct life_piece piece;
    if (!life_work_identify(job->work, &query, &piece, error))
        return false;
    job->periodic[way][cluster] = piece.orbit;
    return true;
}

static bool is_known_periodic(const struct recurrence_job *job, size_t cell)
{
    for (size_t way = 0; way < COUNT_OF(groupings) && job->periodic[way]; way++)
        if (job->periodic[way][job->clusters[way].labels[cell]])
            return true;
    return false;
}

static bool compare_cells(struct recurrence_job *job, struct error *error)
{
    if (!need_clusters(job, 0, error))
        return false;
    for (size_t i = 0; i < job->clusters[0].count; i++)
        if (!try_cluster(job, 0, i, error))
            return false;
    for (size_t i = 0; i < job->cells.count; i++) {
        if (is_known_periodic(job, i) || recurs(job, job->cells.at[i]))
            continue;
        for (size_t way = 1; !is_known_periodic(job, i); way++) {
            if (way == COUNT_OF(groupings))
                return true;
            if (!need_clusters(job, way, error) ||
                !try_cluster(job, way, job->clusters[way].labels[i], error))
                return false;
        }
    }
    job->result->found = true;
    return true;
}

bool life_engines_recur(struct life_workspace *work, const struct board *before,
                        const struct board *after, struct life_recurrence *result,
                        struct error *error)
{
    *result = (struct life_recurrence){result->allows_more, .count = 1};
    if (MAX(cells_population(before->cells), cells_population(after->cells)) > POINTS_LIMIT)
        return true;
    struct recurrence_job job = {work, before, after, .result = result};
    bool done = life_points_read(&job.cells_after, after->cells, error) &&
                life_points_read(&job.cells, before->cells, error) && compare_cells(&job, error);
    life_points_clear(&job.cells_after);
    life_points_clear(&job.cells);
    for (size_t way = 0; way < COUNT_OF(groupings); way++) {
        life_partition_clear(&job.clusters[way]);
        free(job.periodic[way]);
    }
    return done;
}
