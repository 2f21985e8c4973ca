/* Any rule, by its `struct byte_lookup`. A byte shuffle looks up one cell of every byte at once, so
 * eight passes serve all the cells. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_LOOKUP_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_LOOKUP_H

#include "life/engine/kernel/row.h"

typedef uint8_t byte_vector __attribute__((vector_size(sizeof(vector))));

/* In each byte, the cell at `bit` and its two neighbours, as a triple. */
KERNEL vector triples(struct cell_row row, int bit)
{
    return (bit < 6 ? row.west >> bit : row.east >> (bit - 2)) & 0x07070707;
}

/* A negative index gives 0, and any other counts by its low four bits. */
KERNEL vector shuffle_bytes(const uint8_t table[LOOKUP_PART], vector indexes)
{
    __m256i both_halves = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    return (vector)_mm256_shuffle_epi8(both_halves, (__m256i)indexes);
}

/* Bytes of all ones for the cells that will live. */
KERNEL vector look_up(const struct byte_lookup *lookup, vector pairs, vector outer)
{
    static const uint8_t powers[LOOKUP_PART] = {1, 2, 4, 8, 16, 32, 64, 128};
    vector deaths = {0};
    UNROLLED
    for (int part = 0; part < LOOKUP_PARTS; part++)
        deaths ^= shuffle_bytes(lookup->parts[part],
                                (vector)((byte_vector)pairs - (uint8_t)(part * LOOKUP_PART)));
    return (vector)((byte_vector)(deaths & shuffle_bytes(powers, outer)) == 0);
}

/* An average that rounds up moves each byte down a bit, and brings the new one in at the top. */
KERNEL vector shift_in(vector cells, vector alive)
{
    return (vector)_mm256_avg_epu8((__m256i)cells, (__m256i)alive);
}

KERNEL void by_any_rule(const struct circuit_phase *phase, const struct cell_row rows[ROWS_IN],
                        vector next[ROWS_OUT])
{
    UNROLLED
    for (int i = 0; i < ROWS_OUT; i += 2) {
        vector upper = {0}, lower = {0};
        UNROLLED
        for (int bit = 0; bit < 8; bit++) {
            vector pairs = triples(rows[i + 1], bit) | triples(rows[i + 2], bit) << 3;
            upper = shift_in(upper, look_up(&phase->upper, pairs, triples(rows[i], bit)));
            lower = shift_in(lower, look_up(&phase->lower, pairs, triples(rows[i + 3], bit)));
        }
        next[i] = upper;
        next[i + 1] = lower;
    }
}

#endif
