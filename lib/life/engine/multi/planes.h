/* What the vector kernels of window.h share: sets of states, and neighbours, as bitwise logic. */
#ifndef BOARDTOOLS_LIFE_ENGINE_MULTI_PLANES_H
#define BOARDTOOLS_LIFE_ENGINE_MULTI_PLANES_H

#include "life/cells/states.h"
#include "life/engine/kernel/row.h"
#include "life/engine/multi/window.h"

/* The shape of a window of range 1, as constants. */
enum { ROW_WORDS = STATE_TILE_WORDS + 2 };

/* Runs over the offsets of the vectors that are to be stepped, at range 1. */
#define EACH_VECTOR(at, window)                                                         \
    for (ptrdiff_t row_ = 0, end_ = (ptrdiff_t)(window)->rows * ROW_WORDS; row_ < end_; \
         row_ += ROW_WORDS)                                                             \
        for (ptrdiff_t at = row_; (at) < row_ + STATE_TILE_WORDS; (at) += VECTOR_WORDS)

/* The same for all that those see, at any range. */
#define EACH_SEEN_VECTOR(at, window)                                         \
    for (ptrdiff_t at = -(window)->rule->range * (window)->rule->row_words - \
                        (window)->rule->margin_words,                        \
                   end_ = (window)->rows * (window)->rule->row_words -       \
                          (at)-2 * (ptrdiff_t)(window)->rule->margin_words;  \
         (at) < end_; (at) += VECTOR_WORDS)

struct state_bits { /* of a vector of cells */
    vector of[LIFE_PLANE_LIMIT];
};

KERNEL struct state_bits load_states(const uint64_t *words, ptrdiff_t plane_words, int planes)
{
    struct state_bits states = {{{0}}};
    UNROLLED
    for (int plane = 0; plane < LIFE_PLANE_LIMIT; plane++)
        if (plane < planes)
            states.of[plane] = load(words + plane * plane_words);
    return states;
}

KERNEL void store_states(uint64_t *words, ptrdiff_t plane_words, int planes,
                         struct state_bits states)
{
    UNROLLED
    for (int plane = 0; plane < LIFE_PLANE_LIMIT; plane++)
        if (plane < planes)
            store(words + plane * plane_words, states.of[plane]);
}

KERNEL vector choose(vector condition, vector if_set, vector if_clear)
{
    return (condition & if_set) | (~condition & if_clear);
}

/* The cells whose state, of five bits, is a bit of the constant `set`. The compiler folds this tree
 * of multiplexers to a few gates. */
KERNEL vector in_set(struct state_bits states, uint32_t set)
{
    vector values[32];
    UNROLLED
    for (int i = 0; i < 16; i++)
        values[i] = choose(states.of[0], broadcast(-(uint64_t)(set >> (2 * i + 1) & 1)),
                           broadcast(-(uint64_t)(set >> 2 * i & 1)));
    UNROLLED
    for (int bit = 1; bit < 5; bit++) {
        const int count = 16 >> bit;
        UNROLLED
        for (int i = 0; i < count; i++)
            values[i] = choose(states.of[bit], values[2 * i + 1], values[2 * i]);
    }
    return values[0];
}

/* Puts some cells in a constant state. */
KERNEL void assign(struct state_bits *states, vector cells, unsigned state)
{
    UNROLLED
    for (int bit = 0; bit < 5; bit++)
        states->of[bit] = state >> bit & 1 ? states->of[bit] | cells : states->of[bit] & ~cells;
}

/* All ones for the corners that are in the rule's neighbourhood. */
struct corner_masks {
    vector falling, rising; /* north-west and south-east; the other two */
};

KERNEL struct corner_masks corners_of(const struct state_window *window)
{
    enum rule_shape shape = window->rule->source->shape;
    return (struct corner_masks){broadcast(-(uint64_t)(shape != RULE_VON_NEUMANN)),
                                 broadcast(-(uint64_t)(shape == RULE_MOORE))};
}

/* The cells that have a neighbour in a plane of range 1. */
KERNEL vector near(const uint64_t *words, struct corner_masks corners)
{
    struct cell_row above = load_row(words - ROW_WORDS), own = load_row(words),
                    below = load_row(words + ROW_WORDS);
    return above.self | own.west | own.east | below.self |
           ((above.west | below.east) & corners.falling) |
           ((above.east | below.west) & corners.rising);
}

/* One generation of the two-state rule underneath. */
KERNEL void step_base_rule(const struct state_window *window, const uint64_t *from, uint64_t *to)
{
    const struct circuit *circuit = &window->rule->circuit;
    circuit->kernel->step_bitmap(circuit->phases, from, to, ROW_WORDS, STATE_TILE_WORDS,
                                 window->rows);
}

#endif
