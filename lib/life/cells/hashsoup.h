/* Catagolue's soups, as apgsearch makes them from the SHA-256 hash of a text. */
#ifndef BOARDTOOLS_LIFE_CELLS_HASHSOUP_H
#define BOARDTOOLS_LIFE_CELLS_HASHSOUP_H

#include "life/cells/cells_internal.h"

enum { HASHSOUP_INFLATION_LIMIT = 8 };

struct life_hashsoup_symmetry {
    size_t index;        /* of its name */
    unsigned inflations; /* Each makes every cell a 2x2 block. */
};

const char *life_hashsoup_symmetry_name(size_t index); /* NULL past the last */
/* Reads a name, with an `i` before it for each inflation. False if it is none. */
bool life_hashsoup_symmetry_parse(const char *name, struct life_hashsoup_symmetry *symmetry);

/* Where the soup lies: it is centred as a bounded grid is. */
struct box life_hashsoup_box(struct life_hashsoup_symmetry symmetry);
/* NULL on failure. */
struct cells *life_hashsoup(const char *text, struct life_hashsoup_symmetry symmetry,
                            struct error *error);

#endif
