/* Builds the edges of the move graph. */
#include <limits.h>

#include "base/memory.h"
#include "lem/solver/move_graph.h"

enum { TURN_COST = SKILL_COST, ASCENT_COST = 3 * SKILL_COST };

struct edge_builder {
    struct lem_move_graph *graph;
    struct lem_world world;
    int width, height; /* of a cell */
    bool failed;
    struct error *error;
};

static void add_edge(struct edge_builder *builder, int from, int to, int skill, int cost)
{
    struct lem_move_graph *graph = builder->graph;
    if (builder->failed || from == to || (skill < SKILL_COUNT && !graph->level->skills[skill]))
        return;
    struct lem_edge edge = {from, graph->first[to], (uint16_t)MIN(cost, UINT16_MAX),
                            (uint8_t)skill};
    const struct lem_edge *latest = edge.next ? &graph->edges[edge.next] : NULL;
    if (latest && latest->from == from && latest->needs == edge.needs && latest->cost <= cost)
        return;
    size_t index = ++graph->edge_count;
    builder->failed = !RESERVE(graph->edges, graph->edge_capacity, index + 1, builder->error);
    if (builder->failed)
        return;
    graph->edges[index] = edge;
    graph->first[to] = (int)index;
}

/* A fall that kills needs a floater, or some work to shorten it. */
static void add_drop(struct edge_builder *builder, int from, int to, int height)
{
    if (height <= SAFE_DROP) {
        add_edge(builder, from, to, NEEDS_NOTHING, 1);
        return;
    }
    add_edge(builder, from, to, SKILL_FLOATER, SKILL_COST / 2);
    add_edge(builder, from, to, NEEDS_SOME_WORK,
             2 * SKILL_COST + (height - SAFE_DROP) * SKILL_COST / BRICKS);
}

/* Follows a walker until it turns, or walks in another place. Says whether it turned. */
static bool add_walk(struct edge_builder *builder, struct lem_lemming lemming)
{
    const struct lem_lemming start = lemming;
    int from = graph_node_of(builder->graph, &start), to;
    do {
        lem_lemming_update(&lemming, &builder->world);
        to = graph_node_of(builder->graph, &lemming);
    } while (!lemming.fate && (lemming.state != STATE_WALK || to == from) &&
             lemming.facing == start.facing);
    bool on_trap = !lemming.fate && layer_get(&builder->world.map->zoned, lemming.x, lemming.y);
    if (lemming.fate == FATE_SPLAT && !lemming.climber)
        add_drop(builder, from, to, lemming.y - start.y);
    else if (lemming.fate <= FATE_SAVED && lemming.climber)
        add_edge(builder, from, to, SKILL_CLIMBER, SKILL_COST / 2);
    else if (lemming.fate <= FATE_SAVED)
        add_edge(builder, from, to, NEEDS_NOTHING, on_trap ? SKILL_COST : builder->width);
    return lemming.facing != start.facing;
}

/* From the first floor in each cell of a column of pixels. */
static void add_walks(struct edge_builder *builder, int x)
{
    const struct lem_layer *solid = &builder->world.solid;
    for (int y = 0; y < solid->height; y |= builder->height - 1) {
        y = lem_layer_next_row(solid, x, lem_layer_next_row(solid, x, y, false), true);
        for (int8_t facing = -1; y < solid->height && facing <= 1; facing += 2) {
            struct lem_lemming walker = {.x = (int16_t)x, .y = (int16_t)y, .facing = facing};
            if (add_walk(builder, walker) && builder->graph->level->skills[SKILL_CLIMBER]) {
                walker.climber = true;
                add_walk(builder, walker);
            }
        }
    }
}

static bool any_in(const struct lem_layer *layer, int x, int other_x, int top, int bottom)
{
    for (int column = MIN(x, other_x); column <= MAX(x, other_x); column++)
        if (column >= 0 && column < layer->width &&
            layer_column(layer, column, top, MIN(bottom - top + 1, LAYER_WINDOW)))
            return true;
    return false;
}

static bool is_deadly(const struct edge_builder *builder, int x, int y)
{
    const struct lem_map *map = builder->world.map;
    if (!box_contains(map_box(map), x, y))
        return true;
    if (!layer_get(&map->zoned, x, y))
        return false;
    for (size_t i = 0; i < map->zone_count && map->zones[i].kind == ZONE_EXIT; i++)
        if (box_contains(map->zones[i].box, x, y))
            return false;
    return true;
}

