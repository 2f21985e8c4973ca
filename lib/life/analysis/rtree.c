#include "life/analysis/rtree.h"

#include <stdlib.h>

#include "base/memory.h"

/* A few items are quicker to search as they come than to sort. */
enum { LEAF_ITEMS = 8, UNSORTED_ITEMS = 256 };

bool life_rtree_add(struct life_rtree *tree, struct life_rectangle rectangle, int128 band,
                    size_t id, struct error *error)
{
    if (!RESERVE(tree->items, tree->capacity, tree->count + 1, error))
        return false;
    tree->items[tree->count++] = (struct life_rtree_item){rectangle, band, id};
    return true;
}

static int compare_items(const void *first, const void *second)
{
    const struct life_rtree_item *a = first, *b = second;
    if (a->band != b->band)
        return a->band < b->band ? -1 : 1;
    if (a->rectangle.low[1] != b->rectangle.low[1])
        return a->rectangle.low[1] < b->rectangle.low[1] ? -1 : 1;
    return a->id < b->id ? -1 : 1;
}

static struct life_rectangle around(struct life_rectangle a, struct life_rectangle b)
{
    return (struct life_rectangle){{MIN(a.low[0], b.low[0]), MIN(a.low[1], b.low[1])},
                                   {MAX(a.high[0], b.high[0]), MAX(a.high[1], b.high[1])}};
}

static struct life_rectangle bound(struct life_rtree *tree, size_t node, size_t first, size_t count)
{
    struct life_rectangle all = tree->items[first].rectangle;
    if (count > LEAF_ITEMS)
        all = around(bound(tree, 2 * node, first, count / 2),
                     bound(tree, 2 * node + 1, first + count / 2, count - count / 2));
    else
        for (size_t i = 1; i < count; i++)
            all = around(all, tree->items[first + i].rectangle);
    return tree->nodes[node] = all;
}

bool life_rtree_pack(struct life_rtree *tree, struct error *error)
{
    if (tree->count <= LEAF_ITEMS)
        return true;
    if (!RESERVE(tree->nodes, tree->node_capacity, 4 * (tree->count / LEAF_ITEMS + 1), error))
        return false;
    if (tree->count > UNSORTED_ITEMS)
        qsort(tree->items, tree->count, sizeof *tree->items, compare_items);
    bound(tree, 1, 0, tree->count);
    return true;
}

void life_rtree_clear(struct life_rtree *tree)
{
    free(tree->items);
    free(tree->nodes);
    *tree = (struct life_rtree){0};
}

static bool overlap(const struct life_rectangle *a, const struct life_rectangle *b)
{
    return (a->low[0] <= b->high[0]) & (b->low[0] <= a->high[0]) && a->low[1] <= b->high[1] &&
           b->low[1] <= a->high[1];
}

struct rtree_search {
    const struct life_rtree *tree;
    const struct life_rectangle *query;
    life_rtree_visitor *visit;
    void *context;
};

static void descend(const struct rtree_search *search, size_t node, size_t first, size_t count)
{
    if (node > 1 && !overlap(&search->tree->nodes[node], search->query))
        return;
    if (count > LEAF_ITEMS) {
        descend(search, 2 * node, first, count / 2);
        descend(search, 2 * node + 1, first + count / 2, count - count / 2);
        return;
    }
    for (size_t i = first; i < first + count; i++)
        if (overlap(&search->tree->items[i].rectangle, search->query))
            search->visit(search->context, search->tree->items[i].id);
}

void life_rtree_search(const struct life_rtree *tree, const struct life_rectangle *query,
                       life_rtree_visitor *visit, void *context)
{
    descend(&(struct rtree_search){tree, query, visit, context}, 1, 0, tree->count);
}
