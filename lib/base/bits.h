/* Counting bits, in code that may not assume an instruction for it. */
#ifndef BOARDTOOLS_BASE_BITS_H
#define BOARDTOOLS_BASE_BITS_H

#include <stdint.h>
#include <string.h>

/* `size` is a multiple of 8 bytes, and below 8 KiB. */
static inline unsigned count_bits(const void *bytes, size_t size)
{
    uint64_t sums = 0; /* four, of 16 bits */
    for (size_t at = 0; at < size; at += sizeof sums) {
        uint64_t word;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        word -= word >> 1 & 0x5555555555555555u;
        word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
        word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0Fu;
        sums += (word + (word >> 8)) & 0x00FF00FF00FF00FFu;
    }
    return (unsigned)(sums * 0x0001000100010001u >> 48);
}

#endif
