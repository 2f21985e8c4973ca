#include "life/engine/hash/leap.h"

#include <assert.h>
#include <string.h>

#include "life/cells/quadtree.h"

enum { WINDOW_LEVEL = PATCH_LEVEL + 1, SMALLEST_ROOT = LEAF_LEVEL + 1 };

/* In the unit of engine.h, beside the kernel's own. */
enum { SQUARE_EFFORT = 200, WINDOW_EFFORT = 50 };

static bool advance_squares(struct leap *leap, int level, uint64_t generations,
                            const square_id *squares, size_t count, square_id *results);

static uint64_t full_step(int level)
{
    unsigned shift = (unsigned)level - 2;
    return shift < 64 ? UINT64_C(1) << shift : UINT64_MAX;
}

static bool find_keys(struct leap *leap, const struct key *keys, size_t count, square_id *ids)
{
    if (!life_forest_make_room(leap->forest, count))
        return false;
    life_forest_find_keys(leap->forest, keys, count, ids);
    return true;
}

static bool solve_windows(struct leap *leap, int generations, const square_id *squares,
                          size_t count, square_id *results)
{
    const struct patch *quarters[4 * PATCH_BATCH];
    struct patch middles[PATCH_BATCH];
    if (!life_forest_make_room(leap->forest, count))
        return false;
    for (size_t i = 0; i < 4 * count; i++) {
        quarters[i] =
            forest_patch(leap->forest, forest_quarters(leap->forest, squares[i / 4])[i % 4]);
        __builtin_prefetch(quarters[i]);
    }
    struct stride stride = {leap->circuit, leap->parity, generations};
    leap->circuit->kernel->step_patches(stride, quarters, count, middles);
    life_forest_find_patches(leap->forest, middles, count, results);
    leap->effort += count * (WINDOW_EFFORT + (uint64_t)generations * leap->circuit->effort);
    return true;
}

static struct key middle_of(const struct forest *forest, square_id square)
{
    struct key middle;
    for (int i = NW; i <= SE; i++)
        middle.of[i] = forest_quarters(forest, forest_quarters(forest, square)[i])[SE - i];
    return middle;
}

static bool find_middles(struct leap *leap, const square_id *squares, size_t count,
                         square_id *middles)
{
    struct key keys[PATCH_BATCH];
    for (size_t i = 0; i < count; i++)
        keys[i] = middle_of(leap->forest, squares[i]);
    return find_keys(leap, keys, count, middles);
}

/* The 3x3 of each square, in reading order. The corners are its quarters, and need no search. */
static bool find_nines(struct leap *leap, const square_id *squares, size_t count, square_id *nines)
{
    const struct forest *forest = leap->forest;
    assert(count > 0);
    struct key keys[5 * PATCH_BATCH], *key = keys;
    square_id found[5 * PATCH_BATCH];
    for (size_t i = 0; i < count; i++) {
        const square_id *of = forest_quarters(forest, squares[i]);
        const square_id *nw = forest_quarters(forest, of[NW]),
                        *ne = forest_quarters(forest, of[NE]);
        const square_id *sw = forest_quarters(forest, of[SW]),
                        *se = forest_quarters(forest, of[SE]);
        *key++ = (struct key){{nw[NE], ne[NW], nw[SE], ne[SW]}};
        *key++ = (struct key){{nw[SW], nw[SE], sw[NW], sw[NE]}};
        *key++ = (struct key){{nw[SE], ne[SW], sw[NE], se[NW]}};
        *key++ = (struct key){{ne[SW], ne[SE], se[NW], se[NE]}};
        *key++ = (struct key){{sw[NE], se[NW], sw[SE], se[SW]}};
    }
    if (!find_keys(leap, keys, 5 * count, found))
        return false;
    for (size_t i = 0; i < count; i++) {
        const square_id *of = forest_quarters(forest, squares[i]), *at = found + 5 * i;
        square_id nine[9] = {of[NW], at[0], of[NE], at[1], at[2], at[3], of[SW], at[4], of[SE]};
        memcpy(nines + 9 * i, nine, sizeof nine);
    }
    return true;
}

/* The 2x2 overlapping squares that each 3x3 makes up. */
static bool find_fours(struct leap *leap, const square_id *nines, size_t count, square_id *fours)
{
    struct key keys[4 * PATCH_BATCH], *key = keys;
    for (const square_id *at = nines; at < nines + 9 * count; at += 9) {
        *key++ = (struct key){{at[0], at[1], at[3], at[4]}};
        *key++ = (struct key){{at[1], at[2], at[4], at[5]}};
        *key++ = (struct key){{at[3], at[4], at[6], at[7]}};
        *key++ = (struct key){{at[4], at[5], at[7], at[8]}};
    }
    return find_keys(leap, keys, 4 * count, fours);
}

