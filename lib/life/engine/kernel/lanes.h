/* Steps a window of any height: four lines of lanes, in which row 4k + i is lane k of line i. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_LANES_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_LANES_H

#include "life/engine/kernel/gates.h"

/* The lanes of two vectors in a row, moved on by one or back by one. */
KERNEL vector lanes_from_before(vector before, vector self)
{
#ifdef KERNEL_USES_AVX2
    __m256i between = _mm256_permute2x128_si256((__m256i)before, (__m256i)self, 0x21);
    return (vector)_mm256_alignr_epi8((__m256i)self, between, 12);
#else
    return lanes_down(before, self);
#endif
}

KERNEL vector lanes_from_after(vector self, vector after)
{
#ifdef KERNEL_USES_AVX2
    __m256i between = _mm256_permute2x128_si256((__m256i)self, (__m256i)after, 0x21);
    return (vector)_mm256_alignr_epi8(between, (__m256i)self, 4);
#else
    return lanes_up(self, after);
#endif
}

/* Lane k holds 2^k. */
KERNEL vector lane_powers(void)
{
    static const uint32_t powers[WINDOW_LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
    return load(powers);
}

KERNEL struct cell_row row_of_lanes(vector self)
{
    return make_row(self + self, self, self >> 1);
}

/* In place. Each line is `stride` lanes after the last, with a vector to spare at its end. */
KERNEL void step_lanes(enum circuit_kind kind, struct step_parameters steps, uint32_t *lines,
                       ptrdiff_t stride, size_t lanes)
{
    for (unsigned generation = 0; generation < (unsigned)steps.generations; generation++) {
        const struct circuit_phase *phase = &steps.circuit->phases[(steps.parity + generation) % 2];
        struct cell_row before = {.self = {0}}, first = row_of_lanes(load(lines));
        for (uint32_t *at = lines; at < lines + lanes; at += VECTOR_LANES) {
            vector next[ROWS_OUT];
            struct cell_row last = row_of_lanes(load(at + 3 * stride)),
                            after = row_of_lanes(load(at + VECTOR_LANES));
            struct cell_row above = row_of_lanes(lanes_from_before(before.self, last.self)),
                            below = row_of_lanes(lanes_from_after(first.self, after.self));
            /* Moving the sums is quicker than making them again. */
            above.ones = lanes_from_before(before.ones, last.ones);
            above.twos = lanes_from_before(before.twos, last.twos);
            below.ones = lanes_from_after(first.ones, after.ones);
            below.twos = lanes_from_after(first.twos, after.twos);
            const struct cell_row rows[ROWS_IN] = {
                above, first, row_of_lanes(load(at + stride)), row_of_lanes(load(at + 2 * stride)),
                last,  below};
            next_rows(kind, phase, rows, next);
            UNROLLED
            for (int i = 0; i < ROWS_OUT; i++)
                store(at + i * stride, next[i]);
            before = last;
            first = after;
        }
    }
}

#endif
