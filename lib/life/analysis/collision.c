#include "life/analysis/collision.h"

#include <math.h>
#include <stdlib.h>

#include "life/analysis/groups.h"
#include "life/analysis/rtree.h"
#include "life/analysis/sets.h"

enum { BAND_HEIGHT = 64 };

/* The cells of a box and those within `margin` of it, with y as the first axis. */
static struct life_rectangle rectangle_of(struct box box, int margin)
{
    return (struct life_rectangle){
        {(int128)box.y - margin, (int128)box.x - margin},
        {(int128)box.y + box.height - 1 + margin, (int128)box.x + box.width - 1 + margin}};
}

struct neighbour_search {
    const struct piece *pieces;
    size_t own;
    uint32_t *sets;
};

static void join_if_abreast(void *context, size_t other)
{
    const struct neighbour_search *search = context;
    if (other > search->own && motion_same_velocity(search->pieces[search->own].orbit->motion,
                                                    search->pieces[other].orbit->motion))
        sets_join(search->sets, search->own, other);
}

bool life_join_neighbours(const struct piece *pieces, size_t count, uint32_t *sets,
                          struct error *error)
{
    struct life_rtree tree = {0};
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        done = life_rtree_add(&tree, rectangle_of(pieces[i].reach, 0),
                              floor_divide(pieces[i].reach.y, BAND_HEIGHT), i, error);
    done = done && life_rtree_pack(&tree, error);
    for (size_t i = 0; done && i < count; i++) {
        struct life_rectangle near = rectangle_of(pieces[i].reach, TOUCHING_DISTANCE);
        life_rtree_search(&tree, &near, join_if_abreast,
                          &(struct neighbour_search){pieces, i, sets});
    }
    life_rtree_clear(&tree);
    return done;
}

/* One group of pieces moves by (dx,dy) in `generations`, as seen from another. */
struct course {
    int64_t dx, dy, generations;
};

static struct course relative_course(struct motion own, struct motion other)
{
    int64_t p = (int64_t)own.period, q = (int64_t)other.period;
    return (struct course){own.dx * q - other.dx * p, own.dy * q - other.dy * p, p * q};
}

/* The box, grown by `margin`, on axes across and along the course. */
static struct life_rectangle project(struct box box, int margin, struct course course)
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

struct interval { /* of generations from now */
    double from, to;
};

/* Keeps the generations in which a move of `cells` in `generations` is from `least` to `most`. */
static void narrow(struct interval *when, int128 least, int128 most, int64_t cells,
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
    const struct piece *pieces;
    struct course course;
    struct life_rectangle near, lane; /* of the moving piece: where it is, and will be */
    int128 length;                    /* of that piece, along the course */
    double soonest;
};

static void time_collision(void *context, size_t other)
{
    struct collision_search *search = context;
    struct life_rectangle target = rectangle_of(search->pieces[other].reach, 0);
    struct interval when = {0, INFINITY};
    for (int axis = 0; axis < 2; axis++)
        narrow(&when, target.low[axis] - search->near.high[axis],
               target.high[axis] - search->near.low[axis],
               axis ? search->course.dx : search->course.dy, search->course.generations);
    if (when.from > when.to)
        return;
    search->soonest = fmin(search->soonest, when.from);
    /* By the time it has passed this target, it has reached all that it could hit sooner. */
    int128 past = project(search->pieces[other].reach, 0, search->course).high[1];
    search->lane.high[1] = MIN(search->lane.high[1], past + search->length);
}

struct fleet { /* pieces of one velocity */
    struct motion motion;
    struct fleet_member {
        struct motion motion;
        size_t piece;
    } * members;
    size_t count;
};

static bool cross_fleets(const struct piece *pieces, struct fleet moving, struct fleet targets,
                         struct life_rtree *tree, double *soonest, struct error *error)
{
    struct collision_search search = {pieces, relative_course(moving.motion, targets.motion),
                                      .soonest = *soonest};
    tree->count = 0;
    for (size_t i = 0; i < targets.count; i++) {
        size_t piece = targets.members[i].piece;
        struct life_rectangle target = project(pieces[piece].reach, 0, search.course);
        if (!life_rtree_add(tree, target, target.low[0], piece, error))
            return false;
    }
    if (!life_rtree_pack(tree, error))
        return false;
    for (size_t i = 0; i < moving.count; i++) {
        struct box reach = pieces[moving.members[i].piece].reach;
        search.near = rectangle_of(reach, TOUCHING_DISTANCE);
        search.lane = project(reach, TOUCHING_DISTANCE, search.course);
        search.length = search.lane.high[1] - search.lane.low[1];
        search.lane.high[1] = (int128)1 << 126;
        life_rtree_search(tree, &search.lane, time_collision, &search);
    }
    *soonest = search.soonest;
    return true;
}

/* Moves the members that share the first one's velocity to the front, and returns them. */
static struct fleet take_fleet(struct fleet_member *members, size_t count)
{
    struct fleet fleet = {members->motion, members, 1};
    for (size_t i = 1; i < count; i++)
        if (motion_same_velocity(fleet.motion, members[i].motion)) {
            struct fleet_member member = members[i];
            members[i] = members[fleet.count];
            members[fleet.count++] = member;
        }
    return fleet;
}

bool life_first_collision(const struct piece *pieces, size_t count, uint64_t *wait,
                          struct error *error)
{
    struct fleet_member *members = bt_allocate(count + 1, sizeof *members, error);
    struct fleet *fleets = members ? bt_allocate(count + 1, sizeof *fleets, error) : NULL;
    struct life_rtree tree = {0};
    double soonest = INFINITY;
    bool done = fleets;
    for (size_t i = 0; done && i < count; i++)
        members[i] = (struct fleet_member){pieces[i].orbit->motion, i};
    for (size_t taken = 0, n = 0; done && taken < count; taken += fleets[n++].count) {
        fleets[n] = take_fleet(members + taken, count - taken);
        for (size_t i = 0; done && i < n; i++)
            done = cross_fleets(pieces, fleets[n], fleets[i], &tree, &soonest, error);
    }
    *wait = isinf(soonest) ? UINT64_MAX : (uint64_t)fmin(soonest, (double)COORDINATE_LIMIT);
    life_rtree_clear(&tree);
    free(members);
    free(fleets);
    return done;
}
