/* The rules of sim/states.c, for terrain that may be both solid and air. Where a lemming takes one
 * branch, a party splits: `solid` and `air` each keep those for whom it may be so. A move may allow
 * more than the simulator does, and take fewer frames, but never the other way round. What a move
 * looks at must lie within the `sights` of ledger.c. */
#include "lem/analysis/moves.h"

static bool has(const struct scene *scene, enum skill skill)
{
    return scene->rules.skills & SKILL_BIT(skill);
}

/* `ahead` counts in the way that the party faces. */
static uint32_t probe(const struct layer *layer, struct party party, int ahead, int down)
{
    return (uint32_t)layer_column(layer, party.x + ahead * party.facing, party.y + down, STRIP);
}

static struct party solid(const struct scene *scene, struct party party, int ahead, int down)
{
    return only(party, probe(&scene->maybe_solid, party, ahead, down));
}

static struct party air(const struct scene *scene, struct party party, int ahead, int down)
{
    return only(party, ~probe(&scene->surely_solid, party, ahead, down));
}

static uint32_t steel(const struct scene *scene, struct party party, int ahead, int down)
{
    return probe(&scene->steel, party, ahead, down);
}

static struct party turned(struct party party)
{
    party.facing = -party.facing;
    return party;
}

static struct party after(struct party party, int frames)
{
    party.frames += frames;
    return party;
}

static void enter(const struct scene *scene, enum pose pose, struct party party)
{
    if (party.who && (party = ledger_new(&scene->ledger, pose, party)).who)
        lem_flood_enter(scene->flood, pose, party);
}

static void cut(const struct scene *scene, struct party party, int ahead, int top, int bottom)
{
    uint64_t pixels = party.who;
    for (int rows = 1, wanted = bottom - top + 1; rows < wanted; rows *= 2)
        pixels |= pixels << MIN(rows, wanted - rows);
    lem_flood_cut(scene->flood, party.x + ahead * party.facing, party.y + top, pixels);
}

/* Up, then along, then down, as the simulator meets the zones. */
static ALWAYS_INLINE struct party travel(const struct scene *scene, struct party party, int ahead,
                                         int down, bool may_exit)
{
    int x = party.x + ahead * party.facing, y = party.y + down;
    while (party.who && (party.x != x || party.y != y)) {
        if (party.y > y)
            party.y--;
        else if (party.x != x)
            party.x += party.facing;
        else
            party.y++;
        if (party.who & (~probe(&scene->covered, party, 0, 0) | probe(&scene->zoned, party, 0, 0)))
            party.who = lem_flood_pass(scene->flood, party, may_exit);
    }
    return party;
}

static ALWAYS_INLINE struct party go(const struct scene *scene, struct party party, int ahead,
                                     int down)
{
    return travel(scene, party, ahead, down, true);
}

/* A bomber that stops where the floor may have gone sinks, and may enter an exit on the way. */
static struct party allow_sinking(const struct scene *scene, struct party party)
{
    if (has(scene, SKILL_BOMBER))
        enter(scene, POSE_SINK, air(scene, party, 0, 0));
    return party;
}

static void fall_from(const struct scene *scene, struct party party, int ahead, int down)
{
    enter(scene, POSE_FALL, travel(scene, party, ahead, down, false));
}

/* A worker can be given another job at any time, and so counts as a walker too. */
static void work_on(const struct scene *scene, enum pose pose, struct party party)
{
    enter(scene, pose, party);
    enter(scene, POSE_WALK, party);
}

static void offer_jobs(const struct scene *scene, struct party party)
{
    uint32_t on_earth = ~steel(scene, party, 0, 0);
    uint32_t way_clear = ~steel(scene, party, TUNNEL_LENGTH, -HEAD);
    uint32_t headroom = UINT32_MAX << MAX(0, BODY_HEIGHT - party.y);
    lem_flood_offer(scene->flood, SKILL_BUILDER, POSE_BUILD, only(party, headroom));
    lem_flood_offer(scene->flood, SKILL_BASHER, POSE_BASH, only(party, way_clear));
    lem_flood_offer(scene->flood, SKILL_MINER, POSE_MINE, only(party, on_earth & way_clear));
    lem_flood_offer(scene->flood, SKILL_DIGGER, POSE_DIG, only(party, on_earth));
}

