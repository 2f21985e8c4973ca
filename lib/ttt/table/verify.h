/* Checking that a table is undamaged, and that its values follow from one another. */
#ifndef BOARDTOOLS_TTT_TABLE_VERIFY_H
#define BOARDTOOLS_TTT_TABLE_VERIFY_H

#include "base/monitor_internal.h"
#include "ttt/table/table_internal.h"

struct ttt_verification {
    uint64_t samples; /* about how many values to hold against their children */
    uint64_t seed;
    const struct monitor *monitor;
    uint64_t blocks, values, values_checked; /* results */
};

enum ttt_verdict { TTT_SOUND, TTT_UNSOUND, TTT_UNCHECKED };

/* Reads every block. Unless the table is sound, `error` says why. */
enum ttt_verdict ttt_table_verify(struct ttt_table *table, struct ttt_verification *verification,
                                  struct error *error);

#endif
