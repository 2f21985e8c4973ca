/* Numbers in a table file are little-endian. */
#ifndef BOARDTOOLS_TTT_TABLE_BYTES_H
#define BOARDTOOLS_TTT_TABLE_BYTES_H

#include <stdint.h>
#include <string.h>

#include "base/bytes.h"

static inline void ttt_put_64(unsigned char *bytes, uint64_t value)
{
    value = first_lowest(value);
    memcpy(bytes, &value, 8);
}

static inline void ttt_put_32(unsigned char *bytes, uint32_t value)
{
    uint64_t wide = first_lowest(value);
    memcpy(bytes, &wide, 4);
}

static inline uint64_t ttt_get_64(const unsigned char *bytes)
{
    uint64_t value;
    memcpy(&value, bytes, 8);
    return first_lowest(value);
}

static inline uint32_t ttt_get_32(const unsigned char *bytes)
{
    uint64_t wide = 0;
    memcpy(&wide, bytes, 4);
    return (uint32_t)first_lowest(wide);
}

#endif
