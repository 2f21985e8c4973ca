/* The kernels of History, Super and Investigator. Each first makes a plane for every set of states
 * that a cell may ask about its neighbours, and then works out the next states case by case. */
#ifndef BOARDTOOLS_LIFE_ENGINE_MULTI_HISTORY_H
#define BOARDTOOLS_LIFE_ENGINE_MULTI_HISTORY_H

#include "life/engine/multi/planes.h"

#define STATE(n) (UINT32_C(1) << (n))
#define ODD_STATES UINT32_C(0xAAAAAAAA)

/* History: odd states are live, and state 6 is a wall that kills its neighbours. */
enum { HISTORY_PLANES = 3, HISTORY_SCRATCH = 2 };

KERNEL vector is_wall(struct state_bits states)
{
    return states.of[2] & states.of[1] & ~states.of[0];
}

/* Births turn 0 and 2 to 1, and 4 to 3. Deaths turn 1 to 2, and 3 and 5 to 4. */
KERNEL struct state_bits next_in_history(struct state_bits states, vector lives)
{
    vector born = lives & ~states.of[0], dies = states.of[0] & ~lives, same = ~(born | dies);
    vector marked = states.of[1] | states.of[2];
    return (struct state_bits){{lives,
                                (same & states.of[1]) | (born & states.of[2]) | (dies & ~marked),
                                (same & states.of[2]) | (dies & marked)}};
}

static KERNEL_TARGET void step_history(struct state_window *window)
{
    const ptrdiff_t plane_words = window->rule->plane_words;
    const struct corner_masks corners = corners_of(window);
    const uint64_t *cells = window->cells;
    uint64_t *next = window->next, *lives = window->scratch, *walls = lives + plane_words;
    vector any_wall = {0};
    step_base_rule(window, cells, lives);
    EACH_SEEN_VECTOR(at, window)
    {
        vector wall = is_wall(load_states(cells + at, plane_words, HISTORY_PLANES));
        store(walls + at, wall);
        any_wall |= wall;
    }
    if (nonzero_bytes(any_wall))
        EACH_VECTOR(at, window)
    store(lives + at,
          load(lives + at) & ~load(walls + at) & ~(load(cells + at) & near(walls + at, corners)));
    EACH_VECTOR(at, window)
    store_states(
        next + at, plane_words, HISTORY_PLANES,
        next_in_history(load_states(cells + at, plane_words, HISTORY_PLANES), load(lives + at)));
}

/* Super: History with more colours, which births inherit, and with labels. */
enum { SUPER_PLANES = 5 };
enum super_set {
    SUPER_WALL,
    SUPER_1_OR_5,
    SUPER_3,
    SUPER_7,
    SUPER_9_OR_11,
    SUPER_NO_TRAIL,   /* live, from 13 on */
    SUPER_COLOUR_HAS, /* live from 9 on, and with bit 1, 2, 3 or 4 set */
    SUPER_COLOUR_LACKS = SUPER_COLOUR_HAS + 4,
    SUPER_14 = SUPER_COLOUR_LACKS + 4,
    SUPER_18,
    SUPER_20,
    SUPER_22,
    SUPER_SETS,
    SUPER_SCRATCH, /* The last is the base rule's. */
};

KERNEL void find_super_sets(struct state_bits states, uint64_t *sets, ptrdiff_t plane_words)
{
    vector colour = in_set(states, ODD_STATES & -STATE(9));
    store(sets + SUPER_WALL * plane_words, in_set(states, STATE(6)));
    store(sets + SUPER_1_OR_5 * plane_words, in_set(states, STATE(1) | STATE(5)));
    store(sets + SUPER_3 * plane_words, in_set(states, STATE(3)));
    store(sets + SUPER_7 * plane_words, in_set(states, STATE(7)));
    store(sets + SUPER_9_OR_11 * plane_words, in_set(states, STATE(9) | STATE(11)));
    store(sets + SUPER_NO_TRAIL * plane_words, in_set(states, ODD_STATES & -STATE(13)));
    UNROLLED
    for (int i = 0; i < 4; i++) {
        store(sets + (SUPER_COLOUR_HAS + i) * plane_words, colour & states.of[i + 1]);
        store(sets + (SUPER_COLOUR_LACKS + i) * plane_words, colour & ~states.of[i + 1]);
    }
    store(sets + SUPER_14 * plane_words, in_set(states, STATE(14)));
    store(sets + SUPER_18 * plane_words, in_set(states, STATE(18)));
    store(sets + SUPER_20 * plane_words, in_set(states, STATE(20)));
    store(sets + SUPER_22 * plane_words, in_set(states, STATE(22)));
}

