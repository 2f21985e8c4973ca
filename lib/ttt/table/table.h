/* A game's table, open for look-ups. It reads only the blocks that it needs, and keeps some. */
#ifndef BOARDTOOLS_TTT_TABLE_TABLE_H
#define BOARDTOOLS_TTT_TABLE_TABLE_H

#include "base/monitor_internal.h"
#include "ttt/game/value.h"

struct ttt_table; /* One thread at a time. */

/* NULL on failure. Then `*damaged`, unless NULL, says whether it is a table that came to harm. */
struct ttt_table *ttt_table_open(const char *path, bool *damaged, struct error *error);
/* Borrows `bytes`. */
struct ttt_table *ttt_table_from_memory(const char *name, const void *bytes, size_t size,
                                        struct error *error);
void ttt_table_close(struct ttt_table *table); /* Accepts NULL. */

/* Whether a file that starts with these bytes is meant to be a table. */
bool ttt_table_sniff(const void *bytes, size_t size);

const struct ttt_game *ttt_table_game(const struct ttt_table *table);

/* `board` must have passed ttt_board_check, or follow by legal moves from one that has. */
bool ttt_table_value(struct ttt_table *table, struct ttt_board board, enum ttt_value *value,
                     struct error *error);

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
