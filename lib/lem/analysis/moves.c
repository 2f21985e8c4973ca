/* The rules of sim/states.c, for terrain that may be both solid and air. Where a lemming takes one
 * branch, a set of feet takes both: `solid` and `air` each keep those for which it may be so. A
 * move may allow more than the simulator does, and take fewer frames, but never the other way
 * round. What a move looks at must lie within the `dependencies` of visited.c. */
#include "lem/analysis/moves.h"

static bool has(const struct abstract_world *world, enum skill skill)
{
    return world->rules.skills & SKILL_BIT(skill);
}

/* `ahead` counts in the way that the lemmings face. */
static uint32_t probe(const struct lem_layer *layer, struct column_mask feet, int ahead, int down)
{
    return (uint32_t)layer_column(layer, feet.x + ahead * feet.facing, feet.y + down, STRIP);
}

static struct column_mask solid(const struct abstract_world *world, struct column_mask feet,
                                int ahead, int down)
{
    return filter_mask(feet, probe(&world->maybe_solid, feet, ahead, down));
}

static struct column_mask air(const struct abstract_world *world, struct column_mask feet,
                              int ahead, int down)
{
    return filter_mask(feet, ~probe(&world->surely_solid, feet, ahead, down));
}

static uint32_t steel(const struct abstract_world *world, struct column_mask feet, int ahead,
                      int down)
{
    return probe(&world->steel, feet, ahead, down);
}

static struct column_mask turned(struct column_mask feet)
{
    feet.facing = -feet.facing;
    return feet;
}

static struct column_mask after(struct column_mask feet, int frames)
{
    feet.frames += frames;
    return feet;
}

static void enter(const struct abstract_world *world, enum lem_pose pose, struct column_mask feet)
{
    if (feet.mask && (feet = visited_filter_new(&world->visited, pose, feet)).mask)
        lem_reach_enter(world->reach, pose, feet);
}

static void cut(const struct abstract_world *world, struct column_mask feet, int ahead, int top,
                int bottom)
{
    uint64_t pixels = feet.mask;
    for (int rows = 1, wanted = bottom - top + 1; rows < wanted; rows *= 2)
        pixels |= pixels << MIN(rows, wanted - rows);
    lem_reach_cut(world->reach, feet.x + ahead * feet.facing, feet.y + top, pixels);
}

/* Up, then along, then down, as the simulator meets the zones. */
static ALWAYS_INLINE struct column_mask travel(const struct abstract_world *world,
                                               struct column_mask feet, int ahead, int down,
                                               bool may_exit)
{
    int x = feet.x + ahead * feet.facing, y = feet.y + down;
    while (feet.mask && (feet.x != x || feet.y != y)) {
        if (feet.y > y)
            feet.y--;
        else if (feet.x != x)
            feet.x += feet.facing;
        else
            feet.y++;
        if (feet.mask & (~probe(&world->covered, feet, 0, 0) | probe(&world->zoned, feet, 0, 0)))
            feet.mask = lem_reach_pass(world->reach, feet, may_exit);
    }
    return feet;
}

static ALWAYS_INLINE struct column_mask go(const struct abstract_world *world,
                                           struct column_mask feet, int ahead, int down)
{
    return travel(world, feet, ahead, down, true);
}

/* A bomber that stops where the floor may have gone sinks, and may enter an exit on the way. */
static struct column_mask allow_sinking(const struct abstract_world *world, struct column_mask feet)
{
    if (has(world, SKILL_BOMBER))
        enter(world, POSE_BOMBER_FALL, air(world, feet, 0, 0));
    return feet;
}

static void fall_from(const struct abstract_world *world, struct column_mask feet, int ahead,
                      int down)
{
    enter(world, POSE_FALL, travel(world, feet, ahead, down, false));
}

/* A worker can be given another job at any time, and so counts as a walker too. */
static void work_on(const struct abstract_world *world, enum lem_pose pose, struct column_mask feet)
{
    enter(world, pose, feet);
    enter(world, POSE_WALK, feet);
}

