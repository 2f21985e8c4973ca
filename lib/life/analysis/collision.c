#include "life/analysis/collision.h"

#include <math.h>
#include <stdlib.h>

#include "life/analysis/rtree.h"
#include "life/analysis/surface.h"
#include "life/analysis/union_find.h"

enum { BAND_HEIGHT = 64, FEW_PIECES = 64 };

/* The cells of a box and those within `margin` of it, with y as the first axis. */
static struct life_rectangle rectangle_of(struct box box, int margin)
{
    return (struct life_rectangle){
        {(int128)box.y - margin, (int128)box.x - margin},
        {(int128)box.y + box.height - 1 + margin, (int128)box.x + box.width - 1 + margin}};
}

struct neighbour_search {
    const struct life_piece *pieces;
    size_t own;
    uint32_t *sets;
};

static bool envelopes_touch(const struct life_piece *a, const struct life_piece *b)
{
    if (a->object->envelope.count > b->object->envelope.count)
        return envelopes_touch(b, a);
    const struct points *own = &a->object->envelope, *other = &b->object->envelope;
    struct box near = box_grown(b->envelope_box, TOUCHING_DISTANCE);
    for (size_t i = 0; i < own->count; i++) {
        struct point cell = point_moved(own->at[i], a->origin.x, a->origin.y);
        if (!box_contains(near, cell.x, cell.y))
            continue;
        cell = point_moved(cell, -b->origin.x, -b->origin.y);
        for (int dy = -TOUCHING_DISTANCE; dy <= TOUCHING_DISTANCE; dy++) {
            size_t at = life_points_rank(other, point_moved(cell, -TOUCHING_DISTANCE, dy));
            if (at < other->count &&
                !point_before(point_moved(cell, TOUCHING_DISTANCE, dy), other->at[at]))
                return true;
        }
    }
    return false;
}

static void join_if_close(void *context, size_t other)
{
    const struct neighbour_search *search = context;
    const struct life_piece *a = &search->pieces[search->own], *b = &search->pieces[other];
    if (other > search->own && motion_same_velocity(a->orbit->motion, b->orbit->motion) &&
        (motion_moves(a->orbit->motion) || envelopes_touch(a, b)))
        union_find_join(search->sets, search->own, other);
}

/* For the ash of a soup, a tree would cost more than it saves. */
static void compare_all_pairs(const struct life_piece *pieces, size_t count, uint32_t *sets)
{
    for (size_t i = 0; i < count; i++) {
        struct box a = box_grown(pieces[i].envelope_box, TOUCHING_DISTANCE);
        for (size_t j = i + 1; pieces[i].orbit && j < count; j++) {
            const struct box *b = &pieces[j].envelope_box;
            if ((a.x < b->x + b->width) & (b->x < a.x + a.width) & (a.y < b->y + b->height) &
                    (b->y < a.y + a.height) &&
                pieces[j].orbit)
                join_if_close(&(struct neighbour_search){pieces, i, sets}, j);
        }
    }
}

bool life_join_neighbours(const struct life_piece *pieces, size_t count, uint32_t *sets,
                          struct error *error)
{
    if (count <= FEW_PIECES) {
        compare_all_pairs(pieces, count, sets);
        return true;
    }
    struct life_rtree tree = {0};
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        done = !pieces[i].orbit ||
               life_rtree_add(&tree, rectangle_of(pieces[i].envelope_box, 0),
                              floor_divide(pieces[i].envelope_box.y, BAND_HEIGHT), i, error);
    done = done && life_rtree_pack(&tree, error);
    for (size_t i = 0; done && i < count; i++) {
        struct life_rectangle near = rectangle_of(pieces[i].envelope_box, TOUCHING_DISTANCE);
        if (pieces[i].orbit)
            life_rtree_search(&tree, &near, join_if_close,
                              &(struct neighbour_search){pieces, i, sets});
    }
    life_rtree_clear(&tree);
    return done;
}

/* One group of pieces moves by (dx,dy) in `generations`, as seen from another. */
struct relative_velocity {
    int64_t dx, dy, generations;
};

static struct relative_velocity velocity_between(struct motion own, struct motion other)
{
    int64_t p = (int64_t)own.period, q = (int64_t)other.period;
    return (struct relative_velocity){own.dx * q - other.dx * p, own.dy * q - other.dy * p, p * q};
}

/* The box, grown by `margin`, on axes across and along the course. */
static struct life_rectangle project(struct box box, int margin, struct relative_velocity course)
{
    struct life_rectangle plain = rectangle_of(box, margin), turned;
    const int64_t factors[2][2] = {{course.dx, -course.dy}, {course.dy, course.dx}};
    for (int axis = 0; axis < 2; axis++) {
        turned.low[axis] = turned.high[axis] = 0;
        for (int i = 0; i < 2; i++) {
            int64_t factor = factors[axis][i];
            turned.low[axis] += factor * (factor < 0 ? plain.high[i] : plain.low[i]);
            turned.high[axis] += factor * (factor < 0 ? plain.low[i] : plain.high[i]);
        }
    }
    return turned;
}

