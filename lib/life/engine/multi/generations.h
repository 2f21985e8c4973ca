/* The kernel of Generations, and the ageing that Larger than Life shares with it. */
#ifndef BOARDTOOLS_LIFE_ENGINE_MULTI_GENERATIONS_H
#define BOARDTOOLS_LIFE_ENGINE_MULTI_GENERATIONS_H

#include "life/engine/multi/planes.h"

KERNEL vector above_state_1(struct state_bits states)
{
    vector any = {0};
    UNROLLED
    for (int plane = 1; plane < LIFE_PLANE_LIMIT; plane++)
        any |= states.of[plane];
    return any;
}

KERNEL void find_state_1(const struct state_window *window, int planes, uint64_t *live)
{
    const uint64_t *cells = window->cells;
    const ptrdiff_t plane_words = window->rule->plane_words;
    EACH_SEEN_VECTOR(at, window)
    {
        struct state_bits states = load_states(cells + at, plane_words, planes);
        store(live + at, states.of[0] & ~above_state_1(states));
    }
}

/* A cell in state 0 or 1 that `lives` goes to 1. Others but 0 count up, and go to 0 after `last`.
 */
KERNEL struct state_bits aged(struct state_bits states, int planes, struct state_bits last,
                              vector lives)
{
    vector dying = above_state_1(states), carry = dying | states.of[0], before_last = {0};
    lives &= ~dying;
    UNROLLED
    for (int plane = 0; plane < LIFE_PLANE_LIMIT; plane++)
        if (plane < planes)
            before_last |= states.of[plane] ^ last.of[plane];
    UNROLLED
    for (int plane = 0; plane < LIFE_PLANE_LIMIT; plane++) {
        vector bit = states.of[plane];
        states.of[plane] = (bit ^ carry) & before_last & ~lives;
        carry &= bit;
    }
    states.of[0] |= lives;
    return states;
}

KERNEL void age_planes(const struct state_window *window, int planes, const uint64_t *lives)
{
    const struct state_rule rule = {.states = window->rule->states,
                                    .tile_words = window->rule->tile_words,
                                    .row_words = window->rule->row_words,
                                    .plane_words = window->rule->plane_words};
    const uint64_t *cells = window->cells;
    uint64_t *next = window->next;
    struct state_bits last;
    UNROLLED
    for (int plane = 0; plane < LIFE_PLANE_LIMIT; plane++)
        last.of[plane] = broadcast(-(uint64_t)((rule.states - 1) >> plane & 1));
    for (ptrdiff_t x = 0, end = window->rows * rule.row_words; x < rule.tile_words;
         x += VECTOR_WORDS)
        for (ptrdiff_t at = x; at < end; at += rule.row_words)
            store_states(next + at, rule.plane_words, planes,
                         aged(load_states(cells + at, rule.plane_words, planes), planes, last,
                              load(lives + at)));
}

/* In both, the commonest counts of planes are constants. */
static KERNEL_TARGET void find_live_cells(const struct state_window *window, uint64_t *live)
{
    if (window->rule->planes == 2)
        find_state_1(window, 2, live);
    else
        find_state_1(window, window->rule->planes, live);
}

static KERNEL_TARGET void age_cells(const struct state_window *window, const uint64_t *lives)
{
    if (window->rule->planes == 1)
        age_planes(window, 1, lives);
    else if (window->rule->planes == 2)
        age_planes(window, 2, lives);
    else
        age_planes(window, window->rule->planes, lives);
}

enum { GENERATIONS_SCRATCH = 2 };

static KERNEL_TARGET void step_generations(struct state_window *window)
{
    uint64_t *live = window->scratch, *lives = live + window->rule->plane_words;
    find_live_cells(window, live);
    step_base_rule(window, live, lives);
    age_cells(window, lives);
}

#endif