static void offer_jobs(const struct abstract_world *world, struct column_mask feet)
{
    uint32_t on_earth = ~steel(world, feet, 0, 0);
    uint32_t way_clear = ~steel(world, feet, TUNNEL_LENGTH, -HEAD);
    uint32_t headroom = UINT32_MAX << MAX(0, BODY_HEIGHT - feet.y);
    lem_reach_offer(world->reach, SKILL_BUILDER, POSE_BUILD, filter_mask(feet, headroom));
    lem_reach_offer(world->reach, SKILL_BASHER, POSE_BASH, filter_mask(feet, way_clear));
    lem_reach_offer(world->reach, SKILL_MINER, POSE_MINE, filter_mask(feet, on_earth & way_clear));
    lem_reach_offer(world->reach, SKILL_DIGGER, POSE_DIG, filter_mask(feet, on_earth));
}

struct overhang { /* Those behind whom there may be something, and those who may be clear. */
    struct column_mask under, clear;
};

static struct overhang overhang(const struct abstract_world *world, struct column_mask feet,
                                int height)
{
    struct overhang split = {filter_mask(feet, 0), feet};
    for (int up = 1; feet.mask && up <= height; up++) {
        split.under.mask |= solid(world, feet, -1, -up).mask;
        split.clear = air(world, split.clear, -1, -up);
    }
    return split;
}

static void walk_down(const struct abstract_world *world, struct column_mask feet)
{
    feet = go(world, air(world, feet, 1, 0), 1, 0);
    for (int depth = 1; feet.mask && depth < 4; depth++) {
        feet = go(world, feet, 0, 1);
        enter(world, POSE_WALK, solid(world, feet, 0, 0));
        feet = air(world, feet, 0, 0);
    }
    fall_from(world, feet, 0, 1);
}

/* Up a step of 3 to 6 pixels, from its second. */
static void step(const struct abstract_world *world, struct column_mask feet)
{
    for (int height = 2; feet.mask && height < STEP_HEIGHT; height += 2) {
        feet = after(allow_sinking(world, feet), 1);
        enter(world, POSE_WALK, air(world, feet, 0, -1));
        feet = solid(world, feet, 0, -1);
        enter(world, POSE_WALK, go(world, air(world, feet, 0, -2), 0, -1));
        feet = go(world, solid(world, feet, 0, -2), 0, -2);
    }
    feet = after(allow_sinking(world, feet), 1);
    enter(world, POSE_WALK, air(world, feet, 0, -1));
    if (!has(world, SKILL_BUILDER) && !world->has_sand)
        return;
    feet = solid(world, feet, 0, -1); /* A brick or sand has made a wall of it. */
    enter(world, POSE_WALK, turned(feet));
    if (has(world, SKILL_BLOCKER)) /* A field may have turned them first, under a gap. */
        enter(world, POSE_WALK,
              filter_mask(feet, air(world, feet, 0, 3).mask | air(world, feet, 0, 1).mask));
}

static void walk_up(const struct abstract_world *world, struct column_mask feet)
{
    feet = solid(world, feet, 1, 0);
    struct column_mask steppers = filter_mask(feet, 0);
    for (int height = 0; feet.mask && height <= STEP_HEIGHT; height++) {
        struct column_mask on_top = air(world, feet, 1, -height - 1);
        if (height <= 2)
            enter(world, POSE_WALK, go(world, on_top, 1, -height));
        else
            steppers.mask |= on_top.mask;
        feet = solid(world, feet, 1, -height - 1);
    }
    step(world, go(world, steppers, 1, -2));
    feet = go(world, feet, 1, 0);
    enter(world, POSE_WALK, turned(feet));
    if (has(world, SKILL_CLIMBER))
        enter(world, POSE_CLIMB, overhang(world, feet, HEAD).clear);
}

static void walk(const struct abstract_world *world, struct column_mask feet)
{
    offer_jobs(world, feet);
    allow_sinking(world, feet);
    walk_down(world, after(feet, 1));
    walk_up(world, after(feet, 1));
}

/* One frame, at the speed of a fall. Returns those who have met no floor. */
static struct column_mask descend(const struct abstract_world *world, struct column_mask feet,
                                  bool lands, bool may_exit)
{
    feet = after(feet, 1);
    for (int depth = 0; feet.mask && depth < FALL_SPEED; depth++) {
        if (lands)
            enter(world, POSE_WALK, solid(world, feet, 0, 0));
        feet = travel(world, air(world, feet, 0, 0), 0, 1, may_exit);
    }
    return feet;
}

