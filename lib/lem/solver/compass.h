/* A guess at how much it takes to get from any place to an exit.
 *
 * The map is cut into cells twice as wide as high, the slope of bridges and mines. A place is a
 * cell and a facing. Passages join places: by walking, climbing and falling as the simulator does
 * them on the untouched map, and by a rough picture of each job. A bearing is the cost of the
 * cheapest way from each place, for one set of skills at hand. It only guides the search, and
 * proves nothing. */
#ifndef BOARDTOOLS_LEM_SOLVER_COMPASS_H
#define BOARDTOOLS_LEM_SOLVER_COMPASS_H

#include "lem/sim/lemming.h"

enum { SKILL_COST = 256 }; /* All costs in the solver are on this scale. */

enum { NEEDS_NOTHING = SKILL_COUNT, NEEDS_SOME_WORK, NEEDS_COUNT };
enum { PLAIN_TOLL = 4 }; /* The cost of a passage is multiplied by a toll, and divided by this. */

struct passage {
    int from, next; /* `next` leads to the same place; 0 ends the list */
    uint16_t cost;
    uint8_t needs; /* a skill, NEEDS_NOTHING or NEEDS_SOME_WORK */
};

struct compass {
    const struct level *level;
    int shift; /* A cell is 1 << shift high. */
    int columns, rows;
    int *first; /* for each place: a passage that leads to it */
    struct passage *passages;
    size_t passage_count, passage_capacity;
    _Atomic(uint16_t *) bearings[1 << SKILL_COUNT]; /* each worked out when first asked for */
};

/* Fills in a zeroed compass, which the caller must clear, also on failure. Borrows `level`. */
bool lem_compass_init(struct compass *compass, const struct level *level, struct error *error);
void lem_compass_clear(struct compass *compass);

/* Fills in a cost for each place, with a toll for each need. */
bool lem_compass_find_costs(const struct compass *compass, const int tolls[NEEDS_COUNT],
                            uint16_t *costs, struct error *error);
/* For a set of `skills`, a bit each; the level's others cost extra. Any thread may ask. The compass
 * owns the result; NULL on failure. */
const uint16_t *lem_compass_bearing(struct compass *compass, unsigned skills, struct error *error);

/* A point off the map counts as the nearest on it. */
static inline int compass_place(const struct compass *compass, int x, int y, int facing)
{
    int column = MIN(MAX(x, 0) >> (compass->shift + 1), compass->columns - 1);
    int row = MIN(MAX(y, 0) >> compass->shift, compass->rows - 1);
    return 2 * (column * compass->rows + row) + (facing > 0);
}

static inline int compass_place_of(const struct compass *compass, const struct lem_lemming *lemming)
{
    return compass_place(compass, lemming->x, lemming->y, lemming->facing);
}

static inline size_t compass_places(const struct compass *compass)
{
    return 2 * (size_t)compass->columns * (size_t)compass->rows;
}

/* For lem_compass_init. */
bool lem_compass_find_passages(struct compass *compass, struct error *error);

#endif
