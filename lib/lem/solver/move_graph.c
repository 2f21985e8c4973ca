#include "lem/solver/move_graph.h"

#include <stdlib.h>

#include "base/memory.h"

enum { CELL_LIMIT = 48000, FAR = UINT16_MAX };

bool lem_move_graph_init(struct lem_move_graph *graph, const struct level *level,
                         struct error *error)
{
    graph->level = level;
    do {
        graph->shift++;
        graph->columns = ((level->map.width - 1) >> (graph->shift + 1)) + 1;
        graph->rows = ((level->map.height - 1) >> graph->shift) + 1;
    } while (graph->columns * graph->rows > CELL_LIMIT);
    graph->first = bt_allocate(graph_node_count(graph), sizeof *graph->first, error);
    return graph->first && lem_move_graph_add_edges(graph, error);
}

void lem_move_graph_clear(struct lem_move_graph *graph)
{
    for (size_t i = 0; i < COUNT_OF(graph->distances); i++)
        free(graph->distances[i]);
    free(graph->first);
    free(graph->edges);
}

struct bucket_queue { /* Dijkstra's queue, as a list of nodes for each cost. */
    uint16_t *costs;
    int heads[FAR], count;
    struct {
        int node, next;
    } entries[]; /* from 1: at most one for each node and each edge */
};

static void reach(struct bucket_queue *queue, int node, int cost)
{
    if (cost >= queue->costs[node])
        return;
    queue->costs[node] = (uint16_t)cost;
    queue->entries[++queue->count].node = node;
    queue->entries[queue->count].next = queue->heads[cost];
    queue->heads[cost] = queue->count;
}

static void reach_exits(const struct lem_move_graph *graph, struct bucket_queue *queue)
{
    const struct lem_map *map = &graph->level->map;
    for (size_t i = 0; i < map->zone_count && map->zones[i].kind == ZONE_EXIT; i++) {
        struct box box = map->zones[i].box;
        for (int x = (int)box.x; x < box.x + box.width; x = (x | ((2 << graph->shift) - 1)) + 1) {
            int last = graph_node(graph, x, (int)(box.y + box.height - 1), 1);
            for (int node = graph_node(graph, x, (int)box.y, -1); node <= last; node++)
                reach(queue, node, 0);
        }
    }
}

/* Returns the highest cost of a node that reaches an exit. */
static int dijkstra(const struct lem_move_graph *graph, const int *weights,
                    struct bucket_queue *queue)
{
    int highest = 0;
    for (int cost = 0, done = 0; done < queue->count; cost++) {
        for (int entry; (entry = queue->heads[cost]); done++) {
            int node = queue->entries[entry].node;
            queue->heads[cost] = queue->entries[entry].next;
            if (queue->costs[node] < cost)
                continue;
            highest = cost;
            for (int i = graph->first[node]; i; i = graph->edges[i].next) {
                const struct lem_edge *edge = &graph->edges[i];
                int weight = edge->cost * weights[edge->needs] / PLAIN_WEIGHT;
                reach(queue, edge->from, cost + weight);
            }
        }
    }
    return highest;
}

/* A node that reaches no exit is a little worse than the worst that does. */
bool lem_move_graph_search(const struct lem_move_graph *graph, const int weights[NEEDS_COUNT],
                           uint16_t *costs, struct error *error)
{
    size_t nodes = graph_node_count(graph), entries = 1 + nodes + graph->edge_count;
    struct bucket_queue *queue =
        bt_allocate(1, sizeof *queue + entries * sizeof *queue->entries, error);
    if (!queue)
        return false;
    queue->costs = costs;
    memset(costs, 0xFF, nodes * sizeof *costs);
    reach_exits(graph, queue);
    int worst = dijkstra(graph, weights, queue) + SKILL_COST;
    for (size_t i = 0; i < nodes; i++)
        costs[i] = (uint16_t)MIN(costs[i], worst);
    free(queue);
    return true;
}

const uint16_t *lem_move_graph_distances(struct lem_move_graph *graph, unsigned skills,
                                         struct error *error)
{
    uint16_t *known = graph->distances[skills];
    if (known)
        return known;
    int weights[NEEDS_COUNT];
    for (int need = 0; need < NEEDS_COUNT; need++)
        weights[need] = PLAIN_WEIGHT * (need >= SKILL_COUNT || skills >> need & 1 ? 1 : 3);
    uint16_t *costs = bt_allocate(graph_node_count(graph), sizeof *costs, error);
    if (costs && lem_move_graph_search(graph, weights, costs, error) &&
        atomic_compare_exchange_strong(&graph->distances[skills], &known, costs))
        return costs;
    free(costs);
    return known; /* from a thread that was quicker */
}