static void fall(const struct abstract_world *world, struct column_mask feet)
{
    if (has(world, SKILL_FLOATER))
        enter(world, POSE_FLOAT, feet);
    for (int frame = 0; feet.mask && frame < SAFE_FALL_FRAMES; frame++) {
        feet = descend(world, feet, true, false);
        feet = visited_filter_new(&world->visited, POSE_FALL,
                                  feet); /* Others fall less far from here. */
    }
    enter(world, POSE_FATAL_FALL, feet);
}

static void let_go(const struct abstract_world *world, struct column_mask feet)
{
    feet = turned(feet);
    fall_from(world, solid(world, feet, 2, -1), 1, 0);
    fall_from(world, air(world, feet, 2, -1), 2, 0);
}

static void hoist(const struct abstract_world *world, struct column_mask feet)
{
    for (int frame = 0; frame < 4; frame++)
        feet = go(world, after(allow_sinking(world, feet), 1), 0, -2);
    feet = after(allow_sinking(world, feet), 4);
    enter(world, POSE_WALK, solid(world, feet, 0, 0));
    enter(world, POSE_FALL, air(world, feet, 0, 0));
}

static void climb(const struct abstract_world *world, struct column_mask feet)
{
    for (int phase = 1; feet.mask && phase <= 8; phase++) {
        int part = phase % 8, top = 6 + part;
        feet = after(allow_sinking(world, feet), 1);
        if (part >= 4) {
            struct overhang split = overhang(world, go(world, feet, 0, -1), HEAD);
            let_go(world, split.under);
            feet = split.clear;
        } else {
            struct column_mask at_top = air(world, feet, 0, -top - 1);
            struct overhang split = overhang(world, solid(world, at_top, 0, -top), top);
            let_go(world, air(world, at_top, 0, -top));
            let_go(world, split.under);
            hoist(world, go(world, split.clear, 0, 2 - part));
            feet = solid(world, feet, 0, -top - 1);
        }
    }
    enter(world, POSE_CLIMB, feet);
}

/* A job that has no limit need not end, which saves telling its stages apart. */
static bool is_limited(const struct abstract_world *world, enum skill skill)
{
    return world->rules.limited & SKILL_BIT(skill);
}

static void build(const struct abstract_world *world, struct column_mask feet, int stage)
{
    for (int ahead = 0; ahead < BRICK_LENGTH; ahead++)
        lem_reach_lay(world->reach, feet.x + ahead * feet.facing, feet.y - 1, feet.mask);
    feet = solid(world, after(feet, 16), 0, -1);
    uint32_t roofed = steel(world, feet, 0, -2) & steel(world, feet, 1, -2);
    enter(world, POSE_WALK, turned(filter_mask(feet, roofed)));
    feet = filter_mask(feet, ~roofed);
    for (int ahead = 1; ahead <= 2; ahead++) {
        enter(world, POSE_WALK, turned(go(world, solid(world, feet, ahead, -2), ahead, -1)));
        feet = air(world, feet, ahead, -2);
    }
    feet = go(world, feet, 2, -1);
    enter(world, POSE_WALK, feet);
    if (stage == BUILD_STAGES - 1)
        return;
    enter(world, POSE_WALK, turned(solid(world, feet, 2, -9)));
    feet = air(world, feet, 2, -9);
    feet = visited_filter_new(&world->visited, POSE_BUILD,
                              feet); /* Others start here, with all bricks. */
    enter(world, is_limited(world, SKILL_BUILDER) ? POSE_BUILD + stage + 1 : POSE_BUILD, feet);
}

static void advance_basher(const struct abstract_world *world, struct column_mask feet,
                           enum lem_pose next)
{
    uint32_t stopped = steel(world, feet, 1, -1);
    enter(world, POSE_WALK, turned(filter_mask(feet, stopped)));
    feet = filter_mask(feet, ~stopped);
    for (int depth = 0; feet.mask && depth < 3; depth++) {
        struct column_mask on_floor = go(world, solid(world, feet, 1, depth), 1, depth);
        stopped = steel(world, on_floor, TUNNEL_LENGTH, -HEAD);
        enter(world, POSE_WALK, turned(filter_mask(on_floor, stopped)));
        work_on(world, next, filter_mask(on_floor, ~stopped));
        feet = air(world, feet, 1, depth);
    }
    fall_from(world, feet, 1, 3);
}

static uint32_t more_to_bash(const struct abstract_world *world, struct column_mask feet)
{
    uint32_t mask = 0;
    for (int ahead = TUNNEL_LENGTH; ahead < TUNNEL_LENGTH + 4; ahead++)
        mask |= solid(world, feet, ahead, -6).mask;
    return mask;
}

