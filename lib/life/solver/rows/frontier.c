#include "life/solver/rows/frontier.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"

struct life_row_node *life_row_nodes_add(struct life_row_nodes *nodes, int depth, int length,
                                         struct error *error)
{
    if (!RESERVE(nodes->at, nodes->capacity, nodes->count + 1, error))
        return NULL;
    struct life_row_node *node = &nodes->at[nodes->count];
    *node = (struct life_row_node){bt_allocate((size_t)length, sizeof *node->rows, error), depth,
                                   length};
    nodes->count += node->rows != NULL;
    return node->rows ? node : NULL;
}

void life_row_nodes_compact(struct life_row_nodes *nodes)
{
    size_t count = 0;
    for (size_t i = 0; i < nodes->count; i++)
        if (nodes->at[i].rows)
            nodes->at[count++] = nodes->at[i];
    nodes->count = count;
}

void life_row_nodes_clear(struct life_row_nodes *nodes)
{
    for (size_t i = 0; i < nodes->count; i++)
        free(nodes->at[i].rows);
    free(nodes->at);
    *nodes = (struct life_row_nodes){0};
}

static unsigned mirrored(unsigned row, int width)
{
    row = (row & 0x5555) << 1 | (row >> 1 & 0x5555);
    row = (row & 0x3333) << 2 | (row >> 2 & 0x3333);
    row = (row & 0x0F0F) << 4 | (row >> 4 & 0x0F0F);
    return (unsigned)__builtin_bswap16((uint16_t)row) >> (16 - width);
}

/* In groups, the rows that are linked depend on the place within the period. */
static int alignment(const struct life_row_order *order)
{
    return order->group > 1 ? order->period : 1;
}

static struct map_key fingerprint(const struct life_row_order *order,
                                  const struct life_row_node *node, uint64_t subperiods,
                                  int mirror_width)
{
    struct map_key key = {hash_mix(subperiods), (uint64_t)(node->depth % alignment(order))};
    for (int i = node->depth - order->window; i < node->depth;) {
        uint64_t four = 0;
        for (int end = MIN(i + 4, node->depth); i < end; i++) {
            unsigned row = i < 0 ? 0 : node->rows[i];
            four = four << 16 | (mirror_width ? mirrored(row, mirror_width) : row);
        }
        key = (struct map_key){hash_pair(key.first, four), hash_pair(four, ~key.second)};
    }
    return key;
}

/* Whether the node's state is that of one of its own ancestors, which may have been forgotten. */
static bool repeats_itself(const struct life_row_order *order, const struct life_row_node *node,
                           uint64_t subperiods)
{
    const life_row *rows = node->rows;
    int window = order->window, last = node->depth - 1;
    for (int end = node->depth - alignment(order); end >= window; end -= alignment(order))
        if (rows[end - 1] == rows[last] && memcmp(rows + end - window, rows + node->depth - window,
                                                  (size_t)window * sizeof *rows) == 0)
            return life_row_subperiods(order, rows, end) == subperiods;
    return false;
}

static bool has_ended(const struct life_row_order *order, const struct life_row_node *node)
{
    for (int i = node->depth - 1; i >= MAX(0, node->depth - order->window); i--)
        if (node->rows[i])
            return false;
    return true;
}

enum standing { NEW, NEEDLESS, SHIP };

static bool judge(struct life_row_states *states, const struct life_row_node *node,
                  enum standing *standing, struct error *error)
{
    const struct life_row_order *order = states->order;
    uint64_t subperiods = life_row_subperiods(order, node->rows, node->depth), ignored;
    if (has_ended(order, node)) {
        *standing = subperiods ? NEEDLESS : SHIP;
        return true;
    }
    struct map_key key = fingerprint(order, node, subperiods, 0);
    if (states->mirror_width) {
        struct map_key image = fingerprint(order, node, subperiods, states->mirror_width);
        key = image.first < key.first ? image : key;
    }
    *standing = NEEDLESS;
    if (bt_map_get(&states->seen, key, &ignored) || repeats_itself(order, node, subperiods))
        return true;
    *standing = NEW;
    if (states->seen.count >= states->limit)
        bt_map_clear(&states->seen);
    return bt_map_put(&states->seen, key, 0, error);
}

/* The child that the depth-first search is in goes on from the same place. */
static struct life_row_node *add_child(struct life_row_nodes *nodes,
                                       const struct life_row_node *parent, life_row row,
                                       struct error *error)
{
    int depth = parent->depth;
    bool inherits = parent->length > depth && parent->rows[depth] == row;
    struct life_row_node *child =
        life_row_nodes_add(nodes, depth + 1, inherits ? parent->length : depth + 1, error);
    if (child) {
        memcpy(child->rows, parent->rows, (size_t)(inherits ? parent->length : depth) * sizeof row);
        child->rows[depth] = row;
    }
    return child;
}

bool life_row_expand(struct life_row_states *states, const struct life_row_node *parent,
                     const uint64_t *children, size_t words, struct life_row_nodes *nodes,
                     bool *is_ship, struct error *error)
{
    *is_ship = false;
    for (size_t word = 0; word < words; word++)
        for (uint64_t rest = children[word]; rest && !*is_ship; rest &= rest - 1) {
            life_row row = (life_row)(word * 64 + (size_t)__builtin_ctzll(rest));
            struct life_row_node *child = add_child(nodes, parent, row, error);
            enum standing standing;
            if (!child || !judge(states, child, &standing, error))
                return false;
            *is_ship = standing == SHIP;
            if (standing == NEEDLESS)
                free(nodes->at[--nodes->count].rows);
        }
    return true;
}