struct overhang { /* Those behind whom there may be something, and those who may be clear. */
    struct party under, clear;
};

static struct overhang overhang(const struct scene *scene, struct party party, int height)
{
    struct overhang split = {only(party, 0), party};
    for (int up = 1; party.who && up <= height; up++) {
        split.under.who |= solid(scene, party, -1, -up).who;
        split.clear = air(scene, split.clear, -1, -up);
    }
    return split;
}

static void walk_down(const struct scene *scene, struct party party)
{
    party = go(scene, air(scene, party, 1, 0), 1, 0);
    for (int depth = 1; party.who && depth < 4; depth++) {
        party = go(scene, party, 0, 1);
        enter(scene, POSE_WALK, solid(scene, party, 0, 0));
        party = air(scene, party, 0, 0);
    }
    fall_from(scene, party, 0, 1);
}

/* Up a step of 3 to 6 pixels, from its second. */
static void step(const struct scene *scene, struct party party)
{
    for (int height = 2; party.who && height < STEP_HEIGHT; height += 2) {
        party = after(allow_sinking(scene, party), 1);
        enter(scene, POSE_WALK, air(scene, party, 0, -1));
        party = solid(scene, party, 0, -1);
        enter(scene, POSE_WALK, go(scene, air(scene, party, 0, -2), 0, -1));
        party = go(scene, solid(scene, party, 0, -2), 0, -2);
    }
    party = after(allow_sinking(scene, party), 1);
    enter(scene, POSE_WALK, air(scene, party, 0, -1));
    if (!has(scene, SKILL_BUILDER) && !scene->has_sand)
        return;
    party = solid(scene, party, 0, -1); /* A brick or sand has made a wall of it. */
    enter(scene, POSE_WALK, turned(party));
    if (has(scene, SKILL_BLOCKER)) /* A field may have turned them first, under a gap. */
        enter(scene, POSE_WALK,
              only(party, air(scene, party, 0, 3).who | air(scene, party, 0, 1).who));
}

static void walk_up(const struct scene *scene, struct party party)
{
    party = solid(scene, party, 1, 0);
    struct party steppers = only(party, 0);
    for (int height = 0; party.who && height <= STEP_HEIGHT; height++) {
        struct party on_top = air(scene, party, 1, -height - 1);
        if (height <= 2)
            enter(scene, POSE_WALK, go(scene, on_top, 1, -height));
        else
            steppers.who |= on_top.who;
        party = solid(scene, party, 1, -height - 1);
    }
    step(scene, go(scene, steppers, 1, -2));
    party = go(scene, party, 1, 0);
    enter(scene, POSE_WALK, turned(party));
    if (has(scene, SKILL_CLIMBER))
        enter(scene, POSE_CLIMB, overhang(scene, party, HEAD).clear);
}

static void walk(const struct scene *scene, struct party party)
{
    offer_jobs(scene, party);
    allow_sinking(scene, party);
    walk_down(scene, after(party, 1));
    walk_up(scene, after(party, 1));
}

/* One frame, at the speed of a fall. Returns those who have met no floor. */
static struct party descend(const struct scene *scene, struct party party, bool lands,
                            bool may_exit)
{
    party = after(party, 1);
    for (int depth = 0; party.who && depth < FALL_SPEED; depth++) {
        if (lands)
            enter(scene, POSE_WALK, solid(scene, party, 0, 0));
        party = travel(scene, air(scene, party, 0, 0), 0, 1, may_exit);
    }
    return party;
}

static void fall(const struct scene *scene, struct party party)
{
    if (has(scene, SKILL_FLOATER))
        enter(scene, POSE_FLOAT, party);
    for (int frame = 0; party.who && frame < SAFE_FALL_FRAMES; frame++) {
        party = descend(scene, party, true, false);
        party = ledger_new(&scene->ledger, POSE_FALL, party); /* Others fall less far from here. */
    }
    enter(scene, POSE_PLUNGE, party);
}

