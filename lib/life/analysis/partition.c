#include "life/analysis/partition.h"

#include <stdlib.h>
#include <string.h>

#include "life/analysis/surface.h"
#include "life/analysis/union_find.h"

/* A counting sort. Each end begins as its part's start, and moves up as the part fills. */
static bool sort_by_label(struct life_partition *parts, const struct points *points,
                          struct error *error)
{
    if (!RESERVE(parts->cells, parts->cell_capacity, points->count, error) ||
        !RESERVE(parts->ends, parts->end_capacity, parts->count + 1, error))
        return false;
    uint32_t *ends = memset(parts->ends, 0, (parts->count + 1) * sizeof *parts->ends);
    for (size_t i = 0; i < points->count; i++)
        ends[parts->labels[i] + 1]++;
    for (size_t i = 1; i < parts->count; i++)
        ends[i] += ends[i - 1];
    for (size_t i = 0; i < points->count; i++)
        parts->cells[ends[parts->labels[i]]++] = points->at[i];
    return true;
}

bool life_partition_by_labels(struct life_partition *parts, const struct points *points,
                              const uint32_t *labels, const uint32_t *map, size_t count,
                              struct error *error)
{
    if (!RESERVE(parts->labels, parts->label_capacity, points->count, error))
        return false;
    for (size_t i = 0; i < points->count; i++)
        parts->labels[i] = map[labels[i]];
    parts->count = count;
    return sort_by_label(parts, points, error);
}

/* Cells next to each other in one row of the list, each within reach of the one before. */
struct cell_run {
    int64_t y, left, right;
    uint32_t first;
};

/* Joins the runs that are within reach of each other in two rows, by walking along both. The run
 * that ends first cannot reach the other's successor, which begins out of the other's reach. */
static void join_rows(const struct cell_run *upper, const struct cell_run *lower,
                      const struct cell_run *end, int distance, uint32_t *sets)
{
    for (int64_t top = upper->y, bottom = lower->y;
         lower < end && lower->y == bottom && upper->y == top;) {
        if (upper->left - distance <= lower->right && lower->left - distance <= upper->right)
            union_find_join(sets, upper->first, lower->first);
        bool upper_ends_first = upper->right < lower->right;
        upper += upper_ends_first;
        lower += !upper_ends_first;
    }
}

static bool join_nearby(const struct points *points, int distance, uint32_t *sets,
                        struct error *error)
{
    struct cell_run *runs = malloc((points->count + 1) * sizeof *runs), *end = runs;
    if (!runs)
        return FAIL_MEMORY(error);
    struct cell_run run = {.y = INT64_MIN};
    for (uint32_t i = 0; i < points->count;
         i++) { /* without branches, which would be mispredicted */
        struct point cell = points->at[i];
        bool starts = (cell.y != run.y) | (cell.x - distance > run.right);
        run = (struct cell_run){cell.y, starts ? cell.x : run.left, cell.x, starts ? i : run.first};
        end += starts;
        end[-1] = run;
        sets[i] = run.first;
    }
    for (const struct cell_run *upper = runs, *next; upper < end; upper = next) {
        for (next = upper; next < end && next->y == upper->y;)
            next++;
        for (const struct cell_run *lower = next; lower < end && lower->y - distance <= upper->y;
             lower++)
            if (lower->y != lower[-1].y)
                join_rows(upper, lower, end, distance, sets);
    }
    free(runs);
    return true;
}

/* Joins the cells that have a neighbour in common, by way of an edge. */
static void join_across_edges(const struct points *points, const struct grid *grid, uint32_t *sets)
{
    for (size_t i = 0; i < points->count; i++) {
        struct point cell = points->at[i], between, other;
        if (life_surface_is_flat(grid, box_grown((struct box){cell.x, cell.y, 1, 1}, 1)))
            continue;
        for (unsigned way = 0; way < NEIGHBOURHOOD_CELLS * NEIGHBOURHOOD_CELLS; way++) {
            size_t found =
                surface_neighbour(grid, cell, way / NEIGHBOURHOOD_CELLS, &between) &&
                        surface_neighbour(grid, between, way % NEIGHBOURHOOD_CELLS, &other)
                    ? life_points_find(points, other)
                    : NOWHERE;
            if (found != NOWHERE)
                union_find_join(sets, i, found);
        }
    }
}

bool life_partition_clusters(struct life_partition *parts, const struct points *points,
                             const struct grid *grid, int distance, struct error *error)
{
    if (!RESERVE(parts->labels, parts->label_capacity, points->count, error) ||
        !join_nearby(points, distance, parts->labels, error))
        return false;
    if (grid_is_bounded(grid))
        join_across_edges(points, grid, parts->labels);
    parts->count = union_find_number(parts->labels, points->count);
    return sort_by_label(parts, points, error);
}

void life_partition_clear(struct life_partition *parts)
{
    free(parts->labels);
    free(parts->cells);
    free(parts->ends);
    *parts = (struct life_partition){0};
}
