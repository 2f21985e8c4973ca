#include "lem/solver/relaxed_moves.h"

#include "lem/solver/relaxed_probe.h"

enum {
    REVERSED_COST = SKILL_COST * 3 / 2, /* for getting another lemming to the far end */
    LANDING_BRIDGES = 5,                /* the longest landing that is looked for */
    BASH_STROKE = 5,                    /* pixels */
    CRATER_DEPTH = BLAST_HEIGHT - 2,
    PIT_DEPTH = 5, /* enough to turn a builder, and little enough to walk out of */
};

/* `ahead` counts in the way that the lemming faces. */
static bool solid(const struct lem_relaxed_planner *planner, const struct lem_relaxed_node *at,
                  int ahead, int down)
{
    return world_solid(planner->query.world, at->x + ahead * at->facing, at->y + down);
}

static bool steel(const struct lem_relaxed_planner *planner, const struct lem_relaxed_node *at,
                  int ahead, int down)
{
    return world_steel(planner->query.world, at->x + ahead * at->facing, at->y + down);
}

static void move(struct lem_relaxed_node *at, int ahead, int down)
{
    at->x = (int16_t)(at->x + ahead * at->facing);
    at->y = (int16_t)(at->y + down);
}

static ALWAYS_INLINE bool advance(struct lem_relaxed_planner *planner, struct lem_relaxed_node *at,
                                  int ahead, int down)
{
    move(at, ahead, down);
    return relaxed_goes_on(planner, at);
}

static struct lem_relaxed_node turned(struct lem_relaxed_node at)
{
    at.facing = (int8_t)-at.facing;
    return at;
}

/* A job's own bridge or tunnel is not in the terrain, so the way back along it is a jump. */
static void walk_back_to(struct lem_relaxed_planner *planner, struct lem_relaxed_node at,
                         const struct lem_relaxed_node *start)
{
    at.x = start->x;
    at.y = start->y;
    if (start->kind < ON_BRIDGE)
        lem_relaxed_walk(planner, turned(at));
}

static void turn_builder(struct lem_relaxed_planner *planner, struct lem_relaxed_node at, int brick)
{
    struct lem_relaxed_node back = turned(at);
    if (brick > 1)
        relaxed_open(planner, &back, ON_BRIDGE);
    walk_back_to(planner, at, &planner->nodes[at.parent]);
}

static void end_bridge_at_wall(struct lem_relaxed_planner *planner, struct lem_relaxed_node at,
                               int brick)
{
    move(&at, -1, 0);
    turn_builder(planner, at, brick);
    move(&at, -solid(planner, &at, 0, -1), 0);
    if (is_wall(planner->query.world, at.x + at.facing, at.y) && !(at.abilities & CLIMBS))
        relaxed_open(planner, &at, AT_WALL);
    else if (advance(planner, &at, 1, 0))
        lem_relaxed_walk(planner, at);
}

static void build(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    if (at.y < BODY_HEIGHT)
        return;
    int plain = plain_bricks(probe_at(planner->query.world, &at));
    move(&at, 2 * plain, -plain);
    for (int brick = plain + 1; brick <= BRICKS; brick++) {
        if (!advance(planner, &at, 2, -1))
            return;
        if (solid(planner, &at, -1, -1) || solid(planner, &at, 0, -1)) {
            end_bridge_at_wall(planner, at, brick);
            return;
        }
        if (brick == BRICKS && !relaxed_open(planner, &at, ON_BRIDGE))
            return;
        if (brick < BRICKS && solid(planner, &at, 2, 1 - BODY_HEIGHT)) {
            turn_builder(planner, at, brick);
            break;
        }
    }
    for (int i = 0; i <= BRIDGE_OVERHANG && !solid(planner, &at, 0, 0); i++)
        if (!advance(planner, &at, 1, 0))
            return;
    lem_relaxed_walk(planner, at);
}

static bool has_more_to_bash(const struct lem_relaxed_planner *planner,
                             const struct lem_relaxed_node *at)
{
    for (int ahead = TUNNEL_LENGTH; ahead < TUNNEL_LENGTH + 4; ahead++)
        if (solid(planner, at, ahead, -STEP_HEIGHT))
            return true;
    return false;
}

static void leave_tunnel(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    for (int i = 1; i < TUNNEL_LENGTH && solid(planner, &at, 1, 0); i++)
        if (!advance(planner, &at, 1, 0))
            return;
    lem_relaxed_walk(planner, at);
}

