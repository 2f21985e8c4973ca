/* The nodes, open list and closed list of the A* search for a relaxed plan (relaxed_plan.h). */
#ifndef BOARDTOOLS_LEM_SOLVER_RELAXED_STATE_H
#define BOARDTOOLS_LEM_SOLVER_RELAXED_STATE_H

#include <stdlib.h>

#include "base/random.h"
#include "lem/solver/move_graph.h"
#include "lem/solver/preferred_moves.h"

enum {
    RELAXED_NODES = 8192,
    RELAXED_SLOT_BITS = 13,
    RELAXED_BUCKETS = 2048,
    BUCKET_SHIFT = 4,
    NODE_SPACING = 8,             /* pixels between the nodes of a walk or a tunnel */
    REOPEN_GAIN = SKILL_COST / 5, /* A closed node is reopened for a path this much cheaper. */
    FAILURE_WEIGHT = 32,          /* of the distance left by a plan that fails, in sixteenths */
};

/* Where a lemming is when it takes a skill. From ON_BRIDGE on, that follows on from a job. */
enum lem_node_kind {
    ON_FLOOR,
    AT_LEDGE,
    AT_WALL,
    AT_BLOCKER,
    ON_BRIDGE,
    IN_TUNNEL,
    IN_MINE,
    IN_SHAFT,
    IN_CRATER,
    IN_PIT, /* just after starting to dig or mine */
    IN_FATAL_FALL,
};

struct lem_relaxed_step {
    int16_t x, y;
    int8_t facing;
    uint8_t skill, kind;
    bool reversed;        /* Another lemming has to do the job, from its far end. */
    int16_t end_x, end_y; /* that end */
};

struct lem_relaxed_query {
    const struct lem_world *world;
    const struct lem_move_graph *graph;
    const uint16_t *distances;                   /* the heuristic */
    int heuristic_weight;                        /* its weight, in sixteenths */
    int failure_cost;                            /* added to a plan that does not reach an exit */
    int node_limit;                              /* beyond those that preferred moves open */
    const struct lem_preferred_moves *preferred; /* may be NULL */
    struct lem_lemming start;
    int left[SKILL_COUNT], prices[SKILL_COUNT];
    bool for_crowd; /* Others may work from the far side, and latecomers must survive too. */
    const struct lem_relaxed_step *goal; /* a floor and a facing; NULL for any exit */
    struct random *noise;                /* varies the plan; may be NULL */
};

struct lem_relaxed_node {
    union {
        uint8_t left[SKILL_COUNT]; /* below 128 */
        uint64_t all_left;
    };
    int cost;
    int16_t x, y;
    int16_t parent, next; /* 0 for none; `next` is in the same bucket */
    int8_t facing;
    uint8_t kind;
    uint8_t abilities; /* a bit for each */
    uint8_t depth;     /* of the shaft above, which latecomers fall down */
    uint8_t preferred; /* skills that are tried as soon as it is opened, a bit each */
    /* The move from the parent: */
    uint8_t skill;
    bool reversed;
    int16_t end_x, end_y;
};

struct lem_relaxed_slot {
    uint64_t all_left;
    uint32_t key;
    uint16_t cost, search; /* It is empty unless `search` is the present one. */
};

struct lem_relaxed_planner { /* A zeroed one is ready. */
    struct lem_relaxed_query query;
    struct lem_relaxed_node best; /* at the goal, or else the most promising */
    int bound;                    /* what that costs */
    bool reached;
    int offset; /* of the nodes of a walk, in pixels */
    int count, lowest, highest;
    uint16_t search;
    int preferred_count, preferred_done;
    int16_t preferred[RELAXED_NODES]; /* the nodes that have preferred skills */
    int16_t buckets[RELAXED_BUCKETS];
    struct lem_relaxed_slot slots[1 << RELAXED_SLOT_BITS];
    struct lem_relaxed_node nodes[RELAXED_NODES]; /* from 1 */
};