static bool solve_squares(struct leap *leap, int level, uint64_t generations,
                          const square_id *squares, size_t count, square_id *results)
{
    if (leap->effort >= leap->most_effort)
        return false;
    if (level == WINDOW_LEVEL)
        return solve_windows(leap, (int)generations, squares, count, results);
    if (!generations)
        return find_middles(leap, squares, count, results);

    uint64_t half = full_step(level - 1), first = generations >= half ? half : 0;
    square_id parts[9 * PATCH_BATCH], nines[9 * PATCH_BATCH];
    union {
        square_id ids[4 * PATCH_BATCH];
        struct key keys[PATCH_BATCH];
    } fours;
    size_t held_before = leap->held_count;
    if (!find_nines(leap, squares, count, parts) ||
        !advance_squares(leap, level - 1, first, parts, 9 * count, nines) ||
        !find_fours(leap, nines, count, parts) ||
        !advance_squares(leap, level - 1, generations - first, parts, 4 * count, fours.ids) ||
        !find_keys(leap, fours.keys, count, results))
        return false;
    leap->held_count = held_before;
    leap->effort += count * SQUARE_EFFORT;
    return true;
}

/* Gives the entries their results, or on failure UNKNOWN again. */
static bool solve_entries(struct leap *leap, int level, uint64_t generations, const square_id *ids,
                          size_t count)
{
    struct entry *entries = leap->forest->entries;
    square_id squares[PATCH_BATCH], results[PATCH_BATCH];
    for (size_t i = 0; i < count; i++) {
        squares[i] = generations < full_step(level) ? entries[ids[i]].key.of[0] : ids[i];
        for (int quarter = NW; level > WINDOW_LEVEL && quarter <= SE; quarter++)
            __builtin_prefetch(&entries[entries[squares[i]].key.of[quarter]]);
    }
    bool solved = solve_squares(leap, level, generations, squares, count, results);
    for (size_t i = 0; i < count; i++)
        entries[ids[i]].result = solved ? results[i] : UNKNOWN;
    return solved;
}

static bool find_errands(struct leap *leap, uint64_t generations, const square_id *squares,
                         size_t count, square_id *errands)
{
    struct key keys[FOREST_MOST_AT_ONCE];
    struct key errand = {
        {0, (uint32_t)generations, (uint32_t)(generations >> 32), ERRAND + leap->parity}};
    for (size_t i = 0; i < count; i++) {
        errand.of[0] = squares[i];
        keys[i] = squares[i] ? errand : (struct key){{0}};
    }
    return find_keys(leap, keys, count, errands);
}

/* Leaves the entries that have the results among those held. */
static bool advance_squares(struct leap *leap, int level, uint64_t generations,
                            const square_id *squares, size_t count, square_id *results)
{
    struct entry *entries = leap->forest->entries;
    square_id *ids = leap->held + leap->held_count;
    if (generations == full_step(level))
        memcpy(ids, squares, count * sizeof *ids);
    else if (!find_errands(leap, generations, squares, count, ids))
        return false;
    leap->held_count += count;

    square_id batch[PATCH_BATCH];
    for (size_t i = 0; i < count;) {
        size_t batched = 0;
        for (; i < count && batched < leap->batch; i++) {
            square_id *result = &entries[ids[i]].result;
            bool unknown = *result == UNKNOWN;
            batch[batched] = ids[i];
            batched += unknown;
            *result -= unknown; /* so that a repeat of it stays out of the batch */
        }
        if (batched && !solve_entries(leap, level, generations, batch, batched))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        results[i] = entries[ids[i]].result;
    return true;
}

static struct tree widened(struct forest *forest, struct tree tree)
{
    struct key quarters[4] = {{{0}}}, whole;
    for (int i = NW; i <= SE; i++)
        quarters[i].of[SE - i] = forest_quarters(forest, tree.root)[i];
    life_forest_find_keys(forest, quarters, 4, whole.of);
    return (struct tree){life_forest_find_key(forest, whole), tree.level + 1};
}

static bool has_empty_rim(const struct forest *forest, square_id square)
{
    for (int i = NW; i <= SE; i++)
        for (int j = NW; j <= SE; j++)
            if (j != SE - i && forest_quarters(forest, forest_quarters(forest, square)[i])[j])
                return false;
    return true;
}

static struct tree narrowed(struct forest *forest, struct tree tree)
{
    while (tree.level > SMALLEST_ROOT && has_empty_rim(forest, tree.root))
        tree = (struct tree){life_forest_find_key(forest, middle_of(forest, tree.root)),
                             tree.level - 1};
    return tree;
}

enum leap_outcome life_leap_tree(struct leap *leap, struct tree *tree, uint64_t generations)
{
    struct forest *forest = leap->forest;
    leap->held[0] = tree->root;
    leap->held_count = 1;
    if (!life_forest_make_room(forest, (size_t)5 * LEAP_LEVELS))
        return LEAP_NO_ROOM;
    /* The result must have room for whatever spreads at the speed of light. */
    struct tree wide = widened(forest, widened(forest, *tree));
    while (full_step(wide.level - 1) < generations)
        wide = widened(forest, wide);
    square_id result;
    if (!advance_squares(leap, wide.level, generations, &wide.root, 1, &result))
        return leap->effort >= leap->most_effort ? LEAP_PAUSED : LEAP_NO_ROOM;
    if (!life_forest_make_room(forest, LEAP_LEVELS))
        return LEAP_NO_ROOM;
    *tree = narrowed(forest, (struct tree){result, wide.level - 1});
    return LEAP_DONE;
}
