/* The kernel of rule tables: unpack the planes into bytes, look up each cell that is near one not
 * in state 0, and pack the results. */
#include <string.h>

#include "life/engine/multi/window.h"

#define LOW_BITS UINT64_C(0x0101010101010101)

/* Bit i becomes the low bit of byte i. */
static uint64_t spread_bits(uint8_t bits)
{
    return ((bits * LOW_BITS & 0x8040201008040201u) + 0x7F * LOW_BITS) >> 7 & LOW_BITS;
}

/* The inverse. */
static uint64_t gather_bits(uint64_t bytes)
{
    return (bytes & LOW_BITS) * 0x0102040810204080u >> 56;
}

/* Eight cells, from the byte at `bits` and those like it in the other planes. */
static uint64_t unpack(const struct state_rule *rule, const uint8_t *bits)
{
    uint64_t states = 0;
    for (int plane = 0; plane < rule->planes; plane++)
        states |= spread_bits(bits[plane * rule->plane_words * 8]) << plane;
    return states;
}

/* Also notes in the scratch plane which cells are not in state 0. */
static void unpack_row(const struct state_window *window, int y, uint8_t *states)
{
    const struct state_rule *rule = window->rule;
    const uint64_t *row = window->cells + y * rule->row_words;
    uint64_t *occupied = window->scratch + y * rule->row_words;
    for (ptrdiff_t word = window->first_word - 1; word <= window->end_word; word++) {
        occupied[word] = 0;
        for (int plane = 0; plane < rule->planes; plane++)
            occupied[word] |= row[plane * rule->plane_words + word];
    }
    for (ptrdiff_t at = 8 * window->first_word - 1; at <= 8 * window->end_word; at++) {
        uint64_t eight = ((uint8_t *)occupied)[at] ? unpack(rule, (const uint8_t *)row + at) : 0;
        memcpy(states + 8 * at, &eight, sizeof eight);
    }
}

static uint64_t dilated(const uint64_t *word, ptrdiff_t row_words)
{
    uint64_t columns[3];
    for (ptrdiff_t i = -1; i <= 1; i++)
        columns[i + 1] = word[i - row_words] | word[i] | word[i + row_words];
    return columns[0] >> 63 | columns[1] << 1 | columns[1] | columns[1] >> 1 | columns[2] << 63;
}

static uint32_t around(const uint8_t *cell)
{
    uint32_t cells;
    memcpy(&cells, cell - 1, sizeof cells);
    return cells;
}

static void step_word(struct state_window *window, ptrdiff_t at, const uint8_t *states,
                      ptrdiff_t stride)
{
    const struct state_rule *rule = window->rule;
    uint64_t next[8] = {0}, wanted = dilated(window->scratch + at, rule->row_words);
    for (uint64_t left = wanted; left; left &= left - 1) {
        int x = __builtin_ctzll(left);
        ((uint8_t *)next)[x] = next_state(&window->transitions, around(states + x - stride),
                                          around(states + x), around(states + x + stride));
    }
    for (int plane = 0; plane < rule->planes; plane++) {
        uint64_t bits = 0;
        for (int i = 0; wanted && i < 8; i++)
            bits |= gather_bits(next[i] >> plane) << 8 * i;
        window->next[plane * rule->plane_words + at] = bits;
    }
}

void life_step_table(struct state_window *window)
{
    const ptrdiff_t row_words = window->rule->row_words, stride = 64 * row_words;
    uint8_t *states = (uint8_t *)window->lanes + stride + 64;
    for (int y = -1; y <= window->rows; y++)
        unpack_row(window, y, states + y * stride);
    for (ptrdiff_t y = 0; y < window->rows; y++)
        for (ptrdiff_t word = window->first_word; word < window->end_word; word++)
            step_word(window, y * row_words + word, states + y * stride + 64 * word, stride);
}
