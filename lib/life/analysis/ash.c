#include "life/analysis/ash.h"

#include <stdlib.h>
#include <string.h>

#include "life/analysis/collision.h"
#include "life/analysis/envelope.h"
#include "life/analysis/surface.h"
#include "life/analysis/union_find.h"

enum {
    FIRST_WINDOW = 4,
    FIRST_PERIOD_LIMIT = 32,
    PIECE_COST = 32,    /* of grouping and testing it once, in the workspace's units */
    SPARK_DISTANCE = 6, /* A second try takes in what lies this near, for a ship's loose sparks. */
};

struct ash_job {
    struct life_ash *ash;
    struct life_workspace *work;
    const struct grid *grid;
    uint64_t longest_period;
    bool stops_at_unknown;
};

/* On a bounded grid, a piece that keeps away from the edges is run on the plane. */
static bool identify(const struct ash_job *job, struct points cells, struct life_piece *piece,
                     struct error *error)
{
    struct life_cache_query query = {cells, job->ash->generation, job->longest_period, false};
    if (!grid_is_bounded(job->grid))
        return life_work_identify(job->work, &query, piece, error);
    if (life_surface_is_flat(job->grid, box_grown(life_points_bounds(&cells), 1))) {
        if (!life_work_identify(job->work, &query, piece, error))
            return false;
        if (!piece->orbit || life_surface_is_flat(job->grid, piece->envelope_box))
            return true;
    }
    query.on_grid = true;
    return life_work_identify(job->work, &query, piece, error);
}

/* A new piece has no object yet. */
static bool identify_new_pieces(const struct ash_job *job, struct error *error)
{
    struct life_ash *ash = job->ash;
    ash->unknown = 0;
    for (size_t i = 0; i < ash->count && !(ash->unknown && job->stops_at_unknown); i++) {
        struct life_piece *piece = &ash->pieces[i];
        if (!piece->object && !identify(job, life_part_cells(&ash->parts, i), piece, error))
            return false;
        ash->unknown += !piece->orbit;
    }
    return true;
}

/* Makes one piece of each set of a union-find, which keeps the record of its root. */
static bool merge_pieces(struct life_ash *ash, uint32_t *sets, struct error *error)
{
    size_t before = ash->count;
    ash->count = union_find_number(sets, before);
    for (size_t i = 0, next = 0; i < before; i++)
        if (sets[i] == next)
            ash->pieces[next++] = ash->pieces[i];
    return ash->count == before ||
           life_partition_by_labels(&ash->parts, &ash->cells, ash->parts.labels, sets, ash->count,
                                    error);
}

/* Neighbours that are periodic alone may not be so together, so they are joined and tried again. */
static bool join_neighbours(const struct ash_job *job, struct error *error)
{
    struct life_ash *ash = job->ash;
    uint32_t *sets = union_find_new(ash->count, error);
    bool done = sets && identify_new_pieces(job, error);
    for (size_t before = SIZE_MAX;
         done && ash->count < before && !(ash->unknown && job->stops_at_unknown);) {
        before = ash->count;
        union_find_reset(sets, before);
        done = life_join_neighbours(ash->pieces, before, sets, error);
        for (size_t i = 0; i < before; i++)
            if (sets[i] != i)
                ash->pieces[union_find_root(sets, i)].object = NULL;
        done = done && merge_pieces(ash, sets, error) && identify_new_pieces(job, error);
    }
    free(sets);
    return done;
}

static bool test_stabilised(const struct ash_job *job, struct error *error)
{
    struct life_ash *ash = job->ash;
    ash->wait = 0;
    job->work->spent += PIECE_COST * ash->count;
    if (!join_neighbours(job, error) ||
        (!ash->unknown && !life_find_collisions(ash->pieces, ash->count, &ash->wait, NULL, error)))
        return false;
    ash->settled = ash->wait == UINT64_MAX && !grid_is_bounded(job->grid);
    return true;
}

static bool group_by_contact(const struct ash_job *job, int distance, struct error *error)
{
    struct life_ash *ash = job->ash;
    if (!life_partition_clusters(&ash->parts, &ash->cells, job->grid, distance, error) ||
        !RESERVE(ash->pieces, ash->capacity, ash->parts.count + 1, error))
        return false;
    ash->count = ash->parts.count;
    memset(ash->pieces, 0, ash->count * sizeof *ash->pieces);
    return test_stabilised(job, error);
}

