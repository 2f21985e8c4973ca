/* The solver's inner loops: each position gets the OR of the positions that it is linked to. */
#ifndef BOARDTOOLS_TTT_SOLVER_GATHER_H
#define BOARDTOOLS_TTT_SOLVER_GATHER_H

#include "ttt/solver/links.h"

enum { TTT_STRIP_ROWS = 64 };

/* Sets a strip of rows from the moves in the smaller half. `from` is the linked tier, `strip` is
 * where `first_row` lies, and `scratch` has room for a strip of any sheet. */
void ttt_gather_strip(const struct ttt_links *links, const struct ttt_sheet *sheet,
                      size_t first_row, const ttt_pair *from, ttt_pair *strip, ttt_pair *scratch);
/* Adds the moves in the larger half to `bits`, which is one row. */
void ttt_gather_row(const struct ttt_links *links, const struct ttt_sheet *sheet, size_t row,
                    const ttt_pair *from, ttt_pair *bits);

#endif
