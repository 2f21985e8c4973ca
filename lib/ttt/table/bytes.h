/* Numbers in a table file are little-endian. */
#ifndef BOARDTOOLS_TTT_TABLE_BYTES_H
#define BOARDTOOLS_TTT_TABLE_BYTES_H

#include <stdint.h>
#include <string.h>

static inline uint64_t ttt_little_endian(uint64_t value)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? value : __builtin_bswap64(value);
}

static inline void ttt_put_64(unsigned char *bytes, uint64_t value)
{
    value = ttt_little_endian(value);
    memcpy(bytes, &value, 8);
}

static inline void ttt_put_32(unsigned char *bytes, uint32_t value)
{
    uint64_t wide = ttt_little_endian(value);
    memcpy(bytes, &wide, 4);
}

static inline uint64_t ttt_get_64(const unsigned char *bytes)
{
    uint64_t value;
    memcpy(&value, bytes, 8);
    return ttt_little_endian(value);
}

static inline uint32_t ttt_get_32(const unsigned char *bytes)
{
    uint64_t wide = 0;
    memcpy(&wide, bytes, 4);
    return (uint32_t)ttt_little_endian(wide);
}

#endif
