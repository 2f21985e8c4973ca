/* A game's table, open for look-ups. It reads only the blocks that it needs, and keeps some. */
#ifndef BOARDTOOLS_TTT_TABLE_TABLE_H
#define BOARDTOOLS_TTT_TABLE_TABLE_H

#include "ttt/board.h"

struct ttt_table; /* One thread at a time. */

/* NULL on failure. Then `*damaged`, unless NULL, says whether it is a table that came to harm. */
struct ttt_table *ttt_table_open(const char *path, bool *damaged, struct error *error);
void ttt_table_close(struct ttt_table *table); /* Accepts NULL. */

/* `board` must have passed ttt_board_check, or follow by legal moves from one that has. */
bool ttt_table_value(struct ttt_table *table, struct ttt_board board, enum ttt_value *value,
                     struct error *error);

#endif