/* A birth takes the colour of its parents if they agree on one. A parent in state 3 goes along with
 * those that leave no trail, and one in 7 with those that do. */
KERNEL void colour_births(struct state_bits *next, vector born, const vector by[SUPER_SETS])
{
    vector inherits = (by[SUPER_9_OR_11] & ~by[SUPER_3]) | (by[SUPER_NO_TRAIL] & ~by[SUPER_7]);
    UNROLLED
    for (int i = 0; i < 4; i++)
        inherits &= ~(by[SUPER_COLOUR_HAS + i] & by[SUPER_COLOUR_LACKS + i]);
    inherits &= born & ~by[SUPER_1_OR_5];
    assign(next, born, 1);
    assign(next,
           born & (by[SUPER_7] | by[SUPER_NO_TRAIL]) &
               ~(by[SUPER_1_OR_5] | by[SUPER_3] | by[SUPER_9_OR_11]),
           13);
    UNROLLED
    for (int i = 0; i < 4; i++)
        next->of[i + 1] = choose(inherits, by[SUPER_COLOUR_HAS + i], next->of[i + 1]);
}

KERNEL void change_labels(struct state_bits *next, struct state_bits states, vector dead,
                          const vector by[SUPER_SETS])
{
    vector touched = by[SUPER_1_OR_5] | by[SUPER_3] | by[SUPER_7] | by[SUPER_9_OR_11] |
                     by[SUPER_NO_TRAIL] | by[SUPER_14];
    assign(next, dead & in_set(states, STATE(14)), 0);
    assign(next, dead & in_set(states, STATE(16)) & touched, 14);
    assign(next, dead & in_set(states, STATE(18)) & by[SUPER_22], 22);
    assign(next, dead & in_set(states, STATE(20)) & by[SUPER_18], 18);
    assign(next, dead & in_set(states, STATE(22)) & by[SUPER_20], 20);
    assign(next, dead & in_set(states, STATE(24)) & (touched | by[SUPER_18]), 18);
}

KERNEL struct state_bits next_in_super(struct state_bits states, vector lives,
                                       const vector by[SUPER_SETS])
{
    struct state_bits next = states;
    vector dies = states.of[0] & (~lives | by[SUPER_WALL]), born = lives & ~states.of[0];
    colour_births(&next, born & ~in_set(states, STATE(4) | STATE(6) | STATE(8)), by);
    assign(&next, born & in_set(states, STATE(4)), 3);
    assign(&next, born & in_set(states, STATE(8)), 7);
    assign(&next, dies, 0);
    assign(&next, dies & in_set(states, STATE(1)), 2);
    assign(&next, dies & in_set(states, STATE(3) | STATE(5)), 4);
    assign(&next, dies & in_set(states, STATE(7)), 8);
    assign(&next, dies & in_set(states, STATE(9)), 10);
    assign(&next, dies & in_set(states, STATE(11)), 12);
    change_labels(&next, states, ~lives, by);
    assign(&next, by[SUPER_WALL] & in_set(states, STATE(7) | STATE(8) | -STATE(13)), 0);
    return next;
}

/* Below state 7, Super is History. */
KERNEL bool has_only_history(const struct state_window *window)
{
    vector any = {0};
    EACH_SEEN_VECTOR(at, window)
    any |=
        in_set(load_states(window->cells + at, window->rule->plane_words, SUPER_PLANES), -STATE(7));
    return !nonzero_bytes(any);
}