static void let_go(const struct scene *scene, struct party party)
{
    party = turned(party);
    fall_from(scene, solid(scene, party, 2, -1), 1, 0);
    fall_from(scene, air(scene, party, 2, -1), 2, 0);
}

static void hoist(const struct scene *scene, struct party party)
{
    for (int frame = 0; frame < 4; frame++)
        party = go(scene, after(allow_sinking(scene, party), 1), 0, -2);
    party = after(allow_sinking(scene, party), 4);
    enter(scene, POSE_WALK, solid(scene, party, 0, 0));
    enter(scene, POSE_FALL, air(scene, party, 0, 0));
}

static void climb(const struct scene *scene, struct party party)
{
    for (int phase = 1; party.who && phase <= 8; phase++) {
        int part = phase % 8, top = 6 + part;
        party = after(allow_sinking(scene, party), 1);
        if (part >= 4) {
            struct overhang split = overhang(scene, go(scene, party, 0, -1), HEAD);
            let_go(scene, split.under);
            party = split.clear;
        } else {
            struct party at_top = air(scene, party, 0, -top - 1);
            struct overhang split = overhang(scene, solid(scene, at_top, 0, -top), top);
            let_go(scene, air(scene, at_top, 0, -top));
            let_go(scene, split.under);
            hoist(scene, go(scene, split.clear, 0, 2 - part));
            party = solid(scene, party, 0, -top - 1);
        }
    }
    enter(scene, POSE_CLIMB, party);
}

/* A job that has no limit need not end, which saves telling its stages apart. */
static bool is_rationed(const struct scene *scene, enum skill skill)
{
    return scene->rules.rationed & SKILL_BIT(skill);
}

static void build(const struct scene *scene, struct party party, int stage)
{
    for (int ahead = 0; ahead < BRICK_LENGTH; ahead++)
        lem_flood_lay(scene->flood, party.x + ahead * party.facing, party.y - 1, party.who);
    party = solid(scene, after(party, 16), 0, -1);
    uint32_t roofed = steel(scene, party, 0, -2) & steel(scene, party, 1, -2);
    enter(scene, POSE_WALK, turned(only(party, roofed)));
    party = only(party, ~roofed);
    for (int ahead = 1; ahead <= 2; ahead++) {
        enter(scene, POSE_WALK, turned(go(scene, solid(scene, party, ahead, -2), ahead, -1)));
        party = air(scene, party, ahead, -2);
    }
    party = go(scene, party, 2, -1);
    enter(scene, POSE_WALK, party);
    if (stage == BUILD_STAGES - 1)
        return;
    enter(scene, POSE_WALK, turned(solid(scene, party, 2, -9)));
    party = air(scene, party, 2, -9);
    party = ledger_new(&scene->ledger, POSE_BUILD, party); /* Others start here, with all bricks. */
    enter(scene, is_rationed(scene, SKILL_BUILDER) ? POSE_BUILD + stage + 1 : POSE_BUILD, party);
}

static void advance_basher(const struct scene *scene, struct party party, enum pose next)
{
    uint32_t stopped = steel(scene, party, 1, -1);
    enter(scene, POSE_WALK, turned(only(party, stopped)));
    party = only(party, ~stopped);
    for (int depth = 0; party.who && depth < 3; depth++) {
        struct party on_floor = go(scene, solid(scene, party, 1, depth), 1, depth);
        stopped = steel(scene, on_floor, TUNNEL_LENGTH, -HEAD);
        enter(scene, POSE_WALK, turned(only(on_floor, stopped)));
        work_on(scene, next, only(on_floor, ~stopped));
        party = air(scene, party, 1, depth);
    }
    fall_from(scene, party, 1, 3);
}

static uint32_t more_to_bash(const struct scene *scene, struct party party)
{
    uint32_t who = 0;
    for (int ahead = TUNNEL_LENGTH; ahead < TUNNEL_LENGTH + 4; ahead++)
        who |= solid(scene, party, ahead, -6).who;
    return who;
}

