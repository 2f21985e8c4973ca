/* What the library needs of a table besides table.h: its game, and opening one in memory. */
#ifndef BOARDTOOLS_TTT_TABLE_TABLE_INTERNAL_H
#define BOARDTOOLS_TTT_TABLE_TABLE_INTERNAL_H

#include "ttt/game/value.h"
#include "ttt/table/table.h"

/* Borrows `bytes`. */
struct ttt_table *ttt_table_from_memory(const char *name, const void *bytes, size_t size,
                                        struct error *error);

const struct ttt_game *ttt_table_game(const struct ttt_table *table);

#endif