struct contact_window { /* of generations from now */
    double from, to;
};

/* Keeps the generations in which a move of `cells` in `generations` is from `least` to `most`. */
static void narrow(struct contact_window *when, int128 least, int128 most, int64_t cells,
                   int64_t generations)
{
    const double slack = 0.01; /* for rounding */
    if (!cells) {
        when->to = least > 0 || most < 0 ? -1 : when->to;
        return;
    }
    double pace = (double)generations / (double)cells;
    double one = ((double)least - slack) * pace, other = ((double)most + slack) * pace;
    when->from = fmax(when->from, fmin(one, other));
    when->to = fmin(when->to, fmax(one, other));
}

struct collision_search {
    const struct life_piece *pieces;
    struct relative_velocity course;
    struct life_rectangle near, lane; /* of the moving piece: where it is, and will be */
    int128 length;                    /* of that piece, along the course */
    size_t target;                    /* that it hits first, or NOWHERE */
    double time;
};

static void time_collision(void *context, size_t other)
{
    struct collision_search *search = context;
    struct life_rectangle target = rectangle_of(search->pieces[other].envelope_box, 0);
    struct contact_window when = {0, INFINITY};
    for (int axis = 0; axis < 2; axis++)
        narrow(&when, target.low[axis] - search->near.high[axis],
               target.high[axis] - search->near.low[axis],
               axis ? search->course.dx : search->course.dy, search->course.generations);
    if (when.from > when.to || when.from >= search->time)
        return;
    search->time = when.from;
    search->target = other;
    /* By the time it has passed this target, it has reached all that it could hit sooner. */
    int128 past = project(search->pieces[other].envelope_box, 0, search->course).high[1];
    search->lane.high[1] = MIN(search->lane.high[1], past + search->length);
}

struct velocity_group { /* pieces of one velocity */
    struct motion motion;
    struct group_member {
        struct motion motion;
        size_t piece;
    } * members;
    size_t count;
};

static bool find_group_collisions(const struct life_piece *pieces, struct velocity_group moving,
                                  struct velocity_group targets, struct life_rtree *tree,
                                  double *soonest, bool *colliding, struct error *error)
{
    struct collision_search search = {pieces,
                                      .course = velocity_between(moving.motion, targets.motion)};
    tree->count = 0;
    for (size_t i = 0; i < targets.count; i++) {
        size_t piece = targets.members[i].piece;
        struct life_rectangle target = project(pieces[piece].envelope_box, 0, search.course);
        if (!life_rtree_add(tree, target, target.low[0], piece, error))
            return false;
    }
    if (!life_rtree_pack(tree, error))
        return false;
    for (size_t i = 0; i < moving.count; i++) {
        struct box reach = pieces[moving.members[i].piece].envelope_box;
        search.near = rectangle_of(reach, TOUCHING_DISTANCE);
        search.lane = project(reach, TOUCHING_DISTANCE, search.course);
        search.length = search.lane.high[1] - search.lane.low[1];
        search.lane.high[1] = (int128)1 << 126;
        search.target = NOWHERE;
        search.time = INFINITY;
        life_rtree_search(tree, &search.lane, time_collision, &search);
        *soonest = fmin(*soonest, search.time);
        if (colliding && search.target != NOWHERE)
            colliding[moving.members[i].piece] = colliding[search.target] = true;
    }
    return true;
}

/* Moves the members that share the first one's velocity to the front, and returns them. */
static struct velocity_group take_group(struct group_member *members, size_t count)
{
    struct velocity_group group = {members->motion, members, 1};
    for (size_t i = 1; i < count; i++)
        if (motion_same_velocity(group.motion, members[i].motion)) {
            struct group_member member = members[i];
            members[i] = members[group.count];
            members[group.count++] = member;
        }
    return group;
}

bool life_find_collisions(const struct life_piece *pieces, size_t count, uint64_t *wait,
                          bool *colliding, struct error *error)
{
    struct group_member *members = bt_allocate(count + 1, sizeof *members, error);
    struct velocity_group *groups = members ? bt_allocate(count + 1, sizeof *groups, error) : NULL;
    struct life_rtree tree = {0};
    double soonest = INFINITY;
    bool done = groups;
    size_t known = 0;
    for (size_t i = 0; done && i < count; i++)
        if (pieces[i].orbit)
            members[known++] = (struct group_member){pieces[i].orbit->motion, i};
    for (size_t taken = 0, n = 0; done && taken < known; taken += groups[n++].count) {
        groups[n] = take_group(members + taken, known - taken);
        for (size_t i = 0; done && i < n; i++) {
            bool swap = !motion_moves(groups[n].motion);
            done = find_group_collisions(pieces, groups[swap ? i : n], groups[swap ? n : i], &tree,
                                         &soonest, colliding, error);
        }
    }
    *wait = isinf(soonest) ? UINT64_MAX : (uint64_t)fmin(soonest, (double)COORDINATE_LIMIT);
    life_rtree_clear(&tree);
    free(members);
    free(groups);
    return done;
}
