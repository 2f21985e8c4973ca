/* Steps a small two-state pattern on a plane of fixed size, four generations a round.
 *
 * It serves for soups, whose changes are a few small blobs. It steps the same lanes of 32x4 cells
 * as the tile engine would, but has no blocks to find or make, and lets its caller cut out rows.
 * Rows and columns count from the plane's top-left corner. */
#ifndef BOARDTOOLS_LIFE_ENGINE_STRIPS_H
#define BOARDTOOLS_LIFE_ENGINE_STRIPS_H

#include "life/cells/points.h"
#include "life/rule/rule_internal.h"

enum { STRIPS_ROUND = 4, STRIPS_WIDTH = 1536, STRIPS_HEIGHT = 1248 };

struct life_strips;

struct life_strips *life_strips_new(struct error *error); /* NULL on failure */
void life_strips_free(struct life_strips *strips);        /* Accepts NULL. */

/* Kills every cell, and removes the row limits. The rule's grid is ignored. */
void life_strips_reset(struct life_strips *strips, const struct rule *rule, uint64_t generation);
/* Whether cells may be drawn there, which must keep clear of the edges. */
bool life_strips_has_room(struct box box);
void life_strips_draw(struct life_strips *strips, const struct points *cells, struct point shift);

/* Rows are given from `top` to before `bottom`, and go in fours from a multiple of four. */
struct life_rows {
    int top, bottom;
};

/* Only the rows that have cells; both are 0 if none has. */
struct life_rows life_strips_extent(struct life_strips *strips);
/* Whether any of the four rows from this one had cells when the extent was last taken. */
bool life_strips_has_cells(const struct life_strips *strips, int row);
/* How many of the 24x4 tiles in some rows have cells. */
size_t life_strips_count_tiles(const struct life_strips *strips, struct life_rows rows);
/* Adds the cells of some rows, as of the last extent, to a list. */
bool life_strips_list(const struct life_strips *strips, struct life_rows rows, struct point shift,
                      struct points *cells, struct error *error);
/* The rows must have four dead ones to either side. */
void life_strips_erase(struct life_strips *strips, struct life_rows rows);

/* A change outside these rows, taken inward to multiples of four, will end a run. */
void life_strips_set_row_limits(struct life_strips *strips, struct life_rows rows);

enum life_strips_stop {
    STRIPS_RAN,    /* for all the rounds */
    STRIPS_ASLEEP, /* The last round changed nothing. */
    STRIPS_AT_ROW_LIMIT,
    STRIPS_OUTGROWN, /* It has reached an edge, or is so busy that tiles would do as well. */
};

/* Counts `*rounds` down. After STRIPS_OUTGROWN, the cells are right but it may not run again. */
enum life_strips_stop life_strips_run(struct life_strips *strips, int *rounds);
/* A hash of where the last round changed cells. */
uint64_t life_strips_activity(const struct life_strips *strips);

#endif
