/* Distance maps: an estimate of the cost from any place on the untouched map to an exit.
 *
 * The map is cut into cells twice as wide as high, the slope of bridges and mines. A node is a
 * cell and a facing. Edges are walks, climbs and falls as the simulator does them, and rough
 * models of each job. Dijkstra's algorithm from the exits gives a distance map for a set of
 * skills. It only guides the search, and proves nothing. */
#ifndef BOARDTOOLS_LEM_SOLVER_MOVE_GRAPH_H
#define BOARDTOOLS_LEM_SOLVER_MOVE_GRAPH_H

#include "lem/sim/constants.h"
#include "lem/sim/lemming.h"

enum { SKILL_COST = 256 }; /* All costs in the solver are on this scale. */

enum { SAFE_DROP = FALL_SPEED * (SAFE_FALL_FRAMES + 1) };

enum { NEEDS_NOTHING = SKILL_COUNT, NEEDS_SOME_WORK, NEEDS_COUNT };
enum { PLAIN_WEIGHT = 4 }; /* An edge's cost is multiplied by a weight, and divided by this. */

struct lem_edge {
    int from, next; /* `next` leads to the same node; 0 ends the list */
    uint16_t cost;
    uint8_t needs; /* a skill, NEEDS_NOTHING or NEEDS_SOME_WORK */
};

struct lem_move_graph {
    const struct level *level;
    int shift; /* A cell is 1 << shift high. */
    int columns, rows;
    int *first; /* for each node: an edge that leads to it */
    struct lem_edge *edges;
    size_t edge_count, edge_capacity;
    _Atomic(uint16_t *) distances[1 << SKILL_COUNT]; /* each worked out when first asked for */
};

/* Fills in a zeroed graph, which the caller must clear, also on failure. Borrows `level`. */
bool lem_move_graph_init(struct lem_move_graph *graph, const struct level *level,
                         struct error *error);
void lem_move_graph_clear(struct lem_move_graph *graph);

/* Fills in a distance for each node, with a weight for each need. */
bool lem_move_graph_search(const struct lem_move_graph *graph, const int weights[NEEDS_COUNT],
                           uint16_t *costs, struct error *error);
/* For a set of `skills`, a bit each; the level's others cost extra. Any thread may ask. The graph
 * owns the result; NULL on failure. */
const uint16_t *lem_move_graph_distances(struct lem_move_graph *graph, unsigned skills,
                                         struct error *error);

/* A point off the map counts as the nearest on it. */
static inline int graph_node(const struct lem_move_graph *graph, int x, int y, int facing)
{
    int column = MIN(MAX(x, 0) >> (graph->shift + 1), graph->columns - 1);
    int row = MIN(MAX(y, 0) >> graph->shift, graph->rows - 1);
    return 2 * (column * graph->rows + row) + (facing > 0);
}

static inline int graph_node_of(const struct lem_move_graph *graph,
                                const struct lem_lemming *lemming)
{
    return graph_node(graph, lemming->x, lemming->y, lemming->facing);
}

static inline size_t graph_node_count(const struct lem_move_graph *graph)
{
    return 2 * (size_t)graph->columns * (size_t)graph->rows;
}

/* For lem_move_graph_init. */
bool lem_move_graph_add_edges(struct lem_move_graph *graph, struct error *error);

#endif
