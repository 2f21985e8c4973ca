/* The inner loops of retrograde analysis, which back values up a ply, 64 positions at a time: each
 * position gets the OR of the bits of its children (or, in a forward sweep, of its parents). */
#ifndef BOARDTOOLS_TTT_TABLE_GENERATOR_BACKUP_H
#define BOARDTOOLS_TTT_TABLE_GENERATOR_BACKUP_H

#include "ttt/table/generator/move_table.h"

enum { TTT_STRIP_ROWS = 64 };

/* Sets a strip of rows from the moves in the smaller half. `from` is the tier of those, `strip` is
 * where `first_row` lies, and `scratch` has room for a strip of any slice. */
void ttt_back_up_strip(const struct ttt_move_table *move_table, const struct ttt_slice *slice,
                       size_t first_row, const ttt_pair *from, ttt_pair *strip, ttt_pair *scratch);
/* Adds the moves in the larger half to `bits`, which is one row. */
void ttt_back_up_row(const struct ttt_move_table *move_table, const struct ttt_slice *slice,
                     size_t row, const ttt_pair *from, ttt_pair *bits);

#endif
