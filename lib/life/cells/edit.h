/* Boolean operations on sets of cells. They keep states, and keep shared parts shared. */
#ifndef BOARDTOOLS_LIFE_CELLS_EDIT_H
#define BOARDTOOLS_LIFE_CELLS_EDIT_H

#include "life/cells/cells_internal.h"

enum life_combination {
    COMBINE_OR,    /* Where both have a cell, the second's state wins. */
    COMBINE_XOR,   /* The same, but only where the two differ, in state too. */
    COMBINE_AND,   /* with the first's states */
    COMBINE_MINUS, /* the first, where the second has no cell */
};

const char *life_combination_name(size_t index); /* NULL past the last */

/* On failure, `*cells` is still a set that the caller must free. */
bool life_cells_combine(struct cells **cells, enum life_combination how, const struct cells *more,
                        struct error *error);
bool life_cells_erase(struct cells **cells, struct box box, struct error *error);

#endif
