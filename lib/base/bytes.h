/* Portable SWAR and 16-byte SIMD operations on text. */
#ifndef BOARDTOOLS_BASE_BYTES_H
#define BOARDTOOLS_BASE_BYTES_H

#include <stdint.h>
#include <string.h>

#define EACH_BYTE UINT64_C(0x0101010101010101)

/* A comparison of these gives -1 in each place where it holds, and 0 in the others. */
typedef signed char bytes16 __attribute__((vector_size(16)));

/* Between memory's order and the one that has the first character in the lowest byte. */
static inline uint64_t little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

static inline bytes16 bytes_load(const char *text)
{
    bytes16 bytes;
    memcpy(&bytes, text, sizeof bytes);
    return bytes;
}

/* Bit i says whether a comparison holds in place i. */
static inline unsigned bytes_mask(bytes16 holds)
{
#ifdef __SSE2__
    typedef char chars __attribute__((vector_size(16)));
    return (unsigned)__builtin_ia32_pmovmskb128((chars)holds);
#else
    uint64_t halves[2];
    memcpy(halves, &holds, sizeof halves);
    for (int i = 0; i < 2; i++)
        halves[i] = (little_endian(halves[i]) & EACH_BYTE) * UINT64_C(0x0102040810204080) >> 56;
    return (unsigned)(halves[0] | halves[1] << 8);
#endif
}

#endif