/* From (x, y) to the next cell `across` and `down`. A job costs most at its start. */
static void add_cut(struct edge_builder *builder, int x, int y, int facing, enum skill skill,
                    int across, int down)
{
    const struct lem_world *world = &builder->world;
    int from = graph_node(builder->graph, x, y, facing);
    int to_x = x + facing * across * builder->width, to_y = y + down * builder->height;
    /* A tunnel's floor may be anywhere in its cell, and may be of steel. */
    int bottom = to_y - (down ? 1 : builder->height),
        top = across ? MIN(y - STEP_HEIGHT, bottom) : y - 1;
    if (is_deadly(builder, to_x, to_y) || any_in(&world->map->steel, x, to_x, top, bottom) ||
        !any_in(&world->solid, x, to_x, top, bottom))
        return;
    int length = across ? builder->width : builder->height;
    bool under_way = world_solid(world, x, y - builder->height) && world_solid(world, x, y - 1);
    int cost = skill == SKILL_BOMBER ? length * SKILL_COST / BLAST_WIDTH
                                     : 2 * length + (under_way ? 0 : SKILL_COST);
    add_edge(builder, from, graph_node(builder->graph, to_x, to_y, facing), skill, cost);
}

/* Up a ramp that another lemming mines from above. */
static void add_ascent(struct edge_builder *builder, int x, int y, int facing)
{
    const struct lem_world *world = &builder->world;
    int to_x = x + facing * builder->width, to_y = y - builder->height;
    if (!builder->graph->level->skills[SKILL_MINER] || is_deadly(builder, to_x, to_y) ||
        !world_solid(world, to_x, to_y) || any_in(&world->map->steel, x, to_x, to_y - 2, to_y - 1))
        return;
    int cost = 3 * builder->width + (world_solid(world, x, to_y) ? 0 : ASCENT_COST);
    add_edge(builder, graph_node(builder->graph, x, y, facing),
             graph_node(builder->graph, to_x, to_y, facing), NEEDS_SOME_WORK, cost);
}

static void add_fall(struct edge_builder *builder, int x, int y, int facing)
{
    const struct lem_map *map = builder->world.map;
    int from = graph_node(builder->graph, x, y, facing);
    int floor = lem_layer_next_row(&map->solid, x, y, true);
    if (floor < map->height &&
        !is_deadly(builder, x, MIN(floor, lem_layer_next_row(&map->zoned, x, y, true))))
        add_drop(builder, from, graph_node(builder->graph, x, floor, facing), floor - y);
}

/* (x, y) is in the middle of a cell's last row. */
static void add_jobs(struct edge_builder *builder, int x, int y, int facing)
{
    const struct lem_world *world = &builder->world;
    int from = graph_node(builder->graph, x, y, facing);
    int ahead = x + facing * builder->width, above = y - builder->height;
    add_edge(builder, from, from ^ 1, NEEDS_SOME_WORK, TURN_COST);
    if (!world_solid(world, x, y))
        add_fall(builder, x, y, facing);
    if (!is_deadly(builder, ahead, above) &&
        !any_in(&world->solid, x + facing, ahead, above - 2, above - 1))
        add_edge(builder, from, graph_node(builder->graph, ahead, above, facing), SKILL_BUILDER,
                 builder->height * SKILL_COST / BRICKS +
                     (world_solid(world, x, y) ? SKILL_COST / 2 : 0));
    add_cut(builder, x, y, facing, SKILL_BASHER, 1, 0);
    add_cut(builder, x, y, facing, SKILL_MINER, 1, 1);
    add_ascent(builder, x, y, facing);
    add_cut(builder, x, y, facing, SKILL_DIGGER, 0, 1);
    add_cut(builder, x, y, facing, SKILL_BOMBER, 1, 0);
    add_cut(builder, x, y, facing, SKILL_BOMBER, 0, 1);
}

bool lem_move_graph_add_edges(struct lem_move_graph *graph, struct error *error)
{
    const struct lem_map *map = &graph->level->map;
    struct edge_builder builder = {
        .graph = graph, .width = 2 << graph->shift, .height = 1 << graph->shift, .error = error};
    builder.failed = !lem_world_init(&builder.world, map, error);
    for (size_t i = 0; !builder.failed && i < map->zone_count; i++)
        if (map->zones[i].busy_frames) /* A crowd can get past. */
            builder.world.ready_at[i] = INT_MAX;
    for (int x = 0; !builder.failed && x < map->width; x += builder.width / 4)
        add_walks(&builder, x);
    for (int x = builder.width / 2; !builder.failed && x < map->width; x += builder.width) {
        for (int y = builder.height - 1; y < map->height; y += builder.height) {
            add_jobs(&builder, x, y, -1);
            add_jobs(&builder, x, y, 1);
        }
    }
    lem_world_clear(&builder.world);
    return !builder.failed;
}