/* Goes on for up to `most` pixels, and says how many; 0 if the tunnel ends. */
static int advance_tunnel(struct lem_relaxed_planner *planner, struct lem_relaxed_node *at,
                          int most)
{
    const struct lem_world *world = planner->query.world;
    int plain = plain_tunnel(probe_at(world, at), most);
    move(at, plain, 0);
    if (plain)
        return plain;
    uint64_t floor = layer_column(&world->solid, at->x + at->facing, at->y, 3);
    if (!advance(planner, at, 1, floor ? __builtin_ctzll(floor) : 0))
        return 0;
    if (!floor)
        lem_relaxed_walk(planner, *at);
    return floor != 0;
}

static void bash(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    enum { LOOK_GAP = 2 * BASH_STROKE }; /* between a basher's looks for more earth */
    const struct lem_layer *terrain = &planner->query.world->solid;
    if (!layer_column(terrain, at.x + at.facing, at.y - 7, 5) &&
        !layer_column(terrain, at.x + BASH_STROKE * at.facing, at.y - 7, 5))
        return;
    int length = 0;
    while (!steel(planner, &at, TUNNEL_LENGTH, -HEAD) && !steel(planner, &at, 1, -1)) {
        if (length % LOOK_GAP == 0 && !has_more_to_bash(planner, &at)) {
            leave_tunnel(planner, at);
            return;
        }
        int pixels = advance_tunnel(
            planner, &at, MIN(LOOK_GAP - length % LOOK_GAP, NODE_SPACING - length % NODE_SPACING));
        at.cost += (length + pixels) / 2 - length / 2;
        length += pixels;
        if (!pixels || (length % NODE_SPACING == 0 && !relaxed_open(planner, &at, IN_TUNNEL)))
            return;
    }
    at = turned(at);
    if (length)
        relaxed_open(planner, &at, IN_TUNNEL);
}

/* A builder who starts in a shallow pit turns at its side. That is no help to a crowd. */
static void offer_pit(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    if (!planner->query.for_crowd && at.left[SKILL_BUILDER] && solid(planner, &at, 0, 0) &&
        planner->nodes[at.parent].kind == ON_FLOOR)
        relaxed_open(planner, &at, IN_PIT);
}

static void turn_in_pit(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    walk_back_to(planner, at, &planner->nodes[planner->nodes[at.parent].parent]);
}

static void stop_on_steel(struct lem_relaxed_planner *planner, struct lem_relaxed_node at,
                          enum lem_node_kind kind)
{
    relaxed_open(planner, &at, kind);
    at = turned(at);
    relaxed_open(planner, &at, kind);
}

/* Says whether the mine goes on. */
static bool mine_stroke(struct lem_relaxed_planner *planner, struct lem_relaxed_node *at)
{
    at->cost += MINE_STROKE / 2;
    if (is_plain_mine_stroke(probe_at(planner->query.world, at))) {
        move(at, MINE_STROKE, MINE_STROKE / 2);
        return true;
    }
    for (int i = 0; i < MINE_STROKE; i++) {
        if (!advance(planner, at, 1, i < MINE_STROKE / 2))
            return false;
        if (!solid(planner, at, 0, 0)) {
            lem_relaxed_walk(planner, *at);
            return false;
        }
        if (steel(planner, at, 0, 0)) {
            stop_on_steel(planner, *at, IN_MINE);
            walk_back_to(planner, *at, &planner->nodes[at->parent]);
            return false;
        }
    }
    return true;
}

static void mine(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    if (steel(planner, &at, 0, 0) || steel(planner, &at, TUNNEL_LENGTH, -HEAD))
        return;
    for (int length = MINE_STROKE; mine_stroke(planner, &at); length += MINE_STROKE) {
        if (length == 2 * PIT_DEPTH + 2)
            offer_pit(planner, at);
        if (length % NODE_SPACING == 0 && !relaxed_open(planner, &at, IN_MINE))
            return;
    }
}

