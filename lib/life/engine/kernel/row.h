/* The input of a circuit: rows of cells, each with its neighbours to the west and east. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_ROW_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_ROW_H

#include "life/engine/kernel/vector.h"

enum { ROWS_OUT = 4, ROWS_IN = ROWS_OUT + 2 };

/* Each cell with its two neighbours in the row, and the bits of their sum, which serves three rows.
 * What a circuit does not read is never computed. */
struct cell_row {
    vector west, self, east;
    vector ones, twos;
};

KERNEL struct cell_row make_row(vector west, vector self, vector east)
{
    vector odd = west ^ east;
    return (struct cell_row){west, self, east, odd ^ self, (west & east) | (odd & self)};
}

/* A load from one byte aside brings the neighbour across each lane's end along with it. */
KERNEL struct cell_row load_row(const uint64_t *words)
{
    vector self = load(words);
    return make_row((self + self) | load((const char *)words - 1) >> 7, self,
                    self >> 1 | load((const char *)words + 1) << 7);
}

#endif
