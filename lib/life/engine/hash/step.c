#include "life/engine/hash/step.h"

#include <assert.h>
#include <string.h>

#include "life/cells/quadtree.h"

enum { WINDOW_LEVEL = HASH_LEAF_LEVEL + 1, SMALLEST_ROOT = LEAF_LEVEL + 1 };

/* In the unit of engine.h, beside the kernel's own. */
enum { SQUARE_COST = 200, WINDOW_COST = 50 };

static bool advance_squares(struct hash_step *step, int level, uint64_t generations,
                            const square_id *squares, size_t count, square_id *results);

static uint64_t full_step(int level)
{
    unsigned shift = (unsigned)level - 2;
    return shift < 64 ? UINT64_C(1) << shift : UINT64_MAX;
}

static bool find_keys(struct hash_step *step, const struct node_key *keys, size_t count,
                      square_id *ids)
{
    if (!life_store_make_room(step->store, count))
        return false;
    life_store_find_nodes(step->store, keys, count, ids);
    return true;
}

static bool solve_windows(struct hash_step *step, int generations, const square_id *squares,
                          size_t count, square_id *results)
{
    const struct hash_leaf *quarters[4 * LEAF_BATCH];
    struct hash_leaf middles[LEAF_BATCH];
    if (!life_store_make_room(step->store, count))
        return false;
    for (size_t i = 0; i < 4 * count; i++) {
        quarters[i] = store_leaf(step->store, store_quarters(step->store, squares[i / 4])[i % 4]);
        __builtin_prefetch(quarters[i]);
    }
    struct steps steps = {step->circuit, step->parity, generations};
    step->circuit->kernel->step_leaves(steps, quarters, count, middles);
    life_store_find_leaves(step->store, middles, count, results);
    step->cost += count * (WINDOW_COST + (uint64_t)generations * step->circuit->cost);
    return true;
}

static struct node_key middle_of(const struct node_store *store, square_id square)
{
    struct node_key middle;
    for (int i = NW; i <= SE; i++)
        middle.of[i] = store_quarters(store, store_quarters(store, square)[i])[SE - i];
    return middle;
}

static bool find_middles(struct hash_step *step, const square_id *squares, size_t count,
                         square_id *middles)
{
    struct node_key keys[LEAF_BATCH];
    for (size_t i = 0; i < count; i++)
        keys[i] = middle_of(step->store, squares[i]);
    return find_keys(step, keys, count, middles);
}

/* The 3x3 of each square, in reading order. The corners are its quarters, and need no search. */
static bool find_nines(struct hash_step *step, const square_id *squares, size_t count,
                       square_id *nines)
{
    const struct node_store *store = step->store;
    assert(count > 0);
    struct node_key keys[5 * LEAF_BATCH], *key = keys;
    square_id found[5 * LEAF_BATCH];
    for (size_t i = 0; i < count; i++) {
        const square_id *of = store_quarters(store, squares[i]);
        const square_id *nw = store_quarters(store, of[NW]), *ne = store_quarters(store, of[NE]);
        const square_id *sw = store_quarters(store, of[SW]), *se = store_quarters(store, of[SE]);
        *key++ = (struct node_key){{nw[NE], ne[NW], nw[SE], ne[SW]}};
        *key++ = (struct node_key){{nw[SW], nw[SE], sw[NW], sw[NE]}};
        *key++ = (struct node_key){{nw[SE], ne[SW], sw[NE], se[NW]}};
        *key++ = (struct node_key){{ne[SW], ne[SE], se[NW], se[NE]}};
        *key++ = (struct node_key){{sw[NE], se[NW], sw[SE], se[SW]}};
    }
    if (!find_keys(step, keys, 5 * count, found))
        return false;
    for (size_t i = 0; i < count; i++) {
        const square_id *of = store_quarters(store, squares[i]), *at = found + 5 * i;
        square_id nine[9] = {of[NW], at[0], of[NE], at[1], at[2], at[3], of[SW], at[4], of[SE]};
        memcpy(nines + 9 * i, nine, sizeof nine);
    }
    return true;
}

/* The 2x2 overlapping squares that each 3x3 makes up. */
static bool find_fours(struct hash_step *step, const square_id *nines, size_t count,
                       square_id *fours)
{
    struct node_key keys[4 * LEAF_BATCH], *key = keys;
    for (const square_id *at = nines; at < nines + 9 * count; at += 9) {
        *key++ = (struct node_key){{at[0], at[1], at[3], at[4]}};
        *key++ = (struct node_key){{at[1], at[2], at[4], at[5]}};
        *key++ = (struct node_key){{at[3], at[4], at[6], at[7]}};
        *key++ = (struct node_key){{at[4], at[5], at[7], at[8]}};
    }
    return find_keys(step, keys, 4 * count, fours);
}

