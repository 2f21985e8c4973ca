/* Reading numbers, and writing sizes. Nothing here depends on the locale. */
#ifndef BOARDTOOLS_BASE_NUMBER_INTERNAL_H
#define BOARDTOOLS_BASE_NUMBER_INTERNAL_H

#include <stdbool.h>
#include <stdint.h>

#include "base/number.h"

__extension__ typedef __int128 int128;

/* Each scanner reads a number at `*text` and moves past it. If there is none, or it overflows, the
 * scanner returns false and leaves `*text` alone. None skips blanks. */
bool bt_scan_unsigned(const char **text, uint64_t *value);
bool bt_scan_signed(const char **text, int64_t *value);
/* A whole number written as 1000000, 1e6, 2.5e3 or 2^20. */
bool bt_scan_count(const char **text, uint64_t *value);
/* A count with an optional sign. */
bool bt_scan_signed_count(const char **text, int64_t *value);

/* An amount of memory for people: "512 bytes", "12.2 GiB". */
struct number_text bt_byte_size(double bytes);

#endif
