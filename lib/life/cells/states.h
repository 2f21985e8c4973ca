/* Cells with more than two states. A `struct cells` holds the cells that are not in state 0. If any
 * is in a state above 1, it also owns a bit plane for each bit of the state numbers. A plane is a
 * two-state set, so it shares its parts as any other does. The operations of cells.h keep the
 * states, and its queries see every state but 0 as live. */
#ifndef BOARDTOOLS_LIFE_CELLS_STATES_H
#define BOARDTOOLS_LIFE_CELLS_STATES_H

#include "life/cells/cells_internal.h"

/* The bits that the highest state needs: 1 for a two-state set. */
unsigned life_cells_plane_count(const struct cells *cells);
/* The cells whose state has this bit, borrowed. NULL from the count of planes on. */
const struct cells *life_cells_plane(const struct cells *cells, unsigned bit);
/* Takes the planes, also on failure. A NULL one is empty. */
struct cells *life_cells_from_planes(struct cells *planes[], unsigned count, struct error *error);

bool life_cells_highest_state(const struct cells *cells, unsigned *state, struct error *error);
/* Fills in a byte for each cell of `box`. They start zeroed, with `stride` of them to a row. */
void life_cells_to_bytes(const struct cells *cells, struct box box, uint8_t *states, size_t stride);

/* Visits each whole horizontal run of one state above 0 within `box`, in reading order. */
typedef bool life_state_run_visitor(void *context, int64_t x, int64_t y, int64_t length,
                                    unsigned state, struct error *error);
bool life_cells_each_state_run(const struct cells *cells, struct box box,
                               life_state_run_visitor *visit, void *context, struct error *error);

/* Both keep shared parts shared. In the first, state s becomes map[s], and map[0] is 0. The second
 * keeps the cells that `mask` has, or with `inside` false those that it lacks. */
struct cells *life_cells_mapped(const struct cells *cells, const uint8_t map[LIFE_STATE_LIMIT],
                                struct error *error);
struct cells *life_cells_masked(const struct cells *cells, const struct cells *mask, bool inside,
                                struct error *error);

#endif
