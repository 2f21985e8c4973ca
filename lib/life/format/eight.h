/* Eight cells as eight characters, in one word. '.' and '*' differ in a single bit. */
#ifndef BOARDTOOLS_LIFE_FORMAT_EIGHT_H
#define BOARDTOOLS_LIFE_FORMAT_EIGHT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define EACH_BYTE UINT64_C(0x0101010101010101)

/* Between memory's order and the one that has the first character in the lowest byte. */
static inline uint64_t first_lowest(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

/* False unless all eight are '.' or '*'. */
static inline bool eight_from_text(const char *text, unsigned *cells)
{
    uint64_t word;
    memcpy(&word, text, sizeof word);
    uint64_t live = ~first_lowest(word) >> 2 & EACH_BYTE;
    *cells = (unsigned)(live * UINT64_C(0x0102040810204080) >> 56);
    return (word | 4 * EACH_BYTE) == '.' * EACH_BYTE;
}

static inline void eight_to_text(uint8_t cells, char *text)
{
    uint64_t own_bit = cells * EACH_BYTE & UINT64_C(0x8040201008040201);
    uint64_t live = (own_bit + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE;
    uint64_t word = first_lowest('.' * EACH_BYTE - 4 * live);
    memcpy(text, &word, sizeof word);
}

#endif