/* The stages are two strokes, each a cut and five steps. */
static void bash(const struct abstract_world *world, struct column_mask feet, int stage)
{
    bool limited = is_limited(world, SKILL_BASHER);
    enum lem_pose next = POSE_BASH + (stage + 1) % (limited ? BASH_STAGES : 2);
    if (stage % (BASH_STAGES / 2)) {
        advance_basher(world, after(feet, 1), next);
        return;
    }
    for (int ahead = 0; ahead < TUNNEL_LENGTH; ahead++)
        cut(world, feet, ahead, -9, -1);
    enter(world, next, limited && !stage ? filter_mask(feet, more_to_bash(world, feet)) : feet);
}

/* Returns those who are still at work. */
static struct column_mask advance_miner(const struct abstract_world *world, struct column_mask feet,
                                        int down)
{
    uint32_t stopped = steel(world, feet, 1, down - 1);
    enter(world, POSE_WALK, turned(filter_mask(feet, stopped)));
    feet = go(world, filter_mask(feet, ~stopped), 1, down);
    enter(world, POSE_FALL, air(world, feet, 0, 0));
    stopped = steel(world, feet, 0, 0);
    enter(world, POSE_WALK, turned(filter_mask(feet, stopped)));
    return solid(world, filter_mask(feet, ~stopped), 0, 0);
}

/* The stages are the cut and the two strides. */
static void mine(const struct abstract_world *world, struct column_mask feet, int stage)
{
    enum lem_pose next = POSE_MINE + (stage + 1) % MINE_STAGES;
    if (stage) {
        feet = advance_miner(world, after(feet, stage == 1 ? 1 : 12), 0);
        work_on(world, next, advance_miner(world, feet, stage == 1));
        return;
    }
    for (int ahead = 0; ahead < TUNNEL_LENGTH; ahead++)
        cut(world, feet, ahead, ahead / 2 - 11, ahead < 2 ? 0 : 1);
    work_on(world, next, go(world, after(feet, 2), 0, 1));
}

static void dig(const struct abstract_world *world, struct column_mask feet)
{
    uint32_t dug = 0;
    for (int ahead = -4; ahead <= 4; ahead++) {
        dug |= solid(world, feet, ahead, 0).mask & ~steel(world, feet, ahead, 0);
        cut(world, feet, ahead, -2, 0);
    }
    feet = after(feet, 1);
    fall_from(world, feet, 0, 1); /* Another may have dug this row first. */
    feet = go(world, filter_mask(feet, dug), 0, 1);
    enter(world, POSE_WALK, feet);
    enter(world, POSE_DIG, filter_mask(feet, ~steel(world, feet, 0, 0)));
}

static void blast(const struct abstract_world *world, struct column_mask feet)
{
    for (int ahead = -BLAST_WIDTH; ahead <= BLAST_WIDTH; ahead++)
        cut(world, feet, ahead, -3 - blast_reach(ahead), -3 + blast_reach(ahead));
}

/* Those in the air need no turning, as they can be turned where they land. */
static bool obeys_fields(enum lem_pose pose)
{
    return pose == POSE_WALK || pose >= POSE_BUILD;
}

void lem_pose_move(const struct abstract_world *world, enum lem_pose pose, struct column_mask feet)
{
    if (has(world, SKILL_BLOCKER) && obeys_fields(pose))
        enter(world, pose, turned(air(world, feet, 0, -1)));
    switch (pose) {
    case POSE_WALK: walk(world, feet); break;
    case POSE_FALL: fall(world, feet); break;
    case POSE_FATAL_FALL: enter(world, pose, descend(world, feet, false, false)); break;
    case POSE_FLOAT: enter(world, pose, descend(world, feet, true, true)); break;
    case POSE_BOMBER_FALL: enter(world, pose, descend(world, feet, false, true)); break;
    case POSE_CLIMB: climb(world, feet); break;
    case POSE_BLAST: blast(world, feet); break;
    case POSE_DIG: dig(world, feet); break;
    default:
        if (pose >= POSE_MINE)
            mine(world, feet, (int)pose - POSE_MINE);
        else if (pose >= POSE_BASH)
            bash(world, feet, (int)pose - POSE_BASH);
        else
            build(world, feet, (int)pose - POSE_BUILD);
    }
}