static void dig(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    if (steel(planner, &at, 0, 0))
        return;
    for (int depth = 0; !steel(planner, &at, 0, 0);) {
        int most = depth < PIT_DEPTH ? PIT_DEPTH - depth : NODE_SPACING - depth % NODE_SPACING;
        int rows = plain_shaft(probe_at(planner->query.world, &at), most);
        if (!rows && !solid(planner, &at, 0, 0) && !solid(planner, &at, -4, 0) &&
            !solid(planner, &at, 4, 0)) {
            lem_relaxed_walk(planner, at);
            return;
        }
        rows = MAX(rows, 1);
        depth += rows;
        at.cost += rows;
        at.depth = (uint8_t)MIN(at.depth + rows, UINT8_MAX);
        if (!advance(planner, &at, 0, rows) ||
            (depth % NODE_SPACING == 0 && !relaxed_open(planner, &at, IN_SHAFT)))
            return;
        if (depth == PIT_DEPTH)
            offer_pit(planner, at);
    }
    stop_on_steel(planner, at, IN_SHAFT);
}

static void bomb_floor(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    if (layer_column(&planner->query.world->map->steel, at.x, at.y, CRATER_DEPTH) ||
        !advance(planner, &at, 0, CRATER_DEPTH))
        return;
    if (solid(planner, &at, 0, 0))
        relaxed_open(planner, &at, IN_CRATER);
    else
        lem_relaxed_walk(planner, at);
}

static void bomb_wall(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    if (steel(planner, &at, 1, -3) || steel(planner, &at, BLAST_WIDTH - 1, -3) ||
        !advance(planner, &at, BLAST_WIDTH, 0))
        return;
    if (is_wall(planner->query.world, at.x + at.facing, at.y))
        relaxed_open(planner, &at, IN_CRATER);
    else
        lem_relaxed_walk(planner, at);
}

static void block(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    lem_relaxed_walk(planner, turned(at));
}

static void remove_blocker(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    if (advance(planner, &at, FIELD_FAR - 1, 0))
        lem_relaxed_walk(planner, at);
}

static void gain_ability(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    at.abilities |= (uint8_t)(1 << at.skill);
    lem_relaxed_walk(planner, at);
}

static void walk_from_far_end(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    at.end_x = at.x;
    at.end_y = at.y;
    if (relaxed_goes_on(planner, &at))
        lem_relaxed_walk(planner, at);
}

/* Up a ramp that another lemming mines from above. */
static void ascend_mine(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    for (int length = 0; advance(planner, &at, 1, -(length % 2)); length++) {
        at.cost++;
        if (steel(planner, &at, 0, -1))
            return;
        if (!solid(planner, &at, 0, -1)) {
            if (solid(planner, &at, 0, 0))
                walk_from_far_end(planner, at);
            return;
        }
    }
}

/* Whether nothing is in the way of a bridge from (x, y) to `length` pixels towards `side`. */
static bool has_room_for_bridge(const struct lem_world *world, int x, int y, int side, int length)
{
    for (int i = 4; i < length; i += 4)
        if (world_solid(world, x + side * i, y - i / 2 - 2) ||
            layer_get(&world->map->zoned, x + side * i, y - i / 2))
            return false;
    return true;
}

/* Looks on one side of a fatal fall for the nearest floor from which a bridge would break it. */
static void land_from_side(struct lem_relaxed_planner *planner, struct lem_relaxed_node at,
                           int side, int ground)
{
    const struct lem_world *world = planner->query.world;
    int nearest = NODE_SPACING - MIN(at.depth, NODE_SPACING);
    int rows = SAFE_DROP - nearest - MIN(MAX(at.depth, NODE_SPACING), 48) + 1;
    int most = MIN(at.left[SKILL_BUILDER] + 1, LANDING_BRIDGES);
    for (int across = 4; bridges_across(across) <= most; across += 4) {
        int x = at.x + side * across, y = at.y + nearest + across / 2;
        if (!box_contains(map_box(world->map), x, y))
            return;
        int count = MIN(rows, world->solid.height - y);
        uint64_t column = layer_column(&world->solid, x, y, count);
        uint64_t floors = column & ~(column << 1 | 1);
        if (column == (UINT64_C(1) << count) - 1)
            return;
        y += floors ? __builtin_ctzll(floors) : 0;
        if (!floors || y - across / 2 >= ground || !has_room_for_bridge(world, x, y, -side, across))
            continue;
        at.left[SKILL_BUILDER] -= (uint8_t)(bridges_across(across) - 1);
        at.cost += across * planner->query.prices[SKILL_BUILDER] / BRIDGE_LENGTH - SKILL_COST / 2;
        at.cost += side != at.facing ? SKILL_COST : 0;
        at.x = (int16_t)x;
        at.y = (int16_t)y;
        at.facing = (int8_t)side;
        walk_from_far_end(planner, at);
        return;
    }
}