static bool take_as_one_piece(struct life_ash *ash, struct life_workspace *work,
                              uint64_t longest_period, struct error *error)
{
    struct life_cache_query query = {ash->cells, ash->generation, longest_period, true};
    if (!RESERVE(ash->pieces, ash->capacity, 1, error) ||
        !life_work_identify(work, &query, ash->pieces, error))
        return false;
    ash->count = 1;
    ash->settled = ash->pieces->orbit;
    ash->unknown = !ash->settled;
    ash->wait = ash->settled ? UINT64_MAX : 0;
    return true;
}

bool life_ash_quick_test(struct life_ash *ash, struct life_workspace *work, const struct rule *rule,
                         uint64_t longest_period, struct error *error)
{
    static const struct grid plane;
    if (grid_is_bounded(&rule->grid) && ash->cells.count)
        return take_as_one_piece(ash, work, longest_period, error);
    return group_by_contact(&(struct ash_job){ash, work, &plane, longest_period, true},
                            TOUCHING_DISTANCE, error);
}

/* The pieces, in the groups that an envelope makes of them. */
struct ash_groups {
    uint32_t *group_of; /* each piece */
    struct life_partition cells;
    struct ash_group {
        bool has_unknown, has_collision, accepted;
        uint32_t leader; /* the first piece that was merged, plus 1 */
        struct life_piece piece;
    } * groups;
};

static bool group_by_envelope(const struct ash_job *job, const struct points *envelope,
                              int distance, struct ash_groups *found, struct error *error)
{
    const struct life_ash *ash = job->ash;
    uint32_t *first_piece = NULL; /* of each cluster, plus 1 */
    bool done = (found->group_of = union_find_new(ash->count, error)) &&
                life_partition_clusters(&found->cells, envelope, job->grid, distance, error) &&
                (first_piece = bt_allocate(found->cells.count + 1, sizeof *first_piece, error));
    for (size_t i = 0, at = 0; done && i < ash->cells.count; at++)
        if (point_equal(envelope->at[at], ash->cells.at[i])) {
            uint32_t *first = &first_piece[found->cells.labels[at]], piece = ash->parts.labels[i++];
            *first = *first ? *first : piece + 1;
            union_find_join(found->group_of, *first - 1, piece);
        }
    free(first_piece);
    size_t count = done ? union_find_number(found->group_of, ash->count) : 0;
    return done && (found->groups = bt_allocate(count + 1, sizeof *found->groups, error)) &&
           life_partition_by_labels(&found->cells, &ash->cells, ash->parts.labels, found->group_of,
                                    count, error);
}

static bool flag_groups(const struct ash_job *job, struct ash_groups *found, struct error *error)
{
    const struct life_ash *ash = job->ash;
    uint64_t wait;
    bool *colliding = bt_allocate(ash->count + 1, sizeof *colliding, error);
    bool done = colliding && life_find_collisions(ash->pieces, ash->count, &wait, colliding, error);
    for (size_t i = 0; done && i < ash->count; i++) {
        struct ash_group *group = &found->groups[found->group_of[i]];
        group->has_unknown |= !ash->pieces[i].orbit;
        group->has_collision |= colliding[i];
    }
    free(colliding);
    return done;
}

enum ash_merging { MERGE_IF_PERIODIC, MERGE_ALL_BUT_SHIPS, MERGE_ALL };

static bool merge_groups(struct life_ash *ash, struct ash_groups *found, enum ash_merging merging,
                         struct error *error)
{
    uint32_t *sets = union_find_new(ash->count, error);
    for (uint32_t i = 0; sets && i < ash->count; i++) {
        struct ash_group *group = &found->groups[found->group_of[i]];
        const struct orbit *orbit = ash->pieces[i].orbit;
        if (!group->accepted ||
            (merging == MERGE_ALL_BUT_SHIPS && orbit && motion_moves(orbit->motion)))
            continue;
        group->leader = group->leader ? group->leader : i + 1;
        union_find_join(sets, group->leader - 1, i);
        ash->pieces[i] =
            merging ? (struct life_piece){.object = ash->pieces[i].object} : group->piece;
    }
    bool done = sets && merge_pieces(ash, sets, error);
    free(sets);
    return done;
}

