/* The conversions of 128-bit integers that the compiler calls, and that the run-time libraries of
 * 32-bit processors lack. Each rounds once, as it would on a 64-bit one. */
#include "base/number_internal.h"

#if UINTPTR_MAX == UINT32_MAX

#include <math.h>

double __floatuntidf(uint128 value);
double __floattidf(int128 value);

/* Keeps the highest 64 bits, and sets the last of them if any below are set. */
double __floatuntidf(uint128 value)
{
    uint64_t high = (uint64_t)(value >> 64);
    int shift = high ? 64 - __builtin_clzll(high) : 0;
    uint64_t kept = (uint64_t)(value >> shift);
    return ldexp((double)(kept | ((uint128)kept << shift != value)), shift);
}

double __floattidf(int128 value)
{
    return value < 0 ? -__floatuntidf(-(uint128)value) : __floatuntidf((uint128)value);
}

#endif
