/* step_lanes for Conway's rule with AVX-512: sixteen lanes at once, in gates of three inputs. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_WIDE_LANES_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_WIDE_LANES_H

#include "life/engine/kernel/lanes.h"

enum { WIDE_LANES = 16 };

/* A gate's truth table is its formula applied to these. */
enum { GATE_A = 0xF0, GATE_B = 0xCC, GATE_C = 0xAA };
#define GATE(a, b, c, formula) _mm512_ternarylogic_epi32(a, b, c, (formula)&0xFF)

struct wide_sum {
    __m512i ones, twos;
};

KERNEL struct wide_sum add_three(__m512i a, __m512i b, __m512i c)
{
    return (struct wide_sum){GATE(a, b, c, GATE_A ^ GATE_B ^ GATE_C),
                             GATE(a, b, c, (GATE_A & GATE_B) | (GATE_C & (GATE_A | GATE_B)))};
}

KERNEL struct wide_sum add_row(__m512i cells)
{
    return add_three(_mm512_add_epi32(cells, cells), cells, _mm512_srli_epi32(cells, 1));
}

/* Alive if the 3x3 total is 3, or 4 with the cell alive. */
KERNEL __m512i wide_conway(struct wide_sum above, struct wide_sum own, struct wide_sum below,
                           __m512i self)
{
    struct wide_sum low = add_three(above.ones, own.ones, below.ones);
    struct wide_sum high = add_three(above.twos, own.twos, below.twos);
    __m512i one_pair = GATE(low.twos, high.ones, high.twos, (GATE_A ^ GATE_B) & ~GATE_C);
    __m512i two_pairs =
        GATE(low.twos, high.ones, high.twos, ~(GATE_A ^ GATE_B) & (GATE_A ^ GATE_C));
    return GATE(low.ones, one_pair, _mm512_and_si512(two_pairs, self),
                (GATE_A & GATE_B) | (~GATE_A & GATE_C));
}

/* The lines are aligned to a vector, and each has two to spare at its end. */
KERNEL void step_wide_lanes(int generations, uint32_t *lines, ptrdiff_t stride, size_t lanes)
{
    while (generations-- > 0) {
        struct wide_sum before = {{0}, {0}}, sums[ROWS_IN];
        struct wide_sum first = add_row(_mm512_load_si512(lines));
        for (uint32_t *at = lines; at < lines + lanes; at += WIDE_LANES) {
            struct wide_sum after = add_row(_mm512_load_si512(at + WIDE_LANES));
            __m512i cells[ROWS_OUT];
            UNROLLED
            for (int i = 0; i < ROWS_OUT; i++) {
                cells[i] = _mm512_load_si512(at + i * stride);
                sums[i + 1] = i ? add_row(cells[i]) : first;
            }
            sums[0].ones = _mm512_alignr_epi32(sums[ROWS_OUT].ones, before.ones, WIDE_LANES - 1);
            sums[0].twos = _mm512_alignr_epi32(sums[ROWS_OUT].twos, before.twos, WIDE_LANES - 1);
            sums[ROWS_IN - 1].ones = _mm512_alignr_epi32(after.ones, first.ones, 1);
            sums[ROWS_IN - 1].twos = _mm512_alignr_epi32(after.twos, first.twos, 1);
            UNROLLED
            for (int i = 0; i < ROWS_OUT; i++)
                _mm512_store_si512(at + i * stride,
                                   wide_conway(sums[i], sums[i + 1], sums[i + 2], cells[i]));
            before = sums[ROWS_OUT];
            first = after;
        }
    }
}

#endif