/* Merges each unresolved group that is periodic as a whole, or else merges without trying. A ship
 * on a collision course is unresolved too, as it may be part of a shuttle or a loop. */
static bool regroup(const struct ash_job *job, const struct points *envelope, int distance,
                    enum ash_merging merging, struct error *error)
{
    struct ash_groups found = {0};
    bool done = group_by_envelope(job, envelope, distance, &found, error) &&
                flag_groups(job, &found, error);
    for (size_t i = 0; done && i < found.cells.count; i++) {
        struct ash_group *group = &found.groups[i];
        if (!merging && (group->has_unknown || group->has_collision) &&
            !life_work_is_over(job->work))
            done = identify(job, life_part_cells(&found.cells, i), &group->piece, error);
        group->accepted = merging ? group->has_unknown : group->piece.orbit != NULL;
    }
    done = done && merge_groups(job->ash, &found, merging, error) && test_stabilised(job, error);
    free(found.group_of);
    free(found.groups);
    life_partition_clear(&found.cells);
    return done;
}

static bool is_unresolved(const struct life_ash *ash, const struct life_ash_search *search)
{
    return ash->unknown || ash->wait <= search->max_window;
}

static bool widen_window(struct ash_job *job, const struct board *board,
                         const struct life_ash_search *search, struct points *envelope,
                         struct error *error)
{
    bool merged = !search->merge_window, done = true, last = !search->max_window;
    for (uint64_t window = FIRST_WINDOW; done && !last && is_unresolved(job->ash, search);
         window *= 4) {
        window = MIN(window, search->max_window);
        job->longest_period = MIN(MAX(4 * window, FIRST_PERIOD_LIMIT), search->longest_period);
        done = life_envelope_extend(envelope, job->work, board,
                                    search->lead - MIN(search->lead, window / 2), window, error) &&
               regroup(job, envelope, search->distance, MERGE_IF_PERIODIC, error) &&
               (!job->ash->unknown || search->distance < TOUCHING_DISTANCE ||
                regroup(job, envelope, SPARK_DISTANCE, MERGE_IF_PERIODIC, error));
        last = window == search->max_window || life_work_is_over(job->work);
        if (done && !merged && (last || window >= search->merge_window)) {
            merged = true;
            done = regroup(job, envelope, search->distance,
                           search->keeps_ships_separate ? MERGE_ALL_BUT_SHIPS : MERGE_ALL, error);
        }
    }
    return done;
}

bool life_ash_full_test(struct life_ash *ash, struct life_workspace *work,
                        const struct board *board, const struct life_ash_search *search,
                        struct error *error)
{
    struct ash_job job = {ash, work, &board->rule.grid,
                          MIN(FIRST_PERIOD_LIMIT, search->longest_period), false};
    struct board now = {0};
    struct points envelope = {0};
    ash->generation = board->generation + search->lead;
    bool done = life_work_advance(work, board, search->lead, &now, error) &&
                life_points_read(&ash->cells, now.cells, error) &&
                life_points_append(&envelope, &ash->cells, (struct point){0}, error) &&
                group_by_contact(&job, search->distance, error) &&
                widen_window(&job, board, search, &envelope, error);
    board_clear(&now);
    life_points_clear(&envelope);
    return done;
}

const struct points *life_ash_phase(const struct life_ash *ash, size_t piece, uint64_t generation,
                                    struct point *shift)
{
    struct point origin = ash->pieces[piece].origin;
    const struct points *phase =
        orbit_phase(ash->pieces[piece].orbit, (int64_t)(generation - ash->generation), shift);
    *shift = point_moved(*shift, origin.x, origin.y);
    return phase;
}

bool life_ash_count(const struct life_ash *ash, struct life_cache *cache, const bool *skip,
                    struct life_census *census, struct error *error)
{
    for (size_t i = 0; i < ash->count; i++)
        if (ash->pieces[i].orbit && !(skip && skip[i]) &&
            !life_cache_count(cache, ash->pieces[i].object, census, error))
            return false;
    return true;
}

void life_ash_clear(struct life_ash *ash)
{
    life_points_clear(&ash->cells);
    life_partition_clear(&ash->parts);
    free(ash->pieces);
    *ash = (struct life_ash){0};
}
