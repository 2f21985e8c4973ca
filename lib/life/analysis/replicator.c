#include "life/analysis/replicator.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    CLUSTER_DISTANCE = 4,
    DEBRIS_PERIOD_LIMIT = 4,
    SIZE_LIMIT = 512, /* cells */
    POPULATION_LIMIT = 1 << 14,
    SAMPLE_INTERVAL = 4,
    FIRST_DOUBLING = 256, /* The generations from this to twice this, and so on. */
    DOUBLINGS = 3,
    LEAST_ADVANCE = 48, /* cells outward, by the end of them */
};

struct population_range {
    uint128 least, most; /* population */
};

static bool run_doubling(struct life_workspace *work, uint64_t generations,
                         struct population_range *range, struct error *error)
{
    *range = (struct population_range){.least = POPULATION_LIMIT};
    for (uint64_t t = 0; t < generations && range->most <= POPULATION_LIMIT; t += SAMPLE_INTERVAL) {
        uint128 population;
        if (!life_work_step(work, SAMPLE_INTERVAL, error) ||
            !universe_population(work->universe, &population, error))
            return false;
        range->least = MIN(range->least, population);
        range->most = MAX(range->most, population);
    }
    return true;
}

/* Runs a shape alone. If it replicates, `*reach` is the box of its copies, and otherwise empty. */
static bool test_shape(struct life_workspace *work, const struct board *setting,
                       const struct points *shape, struct box *reach, struct error *error)
{
    struct board alone = {life_points_to_cells(shape, error), setting->rule,
                          .generation = setting->generation};
    struct population_range now, before = {.least = POPULATION_LIMIT};
    bool done = alone.cells && life_work_load(work, &alone, error) &&
                run_doubling(work, FIRST_DOUBLING, &now, error);
    bool replicates = true;
    for (int i = 0; done && replicates && i < DOUBLINGS; i++, before = now) {
        done = run_doubling(work, FIRST_DOUBLING << i, &now, error);
        replicates = now.least <= before.least && 2 * now.most >= 3 * before.most &&
                     now.most >= 2 * now.least && now.least && now.most <= POPULATION_LIMIT;
    }
    done = done && (!replicates || life_work_store(work, &alone, error));
    *reach = done && replicates ? cells_bounds(alone.cells) : (struct box){0};
    board_clear(&alone);
    return done;
}

struct replicator_job {
    struct life_partition clusters;
    struct life_piece *pieces;
};

/* The cluster that reaches farthest in a direction, of all but ships. */
static size_t outermost(const struct replicator_job *job, struct point way)
{
    size_t best = NOWHERE;
    int128 farthest = 0;
    for (size_t i = 0; i < job->clusters.count; i++) {
        const struct orbit *orbit = job->pieces[i].orbit;
        struct points cells = life_part_cells(&job->clusters, i);
        if (orbit && motion_moves(orbit->motion))
            continue;
        for (size_t j = 0; j < cells.count; j++) {
            int128 along = (int128)cells.at[j].x * way.x + (int128)cells.at[j].y * way.y;
            if (best == NOWHERE || along > farthest) {
                best = i;
                farthest = along;
            }
        }
    }
    return best;
}

static bool test_outermost(struct life_workspace *work, const struct board *board,
                           const struct replicator_job *job, bool *found, struct error *error)
{
    static const struct point ways[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    for (size_t i = 0; i < COUNT_OF(ways) && !*found; i++) {
        size_t cluster = outermost(job, ways[i]);
        if (cluster == NOWHERE)
            return true;
        struct points shape = life_part_cells(&job->clusters, cluster);
        struct box reach = {0};
        if (shape.count > SIZE_LIMIT || job->pieces[cluster].orbit)
            continue;
        if (!test_shape(work, board, &shape, &reach, error))
            return false;
        *found = box_contains(reach, shape.at->x + ways[i].x * LEAST_ADVANCE,
                              shape.at->y + ways[i].y * LEAST_ADVANCE);
    }
    return true;
}

bool life_find_replicator(struct life_workspace *work, const struct board *board, bool *found,
                          struct error *error)
{
    *found = false;
    if (grid_is_bounded(&board->rule.grid) || cells_population(board->cells) > POINTS_LIMIT)
        return true;
    struct replicator_job job = {0};
    struct points cells = {0};
    bool done = life_points_read(&cells, board->cells, error) &&
                life_partition_clusters(&job.clusters, &cells, &board->rule.grid, CLUSTER_DISTANCE,
                                        error) &&
                (job.pieces = bt_allocate(job.clusters.count + 1, sizeof *job.pieces, error));
    for (size_t i = 0; done && i < job.clusters.count; i++) {
        struct life_cache_query query = {life_part_cells(&job.clusters, i), board->generation,
                                         DEBRIS_PERIOD_LIMIT, false};
        done = life_work_identify(work, &query, &job.pieces[i], error);
    }
    done = done && test_outermost(work, board, &job, found, error);
    life_points_clear(&cells);
    life_partition_clear(&job.clusters);
    free(job.pieces);
    return done;
}