/* The stages are two strokes, each a cut and five steps. */
static void bash(const struct scene *scene, struct party party, int stage)
{
    bool rationed = is_rationed(scene, SKILL_BASHER);
    enum pose next = POSE_BASH + (stage + 1) % (rationed ? BASH_STAGES : 2);
    if (stage % (BASH_STAGES / 2)) {
        advance_basher(scene, after(party, 1), next);
        return;
    }
    for (int ahead = 0; ahead < TUNNEL_LENGTH; ahead++)
        cut(scene, party, ahead, -9, -1);
    enter(scene, next, rationed && !stage ? only(party, more_to_bash(scene, party)) : party);
}

/* Returns those who are still at work. */
static struct party advance_miner(const struct scene *scene, struct party party, int down)
{
    uint32_t stopped = steel(scene, party, 1, down - 1);
    enter(scene, POSE_WALK, turned(only(party, stopped)));
    party = go(scene, only(party, ~stopped), 1, down);
    enter(scene, POSE_FALL, air(scene, party, 0, 0));
    stopped = steel(scene, party, 0, 0);
    enter(scene, POSE_WALK, turned(only(party, stopped)));
    return solid(scene, only(party, ~stopped), 0, 0);
}

/* The stages are the cut and the two strides. */
static void mine(const struct scene *scene, struct party party, int stage)
{
    enum pose next = POSE_MINE + (stage + 1) % MINE_STAGES;
    if (stage) {
        party = advance_miner(scene, after(party, stage == 1 ? 1 : 12), 0);
        work_on(scene, next, advance_miner(scene, party, stage == 1));
        return;
    }
    for (int ahead = 0; ahead < TUNNEL_LENGTH; ahead++)
        cut(scene, party, ahead, ahead / 2 - 11, ahead < 2 ? 0 : 1);
    work_on(scene, next, go(scene, after(party, 2), 0, 1));
}

static void dig(const struct scene *scene, struct party party)
{
    uint32_t dug = 0;
    for (int ahead = -4; ahead <= 4; ahead++) {
        dug |= solid(scene, party, ahead, 0).who & ~steel(scene, party, ahead, 0);
        cut(scene, party, ahead, -2, 0);
    }
    party = after(party, 1);
    fall_from(scene, party, 0, 1); /* Another may have dug this row first. */
    party = go(scene, only(party, dug), 0, 1);
    enter(scene, POSE_WALK, party);
    enter(scene, POSE_DIG, only(party, ~steel(scene, party, 0, 0)));
}

static void blast(const struct scene *scene, struct party party)
{
    for (int ahead = -BLAST_WIDTH; ahead <= BLAST_WIDTH; ahead++)
        cut(scene, party, ahead, -3 - blast_reach(ahead), -3 + blast_reach(ahead));
}

/* Those in the air need no turning, as they can be turned where they land. */
static bool obeys_fields(enum pose pose)
{
    return pose == POSE_WALK || pose >= POSE_BUILD;
}

void lem_pose_move(const struct scene *scene, enum pose pose, struct party party)
{
    if (has(scene, SKILL_BLOCKER) && obeys_fields(pose))
        enter(scene, pose, turned(air(scene, party, 0, -1)));
    switch (pose) {
    case POSE_WALK: walk(scene, party); break;
    case POSE_FALL: fall(scene, party); break;
    case POSE_PLUNGE: enter(scene, pose, descend(scene, party, false, false)); break;
    case POSE_FLOAT: enter(scene, pose, descend(scene, party, true, true)); break;
    case POSE_SINK: enter(scene, pose, descend(scene, party, false, true)); break;
    case POSE_CLIMB: climb(scene, party); break;
    case POSE_BLAST: blast(scene, party); break;
    case POSE_DIG: dig(scene, party); break;
    default:
        if (pose >= POSE_MINE)
            mine(scene, party, (int)pose - POSE_MINE);
        else if (pose >= POSE_BASH)
            bash(scene, party, (int)pose - POSE_BASH);
        else
            build(scene, party, (int)pose - POSE_BUILD);
    }
}
