/* All that differs between processors: how wide a vector is, and how its lanes move. A line is the
 * eight 32-bit lanes of a window, in PARTS vectors. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_VECTOR_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_VECTOR_H

#include <string.h>

#include "life/engine/kernel/kernel.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "lanes are read at several widths");

#define KERNEL static ALWAYS_INLINE KERNEL_TARGET
#define UNROLLED _Pragma("GCC unroll 16")

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (__typeof__(a)){__VA_ARGS__})
#endif

typedef uint32_t half_line __attribute__((vector_size(16)));

#ifdef KERNEL_USES_AVX2
#include <immintrin.h>

enum { PARTS = 1 };
typedef uint32_t vector __attribute__((vector_size(32)));

/* Each lane takes the value of the one before it, or of the one after it. */
KERNEL vector lanes_down(vector before, vector self)
{
    return SHUFFLE(self, before, 7, 0, 1, 2, 3, 4, 5, 6);
}

KERNEL vector lanes_up(vector self, vector after)
{
    return SHUFFLE(self, after, 1, 2, 3, 4, 5, 6, 7, 0);
}

KERNEL void join_halves(vector line[PARTS], half_line first, half_line second)
{
    *line = (vector)_mm256_set_m128i((__m128i)second, (__m128i)first);
}

KERNEL half_line middle_half(const vector line[PARTS])
{
    return (half_line)_mm256_castsi256_si128(_mm256_permute4x64_epi64((__m256i)*line, 0x09));
}

/* A bit for each byte that is not 0. */
KERNEL uint32_t nonzero_bytes(vector v)
{
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8((__m256i)v, _mm256_setzero_si256()));
}

/* A bit for each lane that is not 0. */
KERNEL uint32_t nonzero_lanes(vector v)
{
    return (uint32_t)_mm256_movemask_ps((__m256)(v == 0)) ^ 0xFF;
}

#else

enum { PARTS = 2 };
typedef half_line vector;

KERNEL vector lanes_down(vector before, vector self)
{
    return SHUFFLE(before, (vector){0}, 3, 4, 5, 6) | SHUFFLE((vector){0}, self, 3, 4, 5, 6);
}

KERNEL vector lanes_up(vector self, vector after)
{
    return SHUFFLE(self, (vector){0}, 1, 2, 3, 4) | SHUFFLE((vector){0}, after, 1, 2, 3, 4);
}

KERNEL void join_halves(vector line[PARTS], half_line first, half_line second)
{
    line[0] = first;
    line[1] = second;
}

KERNEL half_line middle_half(const vector line[PARTS])
{
    return SHUFFLE(line[0], line[1], 2, 3, 4, 5);
}

KERNEL uint32_t nonzero_bytes(vector v)
{
    typedef uint8_t bytes __attribute__((vector_size(16)));
    typedef uint64_t pair __attribute__((vector_size(16)));
    pair flags = (pair)((bytes)v != 0) & 0x8040201008040201u;
    const uint64_t sum_of_bytes = 0x0101010101010101u;
    return (uint32_t)(flags[0] * sum_of_bytes >> 56 | flags[1] * sum_of_bytes >> 56 << 8);
}

KERNEL uint32_t nonzero_lanes(vector v)
{
    vector bits = (vector)(v != 0) & (vector){1, 2, 4, 8};
    bits |= SHUFFLE(bits, bits, 2, 3, 0, 1);
    return bits[0] | bits[1];
}

#endif

typedef uint64_t word_vector __attribute__((vector_size(sizeof(vector))));
enum { VECTOR_LANES = WINDOW_LANES / PARTS, VECTOR_WORDS = VECTOR_LANES / 2 };

KERNEL vector load(const void *from)
{
    vector v;
    memcpy(&v, from, sizeof v);
    return v;
}

KERNEL void store(void *to, vector v)
{
    memcpy(to, &v, sizeof v);
}

KERNEL vector and_not(vector a, vector b)
{
#ifdef KERNEL_USES_AVX2
    return (vector)_mm256_andnot_si256((__m256i)b, (__m256i)a);
#else
    return a & ~b;
#endif
}

KERNEL vector broadcast(uint64_t word)
{
    return (vector)((word_vector){0} + word);
}

#endif