static KERNEL_TARGET void step_super(struct state_window *window)
{
    const ptrdiff_t plane_words = window->rule->plane_words;
    const struct corner_masks corners = corners_of(window);
    const uint64_t *cells = window->cells;
    uint64_t *next = window->next, *sets = window->scratch;
    uint64_t *lives = sets + SUPER_SETS * plane_words;
    if (has_only_history(window)) {
        step_history(window);
        for (int plane = HISTORY_PLANES; plane < SUPER_PLANES; plane++)
            memset(next + plane * plane_words, 0, (size_t)window->rows * ROW_WORDS * sizeof *next);
        return;
    }
    step_base_rule(window, cells, lives);
    EACH_SEEN_VECTOR(at, window)
    find_super_sets(load_states(cells + at, plane_words, SUPER_PLANES), sets + at, plane_words);
    EACH_VECTOR(at, window)
    {
        vector by[SUPER_SETS];
        for (int set = 0; set < SUPER_SETS; set++)
            by[set] = near(sets + set * plane_words + at, corners);
        store_states(next + at, plane_words, SUPER_PLANES,
                     next_in_super(load_states(cells + at, plane_words, SUPER_PLANES),
                                   load(lives + at), by));
    }
}

/* Investigator: states from 2 on stay or toggle, and act on the states 0 and 1 beside them. */
enum { INVESTIGATOR_PLANES = 5 };
enum investigator_plane {
    LIVE_FOR_BIRTHS,
    LIVE_FOR_SURVIVALS,
    KILLERS,
    EGGS,
    CATALYSTS, /* They let a cell be born only beside one in state 1. */
    IN_STATE_1,
    BIRTHS,
    SURVIVALS,
    INVESTIGATOR_SCRATCH,
};

KERNEL void find_investigator_sets(struct state_bits states, uint64_t *sets, ptrdiff_t plane_words)
{
    vector live = in_set(states, STATE(1) | STATE(2) | STATE(4) | STATE(6) | STATE(8) | STATE(10) |
                                     STATE(12) | STATE(15) | STATE(16));
    store(sets + LIVE_FOR_BIRTHS * plane_words, live | in_set(states, STATE(17) | STATE(19)));
    store(sets + LIVE_FOR_SURVIVALS * plane_words, live | in_set(states, STATE(18) | STATE(20)));
    store(sets + KILLERS * plane_words,
          in_set(states, STATE(2) | STATE(3) | STATE(6) | STATE(7) | STATE(14) | STATE(16)));
    store(sets + EGGS * plane_words,
          in_set(states, STATE(8) | STATE(9) | STATE(12) | STATE(13) | STATE(14)));
    store(sets + CATALYSTS * plane_words, in_set(states, STATE(15) | STATE(16)));
    store(sets + IN_STATE_1 * plane_words, in_set(states, STATE(1)));
}

KERNEL struct state_bits next_in_investigator(struct state_bits states, const uint64_t *sets,
                                              ptrdiff_t plane_words, struct corner_masks corners)
{
    vector inhibited = near(sets + CATALYSTS * plane_words, corners) &
                       ~near(sets + IN_STATE_1 * plane_words, corners);
    vector born =
        near(sets + EGGS * plane_words, corners) | (load(sets + BIRTHS * plane_words) & ~inhibited);
    vector survives =
        load(sets + SURVIVALS * plane_words) & ~near(sets + KILLERS * plane_words, corners);
    struct state_bits next = states;
    next.of[0] ^=
        (in_set(states, STATE(0)) & born) | (in_set(states, STATE(1)) & ~survives) |
        in_set(states, STATE(6) | STATE(7) | STATE(10) | STATE(11) | STATE(12) | STATE(13));
    assign(&next, in_set(states, STATE(19)), 20);
    assign(&next, in_set(states, STATE(20)), 19);
    return next;
}

static KERNEL_TARGET void step_investigator(struct state_window *window)
{
    const ptrdiff_t plane_words = window->rule->plane_words;
    const struct corner_masks corners = corners_of(window);
    const uint64_t *cells = window->cells;
    uint64_t *next = window->next, *sets = window->scratch;
    EACH_SEEN_VECTOR(at, window)
    find_investigator_sets(load_states(cells + at, plane_words, INVESTIGATOR_PLANES), sets + at,
                           plane_words);
    step_base_rule(window, sets + LIVE_FOR_BIRTHS * plane_words, sets + BIRTHS * plane_words);
    step_base_rule(window, sets + LIVE_FOR_SURVIVALS * plane_words, sets + SURVIVALS * plane_words);
    EACH_VECTOR(at, window)
    store_states(next + at, plane_words, INVESTIGATOR_PLANES,
                 next_in_investigator(load_states(cells + at, plane_words, INVESTIGATOR_PLANES),
                                      sets + at, plane_words, corners));
}

#endif
