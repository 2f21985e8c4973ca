/* What lemmings can change of a level: the terrain, the blockers' fields and the traps.
 *
 * Every change to a layer is noted in a journal, so going back to an earlier moment costs only as
 * much as was changed since. Sand moves too often for that: it is copied whole. */
#ifndef BOARDTOOLS_LEM_SIM_WORLD_H
#define BOARDTOOLS_LEM_SIM_WORLD_H

#include "lem/level/level.h"
#include "lem/sim/sand.h"

/* A field turns the lemmings that face its blocker from this near to this far. */
enum { FIELD_NEAR = 2, FIELD_FAR = 6, FIELD_ABOVE = 6, FIELD_BELOW = 5 };

struct change {
    uint8_t *byte;
    uint64_t flipped; /* in the word that starts there */
};

struct world {
    const struct level_map *map;
    struct layer solid;
    struct layer turns[2]; /* where fields turn those who face left [0] and right [1] */
    struct lem_sand sand;
    struct change *journal;
    size_t changes, journal_capacity;
    uint64_t revision; /* grows with every change, and with every undoing of one */
    int *ready_at;     /* for each zone: the frame from which a trap kills again */
    int frame;
    bool out_of_memory; /* Once it is set, changes have been lost. */
};

/* Fills in a zeroed world, which the caller must clear, also on failure. Borrows `map`. */
bool lem_world_init(struct world *world, const struct level_map *map, struct error *error);
void lem_world_clear(struct world *world);

/* Undoes all but the first so many `changes`. */
void lem_world_rewind(struct world *world, size_t changes);
/* Makes the changes those of a copy that was once taken of this world's journal. */
void lem_world_replay(struct world *world, const struct change *journal, size_t changes);
/* For a map that has sand. */
void lem_world_replace_sand(struct world *world, const struct layer *grains, bool active);
void lem_world_update_sand(struct world *world);

/* Removes the earth and sand from row `top` to row `bottom` of a column, and says whether there was
 * any. */
bool lem_world_cut(struct world *world, int x, int top, int bottom);
void lem_world_lay(struct world *world, int x, int y);

/* For a blocker at (x, y). Fields never overlap, so one call sets a field up and the next removes
 * it. */
void lem_world_toggle_field(struct world *world, int x, int y);
bool lem_world_field_fits(const struct world *world, int x, int y);

static inline bool world_solid(const struct world *world, int x, int y)
{
    return layer_get(&world->solid, x, y);
}

static inline bool world_steel(const struct world *world, int x, int y)
{
    return layer_get(&world->map->steel, x, y);
}

#endif