/* Whether `a` has some of a skill that `b` has run out of. */
static inline bool has_skill_other_lacks(uint64_t a, uint64_t b)
{
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7Fu;
    return (a + low_bits) & ~(b + low_bits) & ~low_bits;
}

/* Says whether the node is new. A cell has room for two paths that ran out of different skills. */
static inline bool relaxed_close(struct lem_relaxed_planner *planner,
                                 const struct lem_relaxed_node *node)
{
    uint32_t column = (uint32_t)(node->x + planner->offset + LAYER_MARGIN) / NODE_SPACING;
    uint32_t row = (uint32_t)(node->y + LAYER_MARGIN) / (NODE_SPACING / 2);
    uint32_t key = column << 20 | row << 7 | (uint32_t)node->kind << 3 |
                   (uint32_t)node->abilities << 1 | (node->facing > 0);
    struct lem_relaxed_slot *slot =
        &planner->slots[key * 0x9E3779B1u >> (32 - RELAXED_SLOT_BITS) & ~1u];
    for (int second = 0; second <= 1; second++, slot++) {
        bool same = slot->key == key;
        if (slot->search != planner->search ||
            (same ? node->cost + REOPEN_GAIN < slot->cost : second)) {
            *slot = (struct lem_relaxed_slot){node->all_left, key, (uint16_t)node->cost,
                                              planner->search};
            return true;
        }
        if (same && !has_skill_other_lacks(node->all_left, slot->all_left))
            break;
    }
    return false;
}

static inline void relaxed_offer(struct lem_relaxed_planner *planner,
                                 const struct lem_relaxed_node *node, int penalty)
{
    if (node->cost + penalty < planner->bound) {
        planner->bound = node->cost + penalty;
        planner->best = *node;
        planner->reached = !penalty;
    }
}

static inline int relaxed_failure_penalty(const struct lem_relaxed_query *query, int distance)
{
    return distance * FAILURE_WEIGHT / 16 + query->failure_cost;
}

/* The heuristic. It also keeps track of the best node. */
static inline int relaxed_estimate(struct lem_relaxed_planner *planner,
                                   const struct lem_relaxed_node *node)
{
    const struct lem_relaxed_query *query = &planner->query;
    if (!query->goal) {
        int distance = query->distances[graph_node(query->graph, node->x, node->y, node->facing)];
        relaxed_offer(planner, node, relaxed_failure_penalty(query, distance));
        return distance;
    }
    int across = abs(node->x - query->goal->x), down = abs(node->y - query->goal->y);
    if (node->kind <= AT_LEDGE && MAX(across, down) <= NODE_SPACING &&
        node->facing == query->goal->facing)
        relaxed_offer(planner, node, 0);
    return across + 2 * down;
}

/* Opens a node where a skill could be given. False if there is no point in going on from it. */
static inline bool relaxed_open(struct lem_relaxed_planner *planner, struct lem_relaxed_node *node,
                                enum lem_node_kind kind)
{
    const struct lem_relaxed_query *query = &planner->query;
    node->kind = (uint8_t)kind;
    if (planner->count == RELAXED_NODES || node->cost >= planner->bound ||
        !relaxed_close(planner, node))
        return false;
    int estimate = relaxed_estimate(planner, node) * query->heuristic_weight / 16;
    int priority = node->cost + MAX(estimate, SKILL_COST / 2);
    if (query->noise)
        priority += (int)random_below(query->noise, SKILL_COST / 2);
    int bucket = MIN(priority >> BUCKET_SHIFT, RELAXED_BUCKETS - 1);
    struct lem_relaxed_node *stored = &planner->nodes[planner->count];
    *stored = *node;
    stored->preferred =
        query->preferred
            ? query->preferred->skills[preferred_slot(node->x, node->y, node->facing, kind)]
            : 0;
    if (stored->preferred)
        planner->preferred[planner->preferred_count++] = (int16_t)planner->count;
    stored->next = planner->buckets[bucket];
    planner->buckets[bucket] = (int16_t)planner->count++;
    planner->lowest = MIN(planner->lowest, bucket);
    planner->highest = MAX(planner->highest, bucket);
    return true;
}

#endif