static bool solve_squares(struct hash_step *step, int level, uint64_t generations,
                          const square_id *squares, size_t count, square_id *results)
{
    if (step->cost >= step->most_cost)
        return false;
    if (level == WINDOW_LEVEL)
        return solve_windows(step, (int)generations, squares, count, results);
    if (!generations)
        return find_middles(step, squares, count, results);

    uint64_t half = full_step(level - 1), first = generations >= half ? half : 0;
    square_id parts[9 * LEAF_BATCH], nines[9 * LEAF_BATCH];
    union {
        square_id ids[4 * LEAF_BATCH];
        struct node_key keys[LEAF_BATCH];
    } fours;
    size_t held_before = step->held_count;
    if (!find_nines(step, squares, count, parts) ||
        !advance_squares(step, level - 1, first, parts, 9 * count, nines) ||
        !find_fours(step, nines, count, parts) ||
        !advance_squares(step, level - 1, generations - first, parts, 4 * count, fours.ids) ||
        !find_keys(step, fours.keys, count, results))
        return false;
    step->held_count = held_before;
    step->cost += count * SQUARE_COST;
    return true;
}

/* Gives the nodes their results, or on failure UNKNOWN again. */
static bool solve_entries(struct hash_step *step, int level, uint64_t generations,
                          const square_id *ids, size_t count)
{
    struct hash_node *nodes = step->store->nodes;
    square_id squares[LEAF_BATCH], results[LEAF_BATCH];
    for (size_t i = 0; i < count; i++) {
        squares[i] = generations < full_step(level) ? nodes[ids[i]].key.of[0] : ids[i];
        for (int quarter = NW; level > WINDOW_LEVEL && quarter <= SE; quarter++)
            __builtin_prefetch(&nodes[nodes[squares[i]].key.of[quarter]]);
    }
    bool solved = solve_squares(step, level, generations, squares, count, results);
    for (size_t i = 0; i < count; i++)
        nodes[ids[i]].result = solved ? results[i] : UNKNOWN;
    return solved;
}

static bool find_short_steps(struct hash_step *step, uint64_t generations, const square_id *squares,
                             size_t count, square_id *short_steps)
{
    struct node_key keys[STORE_BATCH];
    struct node_key short_step = {
        {0, (uint32_t)generations, (uint32_t)(generations >> 32), SHORT_STEP + step->parity}};
    for (size_t i = 0; i < count; i++) {
        short_step.of[0] = squares[i];
        keys[i] = squares[i] ? short_step : (struct node_key){{0}};
    }
    return find_keys(step, keys, count, short_steps);
}

/* Leaves the nodes that have the results among those held. */
static bool advance_squares(struct hash_step *step, int level, uint64_t generations,
                            const square_id *squares, size_t count, square_id *results)
{
    struct hash_node *nodes = step->store->nodes;
    square_id *ids = step->held + step->held_count;
    if (generations == full_step(level))
        memcpy(ids, squares, count * sizeof *ids);
    else if (!find_short_steps(step, generations, squares, count, ids))
        return false;
    step->held_count += count;

    square_id batch[LEAF_BATCH];
    for (size_t i = 0; i < count;) {
        size_t batched = 0;
        for (; i < count && batched < step->batch; i++) {
            square_id *result = &nodes[ids[i]].result;
            bool unknown = *result == UNKNOWN;
            batch[batched] = ids[i];
            batched += unknown;
            *result -= unknown; /* so that a repeat of it stays out of the batch */
        }
        if (batched && !solve_entries(step, level, generations, batch, batched))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        results[i] = nodes[ids[i]].result;
    return true;
}

static struct hash_tree widened(struct node_store *store, struct hash_tree tree)
{
    struct node_key quarters[4] = {{{0}}}, whole;
    for (int i = NW; i <= SE; i++)
        quarters[i].of[SE - i] = store_quarters(store, tree.root)[i];
    life_store_find_nodes(store, quarters, 4, whole.of);
    return (struct hash_tree){life_store_find_node(store, whole), tree.level + 1};
}

static bool has_empty_rim(const struct node_store *store, square_id square)
{
    for (int i = NW; i <= SE; i++)
        for (int j = NW; j <= SE; j++)
            if (j != SE - i && store_quarters(store, store_quarters(store, square)[i])[j])
                return false;
    return true;
}

static struct hash_tree narrowed(struct node_store *store, struct hash_tree tree)
{
    while (tree.level > SMALLEST_ROOT && has_empty_rim(store, tree.root))
        tree = (struct hash_tree){life_store_find_node(store, middle_of(store, tree.root)),
                                  tree.level - 1};
    return tree;
}

enum step_outcome life_hash_step(struct hash_step *step, struct hash_tree *tree,
                                 uint64_t generations)
{
    struct node_store *store = step->store;
    step->held[0] = tree->root;
    step->held_count = 1;
    if (!life_store_make_room(store, (size_t)5 * STEP_LEVELS))
        return STEP_NO_ROOM;
    /* The result must have room for whatever spreads at the speed of light. */
    struct hash_tree wide = widened(store, widened(store, *tree));
    while (full_step(wide.level - 1) < generations)
        wide = widened(store, wide);
    square_id result;
    if (!advance_squares(step, wide.level, generations, &wide.root, 1, &result))
        return step->cost >= step->most_cost ? STEP_PAUSED : STEP_NO_ROOM;
    if (!life_store_make_room(store, STEP_LEVELS))
        return STEP_NO_ROOM;
    *tree = narrowed(store, (struct hash_tree){result, wide.level - 1});
    return STEP_DONE;
}