/* Onto a bridge that another lemming builds, from a floor to one side or up from the ground. The
 * cost falls with every brick, so that a half-built landing counts as progress. */
static void land_on_bridge(struct lem_relaxed_planner *planner, struct lem_relaxed_node at)
{
    const struct lem_layer *terrain = &planner->query.world->solid;
    int ground = lem_layer_next_row(terrain, at.x, at.y, true);
    at.cost += at.depth > SAFE_DROP - BRICKS ? SHAFT_COST : 0;
    land_from_side(planner, at, -1, ground);
    land_from_side(planner, at, 1, ground);
    int excess = ground - at.y + at.depth - SAFE_DROP, more = (excess - 1) / BRICKS;
    if (ground == terrain->height || excess <= 0 || more > at.left[SKILL_BUILDER] ||
        !lem_relaxed_pass_zones(planner, &at, at.y, ground, false))
        return;
    at.left[SKILL_BUILDER] -= (uint8_t)more;
    at.cost += excess * planner->query.prices[SKILL_BUILDER] * 3 / (2 * BRICKS);
    at.end_x = (int16_t)(at.x + (BRIDGE_LENGTH - 4) * at.facing);
    at.end_y = at.y = (int16_t)ground;
    if (relaxed_goes_on(planner, &at))
        lem_relaxed_walk(planner, at);
}

#define FROM(kind) (1u << (kind))
#define WALKING (FROM(ON_FLOOR) | FROM(AT_LEDGE) | FROM(AT_WALL) | FROM(AT_BLOCKER))
#define BURIED (FROM(IN_TUNNEL) | FROM(IN_MINE) | FROM(IN_SHAFT) | FROM(IN_CRATER))

static const struct relaxed_move {
    void (*trace)(struct lem_relaxed_planner *planner, struct lem_relaxed_node at);
    unsigned kinds;
    uint8_t skill;
    bool reversed;
} moves[] = {
    {build, WALKING | FROM(ON_BRIDGE), .skill = SKILL_BUILDER},
    {bash, FROM(ON_FLOOR) | FROM(AT_WALL) | FROM(ON_BRIDGE) | (BURIED & ~FROM(IN_TUNNEL)),
     .skill = SKILL_BASHER},
    {mine, WALKING | (BURIED & ~FROM(IN_MINE)), .skill = SKILL_MINER},
    {dig, WALKING | (BURIED & ~FROM(IN_SHAFT)), .skill = SKILL_DIGGER},
    {bomb_floor, FROM(ON_FLOOR) | FROM(AT_WALL) | BURIED, .skill = SKILL_BOMBER},
    {bomb_wall, FROM(AT_WALL) | BURIED, .skill = SKILL_BOMBER},
    {block, FROM(ON_FLOOR) | FROM(AT_LEDGE), .skill = SKILL_BLOCKER},
    {turn_in_pit, FROM(IN_PIT), .skill = SKILL_BUILDER},
    {gain_ability, FROM(AT_WALL), .skill = SKILL_CLIMBER},
    {gain_ability, FROM(IN_FATAL_FALL), .skill = SKILL_FLOATER},
    {remove_blocker, FROM(AT_BLOCKER), .skill = SKILL_BOMBER},
    {remove_blocker, FROM(AT_BLOCKER), .skill = SKILL_MINER},
    {remove_blocker, FROM(AT_BLOCKER), .skill = SKILL_DIGGER},
    {ascend_mine, FROM(AT_WALL), .skill = SKILL_MINER, .reversed = true},
    {land_on_bridge, FROM(IN_FATAL_FALL), .skill = SKILL_BUILDER, .reversed = true},
};

void lem_relaxed_expand(struct lem_relaxed_planner *planner, int index, unsigned skills)
{
    const struct lem_relaxed_node *node = &planner->nodes[index];
#pragma GCC unroll 16 /* so that the rows are constants */
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        const struct relaxed_move *row = &moves[i];
        if (!(row->kinds & FROM(node->kind)) || !(skills >> row->skill & 1) ||
            !node->left[row->skill] || (row->reversed && !planner->query.for_crowd))
            continue;
        struct lem_relaxed_node next = *node;
        next.left[row->skill]--;
        next.cost += planner->query.prices[row->skill] + (row->reversed ? REVERSED_COST : 0);
        next.parent = (int16_t)index;
        next.skill = row->skill;
        next.reversed = row->reversed;
        if (next.cost < planner->bound)
            row->trace(planner, next);
    }
}
